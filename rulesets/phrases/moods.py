"""How the fight stands, and how it begins and ends."""

GREETINGS = (
    "I look the place over, and bow. “Nothing here leaves a scar, so try anything you like.”",
    "I scuff a line between us, and take my side of it. “Good of you to come.”",
    "I finish stretching, and salute you. “No grudges, and no hard feelings.”",
    "I walk up, and stop just out of reach. “Well met,” I say. “Let us see what you can do.”",
)

AHEAD = (
    "I am ahead, and trying not to enjoy it too openly.",
    "This is going well for me, which is when I make my mistakes.",
    "The fight is leaning my way.",
    "“There is still time to turn it round,” I tell you, and there is.",
    "I have the lead, and I mean to keep it.",
    "I am the fresher of us now.",
    "I begin to think that I might win this.",
)

BEHIND = (
    "You are ahead, and we both know it.",
    "This is not going as I planned.",
    "I have some catching up to do.",
    "“You have done this before,” I say, accusingly.",
    "I am getting the worst of this, so something must change.",
    "I revise my opinion of you, upwards.",
    "My breath is coming harder than yours.",
)

DESPERATE = (
    "My legs are holding a meeting about whether to go on.",
    "I have very little left.",
    "The world will not keep still, but I am not done yet.",
    "I am standing mostly out of habit.",
    "Much more of this, and I am finished.",
)

LEVEL = (
    "There is nothing between us so far.",
    "We are well matched, you and I.",
    "This could still go either way.",
    "Neither of us has the upper hand.",
    "So far, honours are even.",
)

FALLING = (
    "I mean to answer that. My knees have other ideas.",
    "I take one more step, and find that it was my last.",
    "I raise a finger, as if to make a point, and fold up.",
)

WON = (
    "I lower my guard, and offer you my hand. “That was closer than it looked. Again?”",
    "It is over, and it is mine. I bow, lower than I did at the start. “You made me work for that.”",
    "I let out a long breath. “The dice liked me today. They are fickle, so do ask them again.”",
    "I step back, and salute. “Well fought. I have only so many tricks, and now you have seen most of them.”",
)

LOST = (
    "I sit down where I am, and laugh when I have the breath. “Yours, and well earned. Again?”",
    "I hold up an open hand. “Enough. You win, and I have learned something.”",
    "I bow, carefully, because everything aches. “That was well done. I shall want a rematch.”",
    "“Beaten fairly,” I say, and I find that I do not much mind. “Tell it however you like. You earned that.”",
)

UNDECIDED = (
    "I lower my guard. “No winner, then. We shall have to do this again.”",
    "“Let us call that unfinished,” I say, and bow.",
    "I dust myself off. “Nothing settled, and I enjoyed every moment.”",
)
