"""The words of a battle of knights."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rulesets.core.modifiers import Term
from rulesets.core.text import Text
from rulesets.core.text import phrase as _
from rulesets.core.visibility import SecretTag, Viewer
from rulesets.knights.sheets import ATTRIBUTES, SKILLS, STOCK_FOES
from rulesets.knights.state import ENEMY, OWN, Battle
from rulesets.knights.tables import ARMORS, TABLES

STATUSES: dict[str, Text] = {
    "fighting": _("in the fight"),
    "unconscious": _("unconscious"),
    "dying": _("dying"),
    "dead": _("dead"),
    "ransomed": _("held for ransom"),
    "prisoner": _("a prisoner"),
    "mad": _("mad"),
    "gone": _("off the field"),
}
DEEDS: dict[str, Term] = {
    "charge": Term(_("Charge")),
    "stay-back": Term(_("Stay at the rear")),
    "engage": Term(_("Engage"), _("A rider charges with a lance if the Battle roll was critical.")),
    "fight": Term(_("Fight")),
    "stay-out": Term(_("Stay out of the fighting")),
    "withdraw": Term(_("Withdraw to the rear")),
    "return": Term(_("Return to the field")),
    "rest": Term(_("Rest")),
    "seek": Term(_("Seek a special event"), _("It may lead to a hero, the banner or the battalion’s commander.")),
    "rally": Term(_("Rally knights"), _("Battle + Glory / 1,000 − 2d6.")),
    "find-unit": Term(_("Look for the unit"), _("A Battle roll.")),
    "catch-horse": Term(_("Catch a horse"), _("A Horsemanship roll.")),
    "loot": Term(_("Loot")),
    "rearm": Term(_("Take new arms")),
    "flee": Term(_("Flee"), _("Horsemanship, or DEX on foot, against the foe’s weapon.")),
    "surrender": Term(_("Surrender"), _("Knights take ransom. Others may imprison or kill.")),
    "escape": Term(_("Escape"), _("A roll to flee.")),
    "run": Term(_("Run"), _("A roll to flee, at a heavy penalty.")),
    "stand": Term(_("Stand"), _("A Battle roll, to rally the battalion or face several foes alone.")),
    "pursuit": Term(_("Pursue"), _("It means leaving the unit.")),
    "chase": Term(_("Pursue further"), _("Hunting, against the foe’s. It may lead to their camp, or an ambush.")),
    "hold": Term(_("Let them go"), _("It ends this knight’s battle.")),
    "fight-on": Term(_("Fight on")),
    "break-off": Term(_("Break off")),
}
PLAIN: dict[str, Text] = {
    "tactics": _("the commander’s tactics"),
    "charge": _("the order to charge"),
    "fame": _("Glory"),
    "stand": _("a last stand"),
    "commander:own": _("The army’s commander"),
    "commander:enemy": _("The enemy’s commander"),
    "battalion:own": _("The battalion’s commander"),
    "battalion:enemy": _("The enemy battalion’s commander"),
}
PURPOSES: dict[str, Text] = {
    "attack": _("opposed roll"),
    "battle": _("Battle roll"),
    "skill": _("skill roll"),
    "passion": _("passion"),
    "damage": _("damage"),
    "event": _("event"),
    "special": _("special event"),
    "number": _("how many"),
    "fate": _("followers’ fate"),
    "outcome": _("outcome"),
    "foe": _("the foe’s roll"),
    "foe-damage": _("the foe’s damage"),
}
KINDS_OF_ROLL: dict[str, tuple[Text, tuple[str, ...]]] = {
    "attack": (_("Opposed rolls"), ("attack",)),
    "battle": (_("Battle rolls and fate"), ("battle", "fate")),
    "skill": (_("Skills and passions"), ("skill", "passion")),
    "damage": (_("Damage dice"), ("damage", "number")),
    "event": (_("Events and the outcome"), ("event", "special", "outcome")),
    "foe": (_("The foes’ dice"), ("foe", "foe-damage")),
}


def foe_name(battle: Battle, key: str) -> Text:
    return battle.catalogue.foes[key].name or (STOCK_FOES[key][0] if key in STOCK_FOES else key)


@dataclass(frozen=True)
class Glossary:
    battle: Battle
    viewer: Viewer

    def __call__(self, key: str) -> Term:
        prefix, _colon, rest = key.partition(":")
        names: dict[str, Callable[[str], Text]] = {
            "knight": self._knight,
            "force": self._force,
            "side": {side.key: side.name for side in self.battle.sides}.__getitem__,
            "foe": partial(foe_name, self.battle),
            "status": STATUSES.__getitem__,
            "skill": lambda name: (SKILLS | ATTRIBUTES).get(name, name.removeprefix("passion:")),
        }
        if key in PLAIN:
            return Term(PLAIN[key])
        if prefix == "deed":
            return self._deed(rest)
        return Term(names[prefix](rest) if prefix in names else TABLES[prefix].rows[rest][0])

    def _knight(self, key: str) -> Text:
        return self.battle.knight(key).name if self.viewer.sees(SecretTag(key)) else _("someone unseen")

    def _force(self, key: str) -> Text:
        if key in (OWN, ENEMY):
            return self.battle.sides[key == ENEMY].name
        band = next(each for each in self.battle.bands if each.key == key)
        leader = self._knight(band.leader.knight) if band.leader.knight else band.leader.name
        if band.lone:
            return leader
        return _("{leader}’s unit", leader=leader) if leader else _("Unit {number}", number=key.removeprefix("unit-"))

    def _deed(self, key: str) -> Term:
        match key.partition(":"):
            case "help", _colon, unit:
                return Term(
                    _("Help {unit}", unit=self._force(unit)), _("Fighting beside it eases its followers’ fate.")
                )
            case "aid", _colon, patient:
                return Term(_("First Aid for {knight}", knight=self._knight(patient)))
            case "rescue", _colon, patient:
                return Term(_("Carry {knight} to the rear", knight=self._knight(patient)))
            case "armor", _colon, kind:
                return Term(_("Change into {armor}", armor=ARMORS[kind]))
        return DEEDS[key]
