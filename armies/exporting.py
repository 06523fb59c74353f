"""A campaign's armies, as the plain values that `armies.formats.writing` exports."""

from collections.abc import Iterable
from typing import Any

from armies.fields import owned_by
from armies.models import LISTS, Army
from rulesets.core.text import Text
from rulesets.core.visibility import Viewer
from rulesets.kingdom.army import sheet
from rulesets.kingdom.army.army import SHEET_FIGURES
from rulesets.kingdom.catalogue.catalogue import Catalogue
from rulesets.kingdom.catalogue.stock import STOCK

EXAMPLE = {"size": "large", "cr": "3", "hit_die": 10, "tactics": ["defensive-wall"], "resources": ["improved-armor"]}
"""The example army of the blank roster. These fields are all that an army needs beside its name."""


def homebrew_of(armies: Iterable[Army], catalogue: Catalogue) -> list[Text]:
    """Return the names of the homebrew or edited entries that these armies have. An export holds only their names."""
    own = {entry.key: entry.name for entry in catalogue.entries if entry != STOCK.by_key.get(entry.key)}
    if not own:
        return []
    held: set[str] = set()
    for troops in (army.as_raised for army in armies):
        held |= {each.entry.key for each in sheet.equipment(troops, catalogue) + sheet.boons(troops, catalogue)}
        held |= {f"tactic:{slug}" for slug in troops.tactics}
    return [name for key, name in own.items() if key in held]


def stated(army: Army, catalogue: Catalogue, viewer: Viewer) -> dict[str, Any]:
    """Return the army's fields for export, without temporary penalties, which an import would make permanent."""
    assert viewer.knows(army.key)
    troops = army.as_raised
    found: dict[str, Any] = {figure: sheet.total(troops, catalogue, figure).value for figure in SHEET_FIGURES}
    found |= {"acr": sheet.acr(troops), "hp_max": army.hp_max, "morale": army.morale, "speed": troops.speed}
    if army.hp < army.hp_max:
        found["hp"] = army.hp
    optional = {name: army.value_of(name) for name in ("name", *owned_by("unit", "army"))}
    optional |= {name: list(optional[name]) for name in LISTS}
    status = Army.Status.DISBANDED if army.status == Army.Status.MERGED else army.status
    optional |= {
        "side": army.faction.name,
        "status": "" if status in (Army.Status.READY, *Army.WAITING) else str(status),
        "arrears": army.arrears,
    }
    if viewer.gm:
        optional |= {
            "notes": army.notes.replace("\r\n", "\n").strip(),
            "reserve": army.reserve.name if army.reserve else "",
            "side_kind": str(army.faction.kind) if army.faction.keeps_books else "",
            # Arrears alone stand for one missed payment.
            "payments_missed": army.payments_missed if army.payments_missed > 1 else 0,
            "times_captured": army.commander.times_captured if army.commander else 0,
        }
    if commander := troops.commander:
        found |= {
            "commander": commander.name,
            "level": commander.level,
            "charisma": commander.charisma,
            "ranks": commander.ranks,
        }
        optional |= {name: getattr(commander, name) for name in ("leadership_feat", "player_character", "role")}
        optional["boons"] = list(commander.boons)
    return found | {name: value for name, value in optional.items() if value}
