"""The words of a battle of knights."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rulesets.core.modifiers import Term
from rulesets.core.text import Text, phrase
from rulesets.core.visibility import SecretTag, Viewer
from rulesets.knights.sheets import ATTRIBUTES, SKILLS, STOCK_FOES
from rulesets.knights.state import ENEMY, OWN, Battle
from rulesets.knights.tables import ARMORS, TABLES

STATUSES: dict[str, Text] = {
    "fighting": phrase("in the fight"),
    "unconscious": phrase("unconscious"),
    "dying": phrase("dying"),
    "dead": phrase("dead"),
    "ransomed": phrase("held for ransom"),
    "prisoner": phrase("a prisoner"),
    "mad": phrase("mad"),
    "gone": phrase("off the field"),
}
DEEDS: dict[str, Term] = {
    "charge": Term(phrase("Charge")),
    "stay-back": Term(phrase("Stay at the rear")),
    "engage": Term(phrase("Engage"), phrase("A rider charges with a lance if the Battle roll was critical.")),
    "fight": Term(phrase("Fight")),
    "stay-out": Term(phrase("Stay out of the fighting")),
    "withdraw": Term(phrase("Withdraw to the rear")),
    "return": Term(phrase("Return to the field")),
    "rest": Term(phrase("Rest")),
    "seek": Term(
        phrase("Seek a special event"), phrase("It may lead to a hero, the banner or the battalion’s commander.")
    ),
    "rally": Term(phrase("Rally knights"), phrase("Battle + Glory / 1,000 − 2d6.")),
    "find-unit": Term(phrase("Look for the unit"), phrase("A Battle roll.")),
    "catch-horse": Term(phrase("Catch a horse"), phrase("A Horsemanship roll.")),
    "loot": Term(phrase("Loot")),
    "rearm": Term(phrase("Take new arms")),
    "flee": Term(phrase("Flee"), phrase("Horsemanship, or DEX on foot, against the foe’s weapon.")),
    "surrender": Term(phrase("Surrender"), phrase("Knights take ransom. Others may imprison or kill.")),
    "escape": Term(phrase("Escape"), phrase("A roll to flee.")),
    "run": Term(phrase("Run"), phrase("A roll to flee, at a heavy penalty.")),
    "stand": Term(phrase("Stand"), phrase("A Battle roll, to rally the battalion or face several foes alone.")),
    "pursuit": Term(phrase("Pursue"), phrase("It means leaving the unit.")),
    "chase": Term(
        phrase("Pursue further"), phrase("Hunting, against the foe’s. It may lead to their camp, or an ambush.")
    ),
    "hold": Term(phrase("Let them go"), phrase("It ends this knight’s battle.")),
    "fight-on": Term(phrase("Fight on")),
    "break-off": Term(phrase("Break off")),
}
PLAIN: dict[str, Text] = {
    "tactics": phrase("the commander’s tactics"),
    "charge": phrase("the order to charge"),
    "fame": phrase("Glory"),
    "stand": phrase("a last stand"),
    "commander:own": phrase("The army’s commander"),
    "commander:enemy": phrase("The enemy’s commander"),
    "battalion:own": phrase("The battalion’s commander"),
    "battalion:enemy": phrase("The enemy battalion’s commander"),
}
PURPOSES: dict[str, Text] = {
    "attack": phrase("opposed roll"),
    "battle": phrase("Battle roll"),
    "skill": phrase("skill roll"),
    "passion": phrase("passion"),
    "damage": phrase("damage"),
    "event": phrase("event"),
    "special": phrase("special event"),
    "number": phrase("how many"),
    "fate": phrase("followers’ fate"),
    "outcome": phrase("outcome"),
    "foe": phrase("the foe’s roll"),
    "foe-damage": phrase("the foe’s damage"),
}
KINDS_OF_ROLL: dict[str, tuple[Text, tuple[str, ...]]] = {
    "attack": (phrase("Opposed rolls"), ("attack",)),
    "battle": (phrase("Battle rolls and fate"), ("battle", "fate")),
    "skill": (phrase("Skills and passions"), ("skill", "passion")),
    "damage": (phrase("Damage dice"), ("damage", "number")),
    "event": (phrase("Events and the outcome"), ("event", "special", "outcome")),
    "foe": (phrase("The foes’ dice"), ("foe", "foe-damage")),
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
        return self.battle.knight(key).name if self.viewer.sees(SecretTag(key)) else phrase("someone unseen")

    def _force(self, key: str) -> Text:
        if key in (OWN, ENEMY):
            return self.battle.sides[key == ENEMY].name
        band = next(each for each in self.battle.bands if each.key == key)
        leader = self._knight(band.leader.knight) if band.leader.knight else band.leader.name
        if band.lone:
            return leader
        if leader:
            return phrase("{leader}’s unit", leader=leader)
        return phrase("Unit {number}", number=key.removeprefix("unit-"))

    def _deed(self, key: str) -> Term:
        match key.partition(":"):
            case "help", _colon, unit:
                return Term(
                    phrase("Help {unit}", unit=self._force(unit)),
                    phrase("Fighting beside it eases its followers’ fate."),
                )
            case "aid", _colon, patient:
                return Term(phrase("First Aid for {knight}", knight=self._knight(patient)))
            case "rescue", _colon, patient:
                return Term(phrase("Carry {knight} to the rear", knight=self._knight(patient)))
            case "armor", _colon, kind:
                return Term(phrase("Change into {armor}", armor=ARMORS[kind]))
        return DEEDS[key]
