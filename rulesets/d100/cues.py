from rulesets.cues import Answers, Cues, Deed


def _attack(*abilities: str) -> list[Answers]:
    return [{"action": "attack", "attacks.0.with": ability} for ability in abilities]


CUES = Cues(
    moves={
        Deed.ATTACK: [*_attack("weapon"), {"action": "attack"}],
        Deed.SHOOT: _attack("handgun", "rifle", "anti_materiel", "bolt"),
        Deed.CAST: _attack("bolt"),
        Deed.DISARM: _attack("disarm"),
        Deed.GRAB: _attack("bind", "weapon"),
        Deed.REST: [{"action": "cast", "ability": "mend"}, {"action": "pass"}],
        Deed.WAIT: [{"action": "pass"}],
    },
    everyday="weapon bolt law cast pass stand absorb curse panic fury haste spirit sunlight shroud",
)
