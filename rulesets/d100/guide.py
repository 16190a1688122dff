from rulesets.common import ENDINGS
from rulesets.d100.answers import FATE_TO_SHRUG
from rulesets.d100.arms import BOLT, DISARM, FIREARMS, LASH, SPIRIT_STRIKE, WEAPON
from rulesets.d100.attacks import BEST_CHANCE, EVEN_CHANCE
from rulesets.d100.conditions import COPY, PINNED
from rulesets.d100.cues import CUES
from rulesets.d100.mana import ABSORBED, EMOTIONS
from rulesets.d100.opening import MIN_DAMAGE, USUAL_POINTS
from rulesets.d100.powers import COPY_COST, GROWTH_COST, PERKS, PIN_COST, POWERS, TRANSFORMING_ACTIONS, WEAKNESS_HOURS
from rulesets.d100.prompt.actions import ACTIONS
from rulesets.d100.ready_made import READY_MADE
from rulesets.d100.schools import PLANT_STRENGTH, SCHOOLS
from rulesets.d100.sequels import FATE_HOURS
from rulesets.d100.sheet import (
    HIGHEST_STAT,
    LOWEST_STAT,
    MOST_CUSTOM,
    MOST_IN_HAND,
    MOST_PERKS,
    MOST_STOWED,
    PATTERN_OPTIONS,
)
from rulesets.guide import Guide, Preset, Section
from rulesets.phrases.manners import Manner
from rulesets.words import titled

BRISK_ROUNDS = 8

BASICS = [
    Section(
        "The idea",
        [
            "You write an attack and roll for it, but you never write it landing. That belongs to the defender, whose "
            "next post tells what your roll did and then strikes back. Nothing measures distance, so leaps, cover "
            "and flying furniture are yours to describe.",
            "The author leaves most bookkeeping to the players. The order of steps, the defaults, what stacks, and "
            "the procedures for summons and all that follows them are ours [H].",
        ],
    ),
    Section(
        "The sheet",
        [
            f"Share {USUAL_POINTS} points among five stats, from {LOWEST_STAT} to {HIGHEST_STAT} each [H]. Pick a "
            "school of magic, up to two powers, and any perks and firearms. A challenge can change the points and "
            "the number of powers.",
            "Divisions round to the nearest whole number, and halves go up. When effects change a stat, additions "
            "come first and multipliers second, and it never drops below 1. Your maximum HP [H], mana and fate stay "
            "as the sheet has them; the other figures follow the change.",
        ],
        [
            ("Figure", "Comes from"),
            ("HP", "vitality/2 + 8"),
            ("Armor", "vitality/3"),
            ("Mana", "magic × 10, recovering magic/4 a turn"),
            ("Fate", "luck/2 a day"),
            ("Critical", "a roll of 10 + luck or less"),
            ("Fumble", "a roll over 90 + luck, and any 100"),
        ],
    ),
    Section(
        "Sides and turns",
        [
            "Up to eight fight, in two sides. Whoever has the most agility + luck brings their side in first; in a "
            "tie, the lower d100 does. Teammates post in any order, once each, and then the other side does.",
            "In one post you answer the rolls against you, recover mana, pay for what you keep up, take any free "
            "actions, and take one action.",
            "At 0 HP you are unconscious. That, conceding or warping puts you out: your effects and summons go with "
            "you, and your unanswered rolls can still hurt or knock down, but do no more. A side loses when its "
            "last fighter is out.",
            "A challenge can make a boss, with HP of their own and up to four turns each round. Only the first answers "
            "rolls, recovers and pays upkeep. Effects, recharges and the round limit count them all as one, but a "
            "knockdown or a fumble spoils just one [H].",
            "At a round limit, nobody is left to answer the last attack. The house rule “The last attack counts” lands "
            "it before the fight is scored: no fate, and a critical doubled [H].",
        ],
        [("Action", "What it does"), *((titled(key), effect) for key, effect in ACTIONS.items())],
    ),
    Section(
        "Attacking",
        [
            f"Your chance is {EVEN_CHANCE} × your aiming stat ÷ their agility, and {BEST_CHANCE} at best. Roll that "
            "or less on a d100 to hit. A critical always hits, and a fumble never does. Or pay 1 fate in place of a "
            "roll, for a plain hit.",
            "Spells aim with magic and ignore armor. An area attack is paid for once, rolls against each enemy, and "
            "leaves your own side alone [H].",
            f"Good armor can stop a weak weapon altogether. The house rule “{MIN_DAMAGE}” makes such a hit deal 1 [H].",
        ],
        [
            ("Everyone has", "Aims with", "Mana", "If it hits"),
            *(
                (each.label, titled(each.aims_with), str(each.cost), each.effect + " [H]" * (each is DISARM))
                for each in (WEAPON, BOLT, DISARM)
            ),
        ],
    ),
    Section(
        "Answering",
        [
            f"Having seen a hit or a critical [H], you may pay {FATE_TO_SHRUG} fate to take no damage from it. Its "
            "effect, or a knockdown, still reaches you. A Barrier is used before your fate is, and a shield after."
        ],
        [
            ("They rolled", "You choose"),
            ("A critical", "Double damage, with double an effect's rounds [H]; or a knockdown: no attack this turn."),
            ("A fumble", "They lose their next turn, or take their own damage, or meet a mishap that you invent."),
        ],
    ),
]

EQUIPMENT = [
    Section(
        "Schools of magic",
        [
            "A hostile ability is an attack, and takes hold when its hit is answered. Any other is cast, with no "
            "roll. Nobody holds the same effect twice: the newer replaces the older, but a friendly one never replaces "
            "a hostile one [H].",
            "A kept effect costs its mana again on each of your turns, oldest first, until you drop it or cannot pay "
            "[H]. Rounds are counted in the caster's turns, starting with their next one [H].",
            "Someone prone can still attack and cast, but evades with half their agility [H]. They are unprepared, "
            "as is anyone who has not had a turn yet or cannot see their attacker [H]. The numbers for Decoy and "
            "Invisibility are ours [H].",
        ],
        [
            ("School", "Ability", "Mana", "Effect"),
            *(
                (titled(school), ability.label, str(ability.cost), ability.help)
                for school, abilities in SCHOOLS.items()
                for ability in abilities
            ),
        ],
    ),
    Section(
        "Powers",
        [
            "Charging a Killing Blow is a free action [H], and so is paying to regenerate. A challenge can make "
            "Barrage wait some turns between uses [H]."
        ],
        [("Power", "Effect"), *((titled(key), effect) for key, effect in POWERS.items())],
    ),
    Section(
        "Firearms",
        [
            f"Start with up to {MOST_IN_HAND} in hand, all loaded, and {MOST_STOWED} stowed if you have somewhere to "
            "put them. You may carry several of a kind, and a grenade is good for one throw [H]. They aim with agility."
        ],
        [("Firearm", "Effect"), *((gun.label, gun.help) for gun in FIREARMS.values())],
    ),
    Section(
        "Perks",
        [f"Take up to {MOST_PERKS}."],
        [("Perk", "Effect"), *((titled(key), effect) for key, effect in PERKS.items())],
    ),
]

FURTHER = [
    Section(
        "Summons",
        [
            "A summon has its own HP, and can be attacked. You answer for it, though your fate cannot help it. From "
            "your next turn on it acts after you, whatever state you are in. Its stats come from your sheet, luck "
            "included, and not from passing effects [H].",
            f"A spirit has half your agility and vitality, and strikes once a turn for {SPIRIT_STRIKE.damage}, which "
            "ignores armor. You can have one, and it costs nothing to keep.",
            f"Tendrils either lash for {LASH.damage}, or bind someone with less strength than you. The bound have "
            f"agility 1 while you keep paying. Pay {PIN_COST} more a turn, and they also {PINNED.effect}. Bindings "
            "can be attacked: they have agility 1, no armor, and half your vitality as HP.",
            f"A living plant has strength {PLANT_STRENGTH}, and your agility and vitality [H]. It lashes or binds "
            f"once a turn for nothing, though a tight hold still costs you [H]. Once a turn, {GROWTH_COST} mana "
            "makes it 1 stronger.",
            f"A shadow clone costs {COPY_COST} mana, and lasts {COPY.duration}. It has your stats but vitality 1, "
            "your weapon and hostile abilities, and your Barrage, Focused assault and Tendrils. You and your copies "
            "share one Killing Blow, which weakens you all [H]. Its only mana is what you hand it [H]. Enemies cannot "
            "aim at one body or another: a die decides which they meet [H].",
        ],
    ),
    Section(
        "Custom abilities",
        [
            f"Name and describe up to {MOST_CUSTOM} spells of your own, each on one of these patterns at 10 mana. A "
            "small change can also be 2 for 4 rounds, or 1 for 5. That a strong debuff makes a stat 1 is our reading "
            "[H]. By making your first move, you accept the other sheets."
        ],
        [("Pattern", "Effect"), *((option.label, option.help) for option in PATTERN_OPTIONS)],
    ),
    Section(
        "Improvising",
        [
            "As your action, you may invent an ability and name its price; the form suggests one. A hostile one can "
            "damage, change a stat and heal you. A friendly one can heal, shield and change a stat. If it is kept, "
            "you pay once a turn, however many it is on [H].",
            "Once your side has posted, its target, or else any opponent, accepts or refuses it in a post of its own "
            "[H]. If accepted it happens then, and is yours for the rest of the fight. If refused, you have your "
            "mana back and take some other action. Your summons wait for the verdict too [H].",
        ],
    ),
    Section(
        "Psychics",
        [
            "A psychic's mana is made of emotions, and starts as equal parts of the two on their sheet. None comes "
            f"back by itself. Instead, the action Absorb takes {ABSORBED} of whatever another fighter showed in "
            "their last post, which is anger unless they said otherwise.",
            "Psychics have Bolt and their custom abilities, for which Panic and Fury are patterns too.",
        ],
        [("Emotion", "Pays for"), *((titled(emotion), titled(kind)) for emotion, kind in EMOTIONS.items())],
    ),
    Section(
        "Transformation",
        [
            "A challenge can catch some fighters untransformed. They have their firearms and their fate, but no "
            f"weapon, magic or powers until they have spent {TRANSFORMING_ACTIONS} actions on transforming."
        ],
    ),
    Section(
        "Between fights",
        [
            "A story can go on some hours later. Mana is full again, and each hour heals a tenth of your vitality; "
            f"nobody starts below 1 HP [H]. Spent fate takes {FATE_HOURS} hours to return, and a Killing Blow's "
            f"weakness takes {WEAKNESS_HOURS} to pass [H]. Hits that were waiting for your answer when someone "
            "conceded, or a ruling ended the fight, count among your wounds [H]."
        ],
    ),
]

MANNERS = {
    "with=weapon": Manner.STRIKE,
    "with=disarm": Manner.PRECISE,
    "action=cast": Manner.CONJURE,
    "action=clone": Manner.CONJURE,
    "action=transform": Manner.CONJURE,
    "action=absorb": Manner.CONJURE,
    "action=summon_weapon": Manner.CONJURE,
    "with=grenade": Manner.STRIKE,
    **{f"with={gun}": Manner.SHOOT for gun in FIREARMS if gun != "grenade"},
    "with=bolt": Manner.SPELL,
    **{f"with={ability.key}": Manner.SPELL for abilities in SCHOOLS.values() for ability in abilities},
}

GUIDE = Guide(
    name="Freeform d100",
    summary="Magic, guns and summons, alone or in teams. The defender tells what each roll did.",
    credit="Freeform d100 is by Breezy. This is version 2.0.",
    first_turn=[
        "Write what you try, but not whether it lands: “Vesper swings for his knees.”",
        "Pick your weapon, or a spell, which costs mana. The form shows your chance, say 55%.",
        "Post, and a d100 is rolled. Low is good: 55 or less hits.",
        "Your opponent tells what it did to them, and strikes back in the same post.",
        "Then you answer theirs.",
    ],
    sections=[*BASICS, *EQUIPMENT, *FURTHER, ENDINGS],
    presets=[
        Preset(
            "brisk",
            "Brisk",
            f"Every hit hurts, and after {BRISK_ROUNDS} turns each the healthier side wins.",
            {"min_damage": True, "round_limit": BRISK_ROUNDS, "last_word": True},
        ),
        Preset("as_written", "As written", "Until one side has nobody left."),
        Preset(
            "grand",
            "Grand",
            "50 points, four powers and every school's magic.",
            {"points": 50, "max_powers": 4, "any_school": True, "min_damage": True, "barrage_recharge": 1},
        ),
    ],
    ready_made=READY_MADE,
    cues=CUES,
    manners=MANNERS,
)
