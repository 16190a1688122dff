"""Places to spar in. Each has things to pick up, climb on or knock over, but for the first."""

from typing import NamedTuple


class Scene(NamedTuple):
    title: str
    text: str


USUAL_SCENE = "white_room"
SCENES = {
    USUAL_SCENE: Scene(
        "The white room", "A white floor, a white sky, and nothing to break. Whatever happens here is only practice."
    ),
    "tavern": Scene(
        "The tavern, after closing",
        "The stools are up on the tables, and the fire is down to embers. A lantern hangs from a low beam. "
        "The landlord has gone to bed, asking only that you pay for what you break.",
    ),
    "market": Scene(
        "The night market, in the rain",
        "Wet cobbles shine under strings of paper lamps. The awnings sag with water, and somebody has left a "
        "cart of oranges at the top of the slope.",
    ),
    "ruin": Scene(
        "The ruined abbey",
        "Grass grows where the roof fell in. Half a stair climbs to nothing, a bell rope still hangs in the "
        "tower, and the crows have come to watch.",
    ),
    "hangar": Scene(
        "Cargo bay nine",
        "Crates stand three high under flickering lights. A loading hook swings on its chain, and beyond the "
        "great window a blue planet slowly turns.",
    ),
}
