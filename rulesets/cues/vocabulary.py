"""The English for each deed, as `phrases.py` reads it. Where several begin at one word, the longest wins."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from rulesets.cues.deeds import Deed
from rulesets.cues.phrases import Phrase, phrase, places

CLASSES = {
    "FOE": "you u him her them",
    "OWN": "my his her their a an the both one",
    "SELF": "myself himself herself themselves",
    "LIMB": "fist knuckle knee elbow boot heel foot forehead",
    "BLADE": "blade sword rapier dagger knife sabre saber spear katana point tip steel lance",
    "BLUNT": "axe hammer club mace maul greatsword staff cudgel bat pommel flail",
    "GUN": "gun pistol revolver handgun rifle shotgun crossbow bow arrow bullet trigger",
    "BODY": "wrist arm throat neck collar hair ankle leg waist shoulder shirt coat cloak sleeve belt lapel torso",
    "TARGET": "face jaw chin nose head skull temple gut stomach belly rib chest groin shin thigh side throat heart",
    "PROP": "table chair stool bench barrel crate shelf bookcase lamp lantern torch candle brazier chandelier rope "
    "curtain tapestry rug carpet lever ladder sand dirt dust gravel mud bottle bucket cart statue branch rock plank",
    "EXIT": "door doorway exit gate window stairs alley tree wood forest hill street crowd night safety",
    "BLOW": "blow strike attack punch kick swing hit thrust",
    "BACK": "back backward off away aside over down toward",
    "DRIVE": "drive bury plant sink send throw bring swing land put lash smash slam ram crash connect",
}

PHRASES = {
    Deed.ATTACK: """attack, strike, hit, assault, lash out, counter, counterattack, retaliate, fight back, bite, claw,
        scratch, slap, smack, whip, rap, swipe, swat, lay/tear/rip into, land/deliver/deal .. BLOW, go for .. TARGET,
        let FOE have it, come/fly at FOE, throw/fling/hurl/toss .. at FOE/your/his, catch .. across/on .. TARGET,
        on the offensive, maul, savage, gore, rake, bring .. to bear, finish FOE, go in for the kill,
        take FOE down/out""",
    Deed.HEAVY_BLOW: """punch, kick, smash, slam, bash, batter, pummel, pound, hammer, clobber, slug, sock, wallop,
        whack, thump, clout, belt FOE, deck FOE, club FOE, bludgeon, headbutt, head butt, uppercut, haymaker, backhand,
        roundhouse, dropkick, cleave, hack, chop, swing, knee/elbow FOE, knee/elbow your/his/her, left/right hook/cross,
        DRIVE .. LIMB/BLUNT, bring .. crashing/down on/onto, bring .. BLADE .. down, crack/break .. TARGET,
        LIMB/BLUNT .. into/at/toward/across/against, LIMB/BLUNT fly/crash/connect/land, knock FOE out, ball .. fist,
        overhand, sledgehammer, thrash, brain FOE, cuff FOE, lamp FOE, beat FOE, shatter, wind up,
        left/right to the body/TARGET, swing .. shield, pistol whip""",
    Deed.PRECISE_BLOW: """stab, thrust, lunge, slash, slice, cut, jab, riposte, pierce, skewer, impale, nick,
        carve, flick, aim, prick, slit, fence, run FOE through, DRIVE/slip/slide/plunge/stick/whip .. BLADE,
        BLADE .. into/at/toward/across/between, pressure point, throw/fling/hurl .. BLADE at/toward,
        BLADE dart/flash/flick/snake/lick/whistle/seek/find, gut FOE, hamstring, sever, stick FOE, shank, poke,
        backstab, lop, graze, spear FOE, knife FOE""",
    Deed.QUICK_BLOW: """flurry, quick/swift/rapid/fast/flying/spinning/jumping .. BLOW/jab/slash, pounce, trip,
        sweep .. leg/foot/ankle, leg sweep, leap/spring/dart/dive/jump at FOE, hook/kick/take .. ankle/leg with/out""",
    Deed.FEINT: "feint, fake/feign .. BLOW/lunge/cut/left/right/high/low, pretend to .. BLOW/lunge/stab",
    Deed.SHOOT: """shoot, snipe, open fire, fire at/on/twice/again/off/into, fire OWN/two/three, take a/the shot,
        fire/loose/nock/level/empty/aim/squeeze/pull .. GUN, let fly, gun FOE down, put .. round/bullet in/into""",
    Deed.CAST: """blast, zap, cast/weave/chant/mutter/unleash .. spell/hex/incantation, hex FOE, scorch, incinerate,
        bolt/beam/ball/lance/burst/wave/jet/ray of .. magic/energy/fire/flame/light/lightning/ice/force/power,
        send/throw/hurl/fling/unleash/shoot/fire/loose .. magic/energy/flame/fire/lightning/bolt/beam""",
    Deed.DISARM: "disarm, knock/twist/kick/wrench/strike/flick .. BLADE/BLUNT/GUN/weapon from/out/away",
    Deed.CHARGE: """charge, ram, stamp, stomp, trample, flatten, squash, barrel, bull, plough/plow/crash into, bowl,
        body slam, bodyslam, steamroll, throw/hurl/fling/launch SELF at/on/onto/into/against,
        my/his/her/their bulk/weight/mass, whole/full/sheer bulk/weight/mass, throw/put/use .. bulk/weight/mass""",
    Deed.GRAB: """grab, seize, grapple, wrestle, grip, grasp, clutch, clinch, clasp, snatch, snag, choke, strangle,
        throttle, restrain, headlock, chokehold, armlock, arm lock/bar, bear hug, bearhug, nelson, collar FOE,
        take/get/catch/lay .. hold/fistful/handful of, catch/take/hold FOE by, catch/trap/hook/twist .. BODY,
        wrap/lock/close/clamp/throw/loop/hook .. around/round, clamp/latch .. on/onto, hold FOE, reach for .. BODY,
        get/lay .. hand on FOE, pluck/scoop FOE, hug FOE, cling, ensnare, entangle, lasso, tie FOE up,
        finger/hand find .. BODY, bend .. wrong way""",
    Deed.PIN: """pin, tackle, crush, smother, straddle, hold/force/wrestle/bear FOE down,
        sit/kneel/lie/drop/land/fall/lean on/onto FOE/your/his/top, on top of FOE, topple/collapse/flop .. on/onto""",
    Deed.STRAIN: """lift/hoist/heave/haul/drag/yank/pull/carry/wrench/hurl FOE, pick FOE up, squeeze, wrench, pry,
        prise, overpower, suplex, force/bend .. BODY/finger/hand, break/tear/rip .. free/grip, muscle strain/bulge""",
    Deed.PUSH: """push, shove, barge, topple, shoulder FOE, shoulder/body check, bowl FOE over,
        knock/drive/force/throw/heave/kick/bump/hurl/fling/toss FOE BACK/into/against/through/out,
        send FOE .. BACK/flying/sprawling/stumbling/reeling/tumbling/staggering, unbalance, off balance,
        palm on/against .. chest/breastbone/shoulder, jostle, nudge FOE, bundle FOE, thrust FOE BACK""",
    Deed.THREATEN: """threaten, threat, intimidate, menace, glare, glower, stare, scowl, snarl, growl, roar, bellow,
        loom, tower over, warn, demand, scare, frighten, terrify, unnerve, cow FOE, bare .. tooth/fang, tooth bared,
        crack .. knuckle, promise .. death/pain, brandish, full height, shout/scream/yell at/in, look FOE .. eye,
        lock eye, level/point .. BLADE/GUN at, slam/pound/bang .. on .. table, hiss, evil eye,
        make FOE flinch/cower/tremble, advance on/slowly, stalk toward, size FOE up, draw SELF up""",
    Deed.TAUNT: """taunt, mock, jeer, sneer, scoff, insult, goad, ridicule, tease, provoke, belittle, deride, heckle,
        laugh at/in, make fun, beckon, blow .. kiss, stick .. tongue""",
    Deed.BOAST: """boast, brag, gloat, flex, preen, show off, strike a pose, psych/pump SELF, tell/remind/assure SELF,
        puff .. chest""",
    Deed.PERSUADE: """persuade, convince, bluff, negotiate, bargain, coax, parley, reason with, lie to,
        talk FOE down/out, appeal to, bribe, flirt, charm FOE""",
    Deed.PLEAD: """beg, plead, implore, beseech, surrender, yield, grovel, cower, white flag,
        drop/lower/sheathe .. weapon, throw/lay/put down .. BLADE/BLUNT/GUN/weapon, raise/put/hold up OWN hand,
        ask/call/cry/offer .. mercy/peace/truce""",
    Deed.GUARD: """defend, block, parry, deflect, guard, fend, ward, brace, shield/protect/cover SELF/my/his/her,
        cover up, raise/lift/ready/bring/keep/hold .. guard/shield, guard/shield/forearm/BLADE up/high/raised/ready,
        behind .. shield, defensive, defence, defense, hold/stand .. ground, take cover, hunker, keep .. distance,
        turn/bat/knock/brush/slap .. aside/away, catch .. BLADE/BLOW/fist, ready/steel SELF, cross .. forearm,
        tuck .. chin, chin tucked, give ground, let FOE come, en garde, turtle, back off, hold .. at bay, prepare for,
        ready for, shield/arm/forearm in front/between""",
    Deed.DODGE: """dodge, duck, evade, sidestep, avoid, weave, swerve, wriggle, squirm, backflip, somersault,
        twist/roll/lean/step/jump/leap/dive/spin/slip/sway/hop/dance/skip aside/away/back/under/clear/past/out,
        twist/roll/lean/step/jump/leap/dive/spin/slip/sway/hop/dance/skip left/right, out of the way,
        slip the/his/her/your BLOW/jab, juke, bob, flinch away/back, step to the side""",
    Deed.ENDURE: """endure, withstand, resist, weather the/it, absorb, outlast, persevere, grit/clench .. tooth/jaw,
        tough/ride/stick it out, shrug/shake .. off, take/bear it, take/bear/ignore/swallow .. pain/BLOW, soak,
        push/fight/power through, hang/hold on, stay .. foot/standing/upright/conscious, hold OWN breath, stand firm,
        refuse to fall/yield/budge/break/give/go/pass, ignore .. burning/ache/agony/sting, keep going/standing,
        still .. standing, soldier on, bite down/back, hold out""",
    Deed.REST: """rest, recover, heal, meditate, bandage, catch OWN breath, take a breather, tend/bind .. wound,
        get .. breath/wind back""",
    Deed.WAIT: "wait, bide, do nothing, stand still, hold/hang back, circle",
    Deed.FLEE: """flee, escape, retreat, scarper, withdraw, run, bolt, leg it, turn tail, take off, take to .. heel,
        get away, get/break out of here/there, make .. break/run/dash for, make .. escape/getaway, out of here,
        sprint/dash/race/head/make/dive/scramble/rush/slip/vanish/disappear/leap/jump for/through/out/into .. EXIT,
        sprint/dash/race/scramble/hurry/sneak away/off, pelt/tear/hare/speed/sprint/race/dash down/off/away, abscond,
        skedaddle, hightail, beat a retreat, lose FOE in, over .. fence/wall""",
    Deed.HURRY: """sprint, dash, dart, race, rush, hurry, chase, pursue, outrun, scramble, backpedal, leap, jump, vault,
        run at/toward/after/up/around/circles, close .. gap/distance, out of reach/range, faster, quicker, outpace,
        catch up, give chase, put .. between us/them""",
    Deed.USE_THE_SCENE: """overturn, upend, barricade, climb, high ground, swing from, set .. fire/alight/ablaze,
        tip/flip/kick/knock/push/shove/topple/pull/yank/drag/cut/slash/grab/snatch/seize OWN/over/up/down PROP,
        tip/flip/kick/knock/push/shove/topple/pull/yank/drag/cut/slash/grab/snatch/seize OWN nearest/heavy/old PROP,
        scoop/pick/snuff/douse/spill/scatter/throw/fling/toss .. PROP, hide/duck/crouch/get/dive behind/under .. PROP,
        jump/leap/hop/vault on/onto .. PROP/bar, slam/bar/bolt/lock the door/gate""",
    Deed.NOTHING: """hit/strike the floor/ground/dirt/deck, push/pull/haul/drag SELF, shoot/throw .. look/glance/grin,
        grab/grip/grasp/clutch/snatch/seize/squeeze OWN BLADE/BLUNT/GUN/weapon/hilt/shield/chance/moment/opening,
        grab/grip/clutch/hold my, tighten .. grip on my, blood/sweat/tear/chill/shiver/rain .. run/pound,
        heart/head/pulse pound/hammer/race/thump, run .. hand/finger/thumb/tongue, run out of, bite .. lip/tongue,
        scratch my, cut/slash/hit/kick/punch/blow .. sting/hurt/ache/bleed, a/my cut on/above/over, in charge,
        push .. hair/glasses, rest OWN, rest of, take/get .. breath, get hit/kicked/punched/cut, swing open/shut,
        roll OWN eye/shoulder/neck, lock/close OWN eye""",
}
SPOKEN = {
    Deed.PLEAD: re.compile(r"^(please )?(have )?mercy$|^i (yield|surrender|give up)$|spare me|don't (hurt|kill) me"),
    Deed.THREATEN: re.compile(
        r"\b(i will|i'll|going to|gonna) (kill|gut|end|break|bury|destroy|crush|hurt|tear|rip|skin) you"
        r"|\bor (else|die|i'll|i will)\b|\b(last|final) (chance|warning)|you('ll| will) (die|regret|pay)\b"
    ),
}


def deed_spoken(words: Sequence[str]) -> Deed | None:
    return next((deed for deed, pattern in SPOKEN.items() if pattern.search(" ".join(words))), None)


@cache
def _by_first_word() -> dict[str, list[tuple[Phrase, Deed]]]:
    index = defaultdict(list)
    for deed, listed in PHRASES.items():
        for each in (phrase(written, CLASSES) for written in listed.split(",")):
            for word in each[0]:
                index[word].append((each, deed))
    return dict(index)


def deed_at(words: Sequence[str], start: int) -> tuple[Deed, list[int]] | None:
    """The deed whose phrase begins at this word, and where its words are. Of two as long, the tighter wins."""
    tried = ((deed, places(each, words, start)) for each, deed in _by_first_word().get(words[start], ()))
    found = [(deed, where) for deed, where in tried if where]
    return max(found, key=lambda each: (len(each[1]), -each[1][-1]), default=None)
