"""What came of a roll. The partner says how hard it hit, and leaves how that felt to its opponent."""

from enum import Enum, auto


class Outcome(Enum):
    LIGHT = auto()
    SOLID = auto()
    HEAVY = auto()
    BLOODLESS = auto()  # it landed, and cost no HP
    MISSED = auto()


DEALT: dict[Outcome, tuple[str, ...]] = {
    Outcome.LIGHT: (
        "I catch you, but only just.",
        "A graze. I will take it.",
        "I land it, though there is not much behind it.",
        "I clip you in passing.",
        "That was hardly more than a tap, but it was my tap.",
        "I get the very edge of you.",
        "Mine is a small hit. They add up, I am told.",
    ),
    Outcome.SOLID: (
        "I land it squarely.",
        "Mine goes home with a good, honest thump.",
        "I catch you cleanly, just as I pictured it.",
        "That is a proper hit, and I allow myself a nod.",
        "I get through, with some weight behind it.",
        "I hit you fair and full.",
        "Mine lands well enough to jar my arm.",
    ),
    Outcome.HEAVY: (
        "Mine lands like a door in a gale.",
        "I hit you so hard that I nearly apologise.",
        "Everything lines up, and I land the best blow I have.",
        "The crack of my hit comes back as an echo.",
        "That lands far harder than I dared to hope.",
        "I connect, and the ground itself seems to ring.",
    ),
    Outcome.BLOODLESS: (
        "That goes my way, though it leaves no mark.",
        "No harm done, but I had the better of that.",
        "It comes off, even if you are none the sorer.",
        "I win that exchange, without a bruise to show for it.",
        "That one is mine, on style if not on damage.",
        "You are unhurt, but I did what I set out to do.",
        "It works, in its quiet way.",
        "Nothing that will ache tomorrow, but I got there first.",
        "I have my way, and you keep your skin.",
        "A point to me, if anyone were counting those.",
    ),
    Outcome.MISSED: (
        "My attempt comes to nothing.",
        "That looked better in my head.",
        "I am a moment too late, and a moment is plenty.",
        "So much for that idea.",
        "I get nothing for my trouble.",
        "Mine fails, and I try to look as if I meant it to.",
        "I misjudged that by a good half step.",
        "No luck. I gather up what is left of my plan.",
        "I was so sure of that one, too.",
        "My effort goes to waste.",
        "Close, but close does not count.",
        "I find no way through.",
        "That would have worked on someone else.",
        "I cross that one off my list.",
        "It does not come off. I blame the ground.",
        "My timing is out, and the chance is gone.",
        "I come away empty-handed.",
        "Well, now I know what does not work.",
        "I gave that away too early, and it fails.",
        "All that effort, and you are just as I found you.",
        "The opening closes before I reach it.",
        "“Practice swing,” I mutter.",
    ),
}

WON_THE_ROLL = "That exchange goes to me."

ANY_DEALT = (
    "Mine gets through.",
    "I find my mark.",
    "That one lands.",
    "I feel it connect.",
    "A hit, and it is mine.",
    "For once, it goes just where I sent it.",
    "I get past your guard.",
    "My timing is good, and I score.",
    "There. That one counted.",
    "I reach you after all.",
    "The gap was real, and I hit it.",
    "I chalk one up.",
    "My aim holds.",
    "I make that one tell.",
    "I land it, and try not to look surprised.",
    "Luck leans my way, and I connect.",
)

TAKEN: dict[Outcome, tuple[str, ...]] = {
    Outcome.LIGHT: (
        "You graze me. It stings, and no more.",
        "Yours clips me on the way past.",
        "I take a scratch, mostly to my pride.",
        "You catch me lightly, and I shake it off.",
        "“Barely felt it,” I say of yours, and it is almost true.",
        "You nick me. I have had worse from furniture.",
        "I turn most of yours aside, but not quite all.",
    ),
    Outcome.SOLID: (
        "Yours lands squarely, and I grunt.",
        "You knock me back a full step.",
        "I take yours in the ribs. That will be a fine colour tomorrow.",
        "You catch me cleanly, and my teeth click together.",
        "Yours thumps home, and my arm goes numb for a moment.",
        "“Good one,” I admit, when I have the breath.",
        "You hit me hard enough to change my plans.",
    ),
    Outcome.HEAVY: (
        "Yours lifts me off my feet, and the ground is slow to take me back.",
        "You hit me so hard that for a moment there are two of you.",
        "All the air leaves me at once. I go down on one knee, and drag myself up.",
        "Your blow rings me like a bell.",
        "I skid a long way backwards before I find out which way is up.",
        "That one of yours I will remember for years.",
    ),
    Outcome.BLOODLESS: (
        "You have the better of that, though I am not hurt.",
        "Yours comes off, but leaves no mark on me.",
        "No bruise, but I grant you that one.",
        "You get your way, and I get off lightly.",
        "I am still in one piece, but that went as you wished.",
        "That one is yours, even if it drew nothing but a frown.",
        "You were ahead of me there. At least it did not hurt.",
        "I come out of that unharmed, and a little wiser.",
        "Neatly done. I check myself over, and find no damage.",
        "You win that exchange, and I am glad it cost me no skin.",
    ),
    Outcome.MISSED: (
        "Yours comes to nothing, and I breathe again.",
        "Not this time.",
        "I get out of that one untouched.",
        "You very nearly had me there.",
        "I saw yours just soon enough.",
        "Yours fails by less than I would like.",
        "I come through that with nothing to report.",
        "“Almost,” I say, more calmly than I feel.",
        "Somehow, I am equal to it.",
        "I deny you that one.",
        "It was a good try, and I am glad it was no more.",
        "Your chance goes by, and I wave it off.",
        "I am still here, and still as I was.",
        "That was luck on my part, but I will call it skill.",
        "I spoil yours at the last instant.",
        "My guess was right, and yours goes nowhere.",
        "The danger passes.",
        "I keep you out, for now.",
        "A hair's difference, and you would have had me.",
        "I owe my old teacher a letter of thanks for that escape.",
        "Nothing of yours gets through.",
        "I weather that one without a mark.",
    ),
}

ANY_TAKEN = (
    "You get through, and I feel it.",
    "Yours finds me.",
    "I am too slow, and I pay for it.",
    "I guessed wrong, and yours lands.",
    "“Ow,” I remark.",
    "You find the gap that I hoped you had not seen.",
    "I wince. That was well aimed.",
    "You score, and I cannot argue.",
    "My guard is in the wrong place, and you prove it.",
    "I add that one to my collection of bruises.",
    "You catch me between two steps.",
    "I hiss through my teeth as yours connects.",
    "I see yours coming, for all the good it does me.",
    "That is a hit to you.",
    "You teach me something, and the lesson smarts.",
    "I walk right into yours.",
)
