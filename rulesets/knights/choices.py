"""The deeds that a knight's state allows. The first is what he does if nobody chooses."""

from rulesets.knights.state import Band, Battle, Knight
from rulesets.knights.tables import ARMORS

STEADY_FROM = 9
"""The event roll from which a success frees a knight on foot among riders."""
INSPIRABLE = ("weapon", "lance", "battle", "horsemanship")


def faces_riders(battle: Battle, knight: Knight) -> bool:
    """Say whether a knight is on foot against riders."""
    foe = knight.foes[0].mounted if knight.foes else battle.catalogue.foes[battle.opposition.ranks].horse
    return bool(foe) and not knight.mounted


def is_free(battle: Battle, knight: Knight) -> bool:
    """Say whether his band's Battle roll leaves a knight free to choose his deed."""
    band = battle.band_of(knight)
    if band.freedom == "success" and faces_riders(battle, knight):
        return band.event_roll >= STEADY_FROM
    return band.freedom in ("critical", "success")


def deeds(battle: Battle, knight: Knight) -> list[str]:
    """List the deeds open to a knight in this step. The first is his default."""
    if knight.status not in ("fighting", "gone"):
        return []
    if battle.stage == "outcome":
        return _after_the_battle(battle, knight)
    if knight.status == "gone":
        return []
    if battle.stage == "charge":
        return ["charge", "stay-back"]
    if battle.stage == "duel":
        return ["fight-on", "break-off"] if knight.foes else []
    return _in_a_round(battle, knight) if battle.stage == "choice" else []


def _after_the_battle(battle: Battle, knight: Knight) -> list[str]:
    """List a knight's deeds once the fighting is over: First Aid for someone, or rest.

    Unless the players choose otherwise, the best healer takes the worst hurt, and no two take the same patient.
    """
    taken: dict[str, str] = {}
    for healer in sorted(battle.knights, key=lambda each: -each.sheet.first_aid):
        if healer.status in ("fighting", "gone"):
            free = (deed for deed in _aid(battle, healer, everywhere=True) if deed not in taken.values())
            taken[healer.key] = next(free, "rest")
    patients = _aid(battle, knight, everywhere=True)
    return list(dict.fromkeys([taken[knight.key], *patients, "rest"])) if patients else []


def _in_a_round(battle: Battle, knight: Knight) -> list[str]:
    band = battle.band_of(knight)
    if knight.at_rear:
        may_return = knight.can_fight and battle.enemy_order[band.battalion] != "routed"
        found = ["return", "rest"] if may_return else ["rest"]
        return found + _chores(battle, knight)
    if battle.is_skirmish:
        return ["fight", *_ways_out(battle, knight)]
    if band.freedom == "rout":
        return _in_a_rout(battle, knight)
    if band.freedom in ("pursuit", "chase"):
        return ["hold"] if faces_riders(battle, knight) else [band.freedom, "hold"]
    return _when_free(battle, knight, band) if is_free(battle, knight) else _when_engaged(battle, knight, band)


def _in_a_rout(battle: Battle, knight: Knight) -> list[str]:
    found = []
    if not knight.engaged:
        found.append("escape")
    if not faces_riders(battle, knight):
        found.append("run")
    return [*found, "stand"]


def _when_engaged(battle: Battle, knight: Knight, band: Band) -> list[str]:
    found = ["fight"]
    if band.retreats:
        found.append("withdraw")
    if band.lone or battle.number("rule.units-flee.on"):
        found += _ways_out(battle, knight)
    return found


def _when_free(battle: Battle, knight: Knight, band: Band) -> list[str]:
    if band.freedom == "critical" and faces_riders(battle, knight):
        return ["engage", "withdraw"]
    found = ["engage", "stay-out", "withdraw"]
    if band.freedom == "critical":
        found.append("seek")
        found += [f"help:{other.key}" for other in battle.bands_in_the_field if other is not band and not other.lone]
    found += [
        f"rescue:{other.key}"
        for other in battle.knights
        if other.status in ("unconscious", "dying") and not other.at_rear
    ]
    if battle.leader(band) is knight:
        found.append("rally")
    if band.lone and knight.home:
        found.append("find-unit")
    if band.lone and not knight.mounted and knight.sheet.horse:
        found.append("catch-horse")
    return [*found, "loot", *_chores(battle, knight)]


def _ways_out(battle: Battle, knight: Knight) -> list[str]:
    return ["surrender"] if faces_riders(battle, knight) else ["flee", "surrender"]


def _aid(battle: Battle, knight: Knight, *, everywhere: bool = False) -> list[str]:
    """List the deeds of First Aid open to a knight, the worst hurt patient first. Nobody treats himself."""
    patients = (
        other
        for other in battle.knights
        if other is not knight and other.untreated and other.status in ("fighting", "unconscious", "dying", "gone")
        if everywhere or (other.at_rear == knight.at_rear and other.status != "gone")
    )
    return [f"aid:{other.key}" for other in sorted(patients, key=lambda other: other.hp)]


def _chores(battle: Battle, knight: Knight) -> list[str]:
    found = _aid(battle, knight)
    lacks_lance = knight.mounted and knight.sheet.lance and not knight.has_lance
    if knight.weapon or lacks_lance:
        found.append("rearm")
    return found + [f"armor:{kind}" for kind in ARMORS if kind != knight.armor]


def passions(battle: Battle, knight: Knight) -> list[str]:
    """List the passions that a knight may call on now. He may call on one, once a battle."""
    may_call = battle.stage in ("tactics", "charge", "choice", "duel") and knight.can_fight and not knight.passion
    return sorted(knight.sheet.passions) if may_call and (battle.stage == "tactics" or deeds(battle, knight)) else []
