"""Words that fit what was really tried: a hold is not told as a blow, nor a threat as a near miss."""

from typing import NamedTuple

from rulesets.phrases.manners import Manner

# What the partner makes of a move that waits for its reply.
COMING: dict[Manner, tuple[str, ...]] = {
    Manner.HEAVY: (
        "You are putting everything into this one.",
        "That is a big swing, and it is meant for me.",
        "If that arrives, it will arrive like a falling tree.",
    ),
    Manner.QUICK: (
        "You are quicker than you looked.",
        "You come in so fast that I nearly miss the start.",
        "All speed, this time.",
    ),
    Manner.PRECISE: (
        "You have picked your spot, and I can feel which.",
        "That is aimed with some care.",
        "You are going for the one gap that I left.",
    ),
    Manner.GRAPPLE: (
        "Your hands are open: you want a hold.",
        "So it is to be wrestling.",
        "You reach for me, and I do not care to be caught.",
    ),
    Manner.CHARGE: (
        "You mean to move me, and not by asking.",
        "Here comes your whole weight.",
        "You want the ground that I am standing on.",
    ),
    Manner.SPELL: (
        "The air prickles as your magic builds.",
        "I know a spell when I see one coming.",
        "Your power gathers, and it is pointed at me.",
    ),
    Manner.SHOOT: (
        "You are taking aim, and I am the target.",
        "I find myself looking straight down your line of fire.",
        "You have me in your sights.",
    ),
    Manner.WEAR_DOWN: (
        "You mean to outlast me.",
        "You keep coming, in no hurry at all.",
        "So you want to see who tires first.",
    ),
}

# There is no blow to meet in these, so each is the whole reply.
RETORTS: dict[Manner, tuple[str, ...]] = {
    Manner.TAUNT: (
        "You are trying to get under my skin. I work at keeping my face still.",
        "I meet your stare, and try to hold it.",
        "“Is that meant to frighten me?” I ask, and hope that my voice holds.",
        "I tell myself that it is only talk, and try to believe it.",
    ),
    Manner.TRICK: (
        "You are up to something. I try to work out what.",
        "That is no plain attack, so I look for the catch.",
        "I do not trust this at all, and I try to stay a thought ahead.",
        "Whatever your game is, I try not to play it.",
    ),
    Manner.FLEE: (
        "You are making for the way out. I race to get there first.",
        "“Leaving so soon?” I call, and go after you.",
        "I see where you are heading, and try to cut you off.",
    ),
}

# What it makes of a move that needed no roll.
NOTICED: dict[Manner, tuple[str, ...]] = {
    Manner.GUARD: (
        "You have closed up tight, and left the next move to me.",
        "I look your guard over. It is a good one.",
        "So you would have me come to you.",
    ),
    Manner.SCENE: (
        "You are putting this place to use. I wish I had thought of it.",
        "You have turned our surroundings against me, and I must think again.",
        "“That was not there to be fought with,” I protest.",
    ),
    Manner.RECOVER: (
        "You are getting your breath back, which does not suit me.",
        "I see you gathering yourself.",
        "You take a moment to mend, and I grudge you it.",
    ),
    Manner.CONJURE: (
        "You have worked something, and the air has not settled yet.",
        "I do not like the look of what you have called up.",
        "Your magic is at work, and I keep one eye on it.",
    ),
    Manner.TAUNT: (
        "You are very sure of yourself.",
        "“Fine words,” I say.",
        "I let you have your say.",
    ),
    Manner.BIDE: (
        "You hold back, and I wonder why.",
        "You let the moment pass.",
        "You are waiting for something.",
    ),
}


class Told(NamedTuple):
    worked: tuple[str, ...]
    failed: tuple[str, ...]


MINE: dict[Manner, Told] = {
    Manner.GRAPPLE: Told(
        ("I get my grip, and keep it.", "My hands close on you.", "I have hold of you now."),
        ("My hands close on air.", "You slip my grip.", "I cannot keep hold of you."),
    ),
    Manner.CHARGE: Told(
        ("I drive you back.", "My weight tells, and you give ground.", "I barge through where you stood."),
        ("You will not be moved.", "My shove shifts nothing but me.", "I bounce off."),
    ),
    Manner.TAUNT: Told(
        ("That got to you, I think.", "My words find a soft place.", "For a moment, I have you rattled."),
        ("You are not impressed.", "My best glare is wasted on you.", "So much for frightening you."),
    ),
    Manner.TRICK: Told(
        ("My little scheme comes off.", "You take the bait.", "Cunning pays, for once."),
        ("You see straight through me.", "My trick fools nobody.", "I was too clever by half."),
    ),
    Manner.SPELL: Told(
        ("My spell strikes home.", "The magic finds you.", "My power breaks over you."),
        ("My spell goes wide.", "The magic spends itself on nothing.", "My casting fizzles short of you."),
    ),
    Manner.SHOOT: Told(
        ("My shot finds you.", "I hit what I aimed at.", "My shot flies true."),
        ("My shot goes wide.", "I hit the scenery.", "I pulled that shot, and I know it."),
    ),
}

YOURS: dict[Manner, Told] = {
    Manner.GRAPPLE: Told(
        ("You have me, and your grip is good.", "Your hold closes on me.", "I pull, and find that I am caught."),
        ("I twist out of your hands.", "Your grip slides off me.", "You get a handful of nothing."),
    ),
    Manner.CHARGE: Told(
        ("You send me staggering back.", "Your weight takes my footing away.", "I give ground, having no choice."),
        ("You shove, and I stay put.", "Your rush does not shift me.", "I keep my ground, and my feet."),
    ),
    Manner.TAUNT: Told(
        ("That gets under my skin.", "My mouth goes dry, and you can tell.", "I look away first."),
        ("My nerve holds.", "“I have been threatened by experts,” I say.", "I hear you out, and do not blink."),
    ),
    Manner.TRICK: Told(
        ("You have outwitted me.", "I see your plan just after it works.", "I fall for it completely."),
        ("I see what you are about, in time.", "I do not take your bait.", "It was clever, but I was ready."),
    ),
    Manner.SPELL: Told(
        ("Your spell catches me.", "Your magic goes through me like cold water.", "I taste sparks as your spell hits."),
        ("Your spell crackles past me.", "Your magic just fails to find me.", "I feel your spell go by."),
    ),
    Manner.SHOOT: Told(
        ("Your shot catches me.", "I feel your shot before I hear it.", "Your aim is good, worse luck."),
        ("Your shot whistles past.", "Your shot hits something behind me.", "You fire, and I am still whole."),
    ),
    Manner.FLEE: Told(
        ("You are gone before I can turn.", "I am left with the sound of your feet."),
        ("I get between you and the way out.", "You are not leaving just yet.", "I head you off."),
    ),
}

MEANT_TO_HURT = (Manner.SPELL, Manner.SHOOT)  # so one that costs no HP is not told as a hit
