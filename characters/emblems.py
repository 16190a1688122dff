"""What stands in for a portrait: a ready-made fighter's emblem, or anyone else's initial.

An emblem is one stroked SVG path, in a box 32 square, that fits inside a circle. It goes with the name, so a fighter
keeps it when adopted or copied, and gives it up when renamed.
"""

import regex

REMARKS = regex.compile(r"( \(\w+\))+$")  # as in "Juniper (bot)" and "Juniper (2)"

EMBLEMS = {
    # a foil
    "Isolde Varr": "M24.5 7.5 13 19M9.5 16.5a5 5 0 0 1 6 6zM12.5 19.5 9 23m-.2-.3a.8.8 0 1 0 .1 0",
    # an anvil
    "Tor Hallam": (
        "M6 12h5v-1.5h14v3c-3 .5-5 1.5-5 4 0 2 1.5 2.5 3 3v2H11v-2c1.5-.5 3-1 3-3 0-1.5-1-2-2.5-2C9 15.5 7 14.5 6 12z"
    ),
    # a sprig with berries
    "Juniper": (
        "M10 24C13 19 17 13 22 8M19 11.2l-.5-4.2M19 11.2l5 .3M16.3 14.7l-1.8-5.2M16.3 14.7l6 .3M13.8 18l-3.3-5"
        "M18 18.5a2.2 2.2 0 1 0 .1 0M8.5 15.5a1.7 1.7 0 1 0 .1 0"
    ),
    # an anchor
    "Captain Mireau": (
        "M16 6.5a2 2 0 1 0 .1 0M16 10.5V25M12.5 13.5h7M8 17.5c.5 4.5 4 7.5 8 7.5s7.5-3 8-7.5M8 17.5l3 1.5M24 17.5 21 19"
    ),
    # a boxing glove
    "Marlow Finch": (
        "M13 20.5c-3-1.5-5-3.5-4.5-6 .4-1.8 2.5-2 3.5-.5C11 9.5 13.5 7 17 7c4 0 6 2.5 6 6.5 0 3-.5 5-2 7z"
        "M13 20.5v4h8v-4M12 14l1.5 2"
    ),
    # a docker's hook
    "Big Odile": "M13 7h6v5h-6zM16 12v3c3 .8 5 2.5 5 5.2 0 3-2.3 4.8-5 4.8-3 0-5-2-5-6l2.5 1.8",
    # a small bird
    "Sparrow": (
        "M6.5 20.5 12 17c2-1.5 3.5-3 4-5.5.5-3.5 5.5-4 6.5-.5l3 1.2-3 1.3c.3 5-3 8-7.5 8-3 0-5-.5-8.5-1zM12.5 18"
        "c3 .5 5-.5 6-3M16 21.5V25M19 21v4M19.8 11.5h.1"
    ),
    # a tankard
    "Brother Anselm": (
        "M10 13v11h10V13M20 15h2c3 0 3 6 0 6h-2M10 13c-3-1-1.5-5 1.5-4 1-2.5 5-2.5 6.5 0 3.5-1 4.5 3.5 2 4z"
        "M13.3 16.5v4.5M16.7 16.5v4.5"
    ),
    # a bell
    "Brannoch Ironside": (
        "M8 21.5c2-1.5 2.7-3.5 2.7-7 0-3.5 2-5.7 5.3-5.7s5.3 2.2 5.3 5.7c0 3.5.7 5.5 2.7 7zM16 8.8V6.5M13.8 22.5"
        "c0 3.3 4.4 3.3 4.4 0M10.5 18h11"
    ),
    # two notes of music
    "Wren Adeyo": "M13 21V10l9-2v11M13 13.5l9-2M10.5 18.5a2.5 2.5 0 1 0 .1 0M19.5 16.5a2.5 2.5 0 1 0 .1 0",
    # a flask
    "Doctor Sable": (
        "M13 7h6M14 7v6l-4.8 8.5c-.7 1.3 0 2.5 1.5 2.5h10.6c1.5 0 2.2-1.2 1.5-2.5L18 13V7M11.3 18h9.4M15 21h.1"
    ),
    # a thundercloud
    "Old Tamsin": "M11.5 19c-6 0-6-7-1-7.5 1-5.5 9-5.5 10.3-.3 6 0 6 7.8.2 7.8M17 14.5l-3 5.5h4l-3 5.5",
    # a star
    "Lucan the Magnificent": "m16 6.5 2.7 6 6.5.7-4.9 4.4 1.4 6.4-5.7-3.3-5.7 3.3 1.4-6.4-4.9-4.4 6.5-.7z",
    # a pilgrim's shell
    "Sister Imre": "M13 21l-6-5.5C7 11 11 8 16 8s9 3 9 7.5L19 21l1 3h-8zM16 20V8M14.5 20.5 11 9.5M17.5 20.5 21 9.5",
    # a pocket watch
    "Vesper Quill": "M16 10a7.5 7.5 0 1 0 .1 0M16 13.5v4l3 2M16 10V7M14 6.7h4",
    # a lighthouse
    "Brannoch Ember": (
        "m12.5 24.5 1.5-11h4l1.5 11zM14 13.5V9.5L16 7l2 2.5v4M13.2 20.5l5.3-3M11 10.5 8.5 9.7M11 13l-4 1.2"
        "M21 10.5l2.5-.8M21 13l4 1.2"
    ),
    # a sword at sunrise
    "Dame Aurelie": (
        "M14.3 19.5V9L16 6l1.7 3v10.5M11 19.5h10M16 19.5V26M11 16H7M11.5 12.5 9 10M21 16h4M20.5 12.5 23 10"
    ),
    # a shrine's gate
    "Moss Tanaka": "M7.5 9.5c5 1.7 12 1.7 17 0M9 15h14M12 10.7 11.3 24M20 10.7l.7 13.3M16 11v4",
    # a rose
    "Briar Okonkwo": (
        "M11.5 8.5 14 10l2-3 2 3 2.5-1.5c1 5-.5 8-4.5 8s-5.5-3-4.5-8zM16 16.5V26M16 23"
        "c1-3 3.5-4 6.5-3.5-1 3-3.5 4-6.5 3.5M16 21.5l-3.5-2"
    ),
    # a mask
    "The Understudy": (
        "M9 9c4.5 1.5 9.5 1.5 14 0 1 9-2 16-7 16S8 18 9 9zM11.7 15c.8-1 1.8-1 2.6 0M17.7 15c.8-1 1.8-1 2.6 0"
        "M13 19c1.5 2.5 4.5 2.5 6 0"
    ),
    # a sergeant's stripes
    "Sergeant Volt": "m9.5 9.5 6.5 4 6.5-4M9.5 15l6.5 4 6.5-4M9.5 20.5l6.5 4 6.5-4",
    # a crystal ball
    "Odile Hush": "M16 7a7 7 0 1 0 .1 0M12 20l-1.5 4.5h11L20 20M12.2 13.5c.3-1.8 1.5-3 3.3-3.3",
    # a leaf
    "Ash": "M10.5 21.5C7.5 14 13 8.5 23 9c.5 10-5 15.5-12.5 12.5zM8.5 23.5l10-10M13 19v-4M15.5 16.5H19",
    # a thorny stem
    "Briar": "M12 25c0-8 8-9 8-18M12.8 20.8 9 19l5-.7M16 16l5 1.5-3-3.8M19 11.5 14.5 10l5.2-1",
    # a conifer
    "Cedar": "m16 6.5 4.5 6H18l5 8H9l5-8h-2.5zM16 20.5v5",
    # the sun over a valley
    "Dell": "M7 15c4 0 5 8 9 8s5-8 9-8M16 8.5a3 3 0 1 0 .1 0",
    # three berries on a stalk
    "Elder": (
        "M16 25V12M16 21l-4.5-4M16 21l4.5-4M16 7a2.4 2.4 0 1 0 .1 0M10 13a2.2 2.2 0 1 0 .1 0M22 13a2.2 2.2 0 1 0 .1 0"
    ),
    # a frond
    "Fern": "M16 25.5v-19M16 12l-3-2.5M16 12l3-2.5M16 17l-5-3.5M16 17l5-3.5M16 22l-7-4M16 22l7-4",
    # a spiny flower
    "Gorse": (
        "M16 13a3 3 0 1 0 .1 0M16 10V6.5M16 22v3.5M10 16H6.5M22 16h3.5"
        "M12 12 9.5 9.5M20 12l2.5-2.5M12 20l-2.5 2.5M20 20l2.5 2.5"
    ),
    # a nut in its husk
    "Hazel": "M9.5 15c0-7 13-7 13 0zM10.5 15c0 5 2.5 8 5.5 9.5 3-1.5 5.5-4.5 5.5-9.5M16 9.7V7",
    # a chess rook
    "Rook": "M10.5 8v5l2 1.5-.5 6-2 3.5h12l-2-3.5-.5-6 2-1.5V8h-2.7v2.3h-1.6V8h-2.4v2.3h-1.6V8zM12 20.5h8",
    # a mallet
    "Hedda": "M9.5 9h13v6.5h-13zM12.5 9v6.5M19.5 9v6.5M14.7 15.5V25h2.6v-9.5",
}


def emblem_for(name: str) -> str:
    return EMBLEMS.get(REMARKS.sub("", name), "")


def initial(name: str) -> str:
    """The first letter as a reader counts them: an emoji can be seven code points."""
    letter = regex.match(r"\X", name)
    return letter[0] if letter else "?"
