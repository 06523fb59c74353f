"""The deeds that a knight's state allows. The first is what he does if nobody chooses."""

from rulesets.knights.state import Battle, Knight
from rulesets.knights.tables import ARMORS

STEADY_FROM = 9
"""The event roll from which a success frees a knight on foot among riders."""
INSPIRABLE = ("weapon", "lance", "battle", "horsemanship")


def faces_riders(battle: Battle, knight: Knight) -> bool:
    """On foot against them, that is."""
    foe = knight.foes[0].mounted if knight.foes else battle.catalogue.foes[battle.opposition.ranks].horse
    return bool(foe) and not knight.mounted


def is_free(battle: Battle, knight: Knight) -> bool:
    band = battle.band_of(knight)
    if band.freedom == "success" and faces_riders(battle, knight):
        return band.event_roll >= STEADY_FROM
    return band.freedom in ("critical", "success")


def deeds(battle: Battle, knight: Knight) -> list[str]:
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
    """Unless they choose otherwise, the best healer takes the worst hurt, and no two take the same."""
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
        return [
            *["return"] * (knight.can_fight and battle.enemy_order[band.battalion] != "routed"),
            "rest",
            *_chores(battle, knight),
        ]
    if battle.is_skirmish:
        return ["fight", *_ways_out(battle, knight)]
    if band.freedom == "rout":
        return [*["escape"] * (not knight.engaged), *["run"] * (not faces_riders(battle, knight)), "stand"]
    if band.freedom in ("pursuit", "chase"):
        return [*[band.freedom] * (not faces_riders(battle, knight)), "hold"]
    if not is_free(battle, knight):
        may_leave = band.lone or battle.number("rule.units-flee.on")
        return ["fight", *["withdraw"] * band.retreats, *(_ways_out(battle, knight) if may_leave else ())]
    if band.freedom == "critical" and faces_riders(battle, knight):
        return ["engage", "withdraw"]
    found = ["engage", "stay-out", "withdraw"]
    if band.freedom == "critical":
        found += [
            "seek",
            *(f"help:{other.key}" for other in battle.bands_in_the_field if other is not band and not other.lone),
        ]
    found += [
        f"rescue:{other.key}"
        for other in battle.knights
        if other.status in ("unconscious", "dying") and not other.at_rear
    ]
    found += ["rally"] * (battle.leader(band) is knight) + ["find-unit"] * bool(band.lone and knight.home)
    return [
        *found,
        *["catch-horse"] * (band.lone and not knight.mounted and bool(knight.sheet.horse)),
        "loot",
        *_chores(battle, knight),
    ]


def _ways_out(battle: Battle, knight: Knight) -> list[str]:
    return [*["flee"] * (not faces_riders(battle, knight)), "surrender"]


def _aid(battle: Battle, knight: Knight, *, everywhere: bool = False) -> list[str]:
    """The worst hurt first. Nobody treats himself."""
    patients = (
        other
        for other in battle.knights
        if other is not knight and other.untreated and other.status in ("fighting", "unconscious", "dying", "gone")
        if everywhere or (other.at_rear == knight.at_rear and other.status != "gone")
    )
    return [f"aid:{other.key}" for other in sorted(patients, key=lambda other: other.hp)]


def _chores(battle: Battle, knight: Knight) -> list[str]:
    lacks_arms = knight.weapon or (knight.mounted and knight.sheet.lance and not knight.has_lance)
    return [
        *_aid(battle, knight),
        *["rearm"] * bool(lacks_arms),
        *(f"armor:{kind}" for kind in ARMORS if kind != knight.armor),
    ]


def passions(battle: Battle, knight: Knight) -> list[str]:
    """He may call on one, once a battle."""
    may = battle.stage in ("tactics", "charge", "choice", "duel") and knight.can_fight and not knight.passion
    return sorted(knight.sheet.passions) if may and (battle.stage == "tactics" or deeds(battle, knight)) else []
