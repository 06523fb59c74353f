"""The name of everything that a kingdom's totals and events refer to by key."""

from collections.abc import Mapping
from dataclasses import dataclass

from rulesets.core.modifiers import Term
from rulesets.core.text import Text, phrase, signed
from rulesets.kingdom.tables import ROLES
from rulesets.kingdom_building.entries import Catalogue
from rulesets.kingdom_building.tables import EDICTS, FEATURES, TERRAINS

STATS: dict[str, Text] = {
    "economy": phrase("Economy"),
    "loyalty": phrase("Loyalty"),
    "stability": phrase("Stability"),
    "unrest": phrase("Unrest"),
    "bp": phrase("BP"),
    "consumption": phrase("Consumption"),
    "control_dc": phrase("Control DC"),
    "income": phrase("Income"),
    "size": phrase("Size"),
    "fame": phrase("Fame"),
    "infamy": phrase("Infamy"),
    "defense": phrase("Defense"),
    "base_value": phrase("Base value"),
    "corruption": phrase("Corruption"),
    "crime": phrase("Crime"),
    "law": phrase("Law"),
    "lore": phrase("Lore"),
    "productivity": phrase("Productivity"),
    "society": phrase("Society"),
    "economy_checks": phrase("Economy checks"),
    "loyalty_checks": phrase("Loyalty checks"),
    "stability_checks": phrase("Stability checks"),
    "continuing_checks": phrase("Checks against continuing events"),
    "next_consumption": phrase("The next Consumption (%)"),
}
EDICT_NAMES: dict[str, Text] = {
    "holidays": phrase("Holidays"),
    "promotion": phrase("Promotion"),
    "taxation": phrase("Taxation"),
}
GRADE_NAMES: dict[str, Text] = {"minor": phrase("minor"), "medium": phrase("medium"), "major": phrase("major")}
ABILITY_NAMES: dict[str, Text] = {
    "str": phrase("Str"),
    "dex": phrase("Dex"),
    "con": phrase("Con"),
    "int": phrase("Int"),
    "wis": phrase("Wis"),
    "cha": phrase("Cha"),
}
PURPOSES: dict[str, Text] = {
    "stability": phrase("Upkeep"),
    "unrest": phrase("Unrest"),
    "stand-in": phrase("Standing in for the ruler"),
    "enforcer": phrase("Keeping order"),
    "taxes": phrase("Taxes"),
    "event-chance": phrase("Is there an event?"),
    "event-kind": phrase("The kind of event"),
    "event-table": phrase("Which event"),
    "event-check": phrase("Event"),
    "event-amount": phrase("The event’s amount"),
    "free-city": phrase("Claiming a free city"),
    "succession": phrase("A change of leader"),
    "capital": phrase("Moving the capital"),
    "clearing": phrase("Clearing an item slot"),
    "salvage": phrase("Stones from the ruin"),
    "own": phrase("Outside the turn"),
}
_SOURCES: dict[str, Text] = {
    "base": phrase("base"),
    "districts": phrase("Districts"),
    "alignment": phrase("alignment"),
    "rivers": phrase("Rivers"),
    "counted-land": phrase("Land that was only counted"),
    "settlements": phrase("Settlements"),
    "deeds": phrase("The kingdom’s deeds"),
    "at-least-zero": phrase("never below 0"),
    "harvest": phrase("a shortage or a surplus"),
    "adventurers": phrase("Hired adventurers"),
    "surroundings": phrase("the buildings and roads there"),
    "cut-off": phrase("cut off from the capital"),
    "stable": phrase("A stable realm"),
    "unstable": phrase("An unstable realm"),
    "overlevy": phrase("armies beyond the manpower"),
    "debt": phrase("Debt"),
    "negative-scores": phrase("Scores below 0"),
    "abandoning": phrase("Abandoned land"),
    "succession": phrase("A change of leader"),
    "withdrawal": phrase("Gold taken from the treasury"),
    "unseen": phrase("something unseen"),
    "circumstances": phrase("circumstances"),
    "last-turn": phrase("At the end of the last turn"),
    "since": phrase("Since then"),
    "typed": phrase("As it was typed"),
}


def gains_words(gives: Mapping[str, int]) -> Text:
    """Word what something gives, such as "Economy +2, Unrest +1"."""
    return tuple(
        phrase("{stat} {amount}", stat=name, amount=signed(gives[stat]))
        for stat, name in STATS.items()
        if gives.get(stat)
    )


@dataclass(frozen=True)
class Glossary:
    catalogue: Catalogue

    def __call__(self, key: str) -> Term:
        """Name a key. An entry that has since been removed is named by its slug."""
        kind, _colon, rest = key.partition(":")
        entries = {
            "building": self.catalogue.buildings,
            "improvement": self.catalogue.improvements,
            "event": self.catalogue.events,
        }
        if kind in entries:
            entry = entries[kind].get(rest)  # type: ignore[attr-defined]
            return Term(entry.name if entry else rest)
        if kind == "story":
            event = self.catalogue.events.get(rest)
            return Term(event.about if event else "")
        return Term(_name(kind, rest))


def _name(kind: str, rest: str) -> Text:
    first, _colon, second = rest.partition(":")
    match kind:
        case "role":
            return ROLES[rest].name
        case "leader":
            return phrase("{entry} ({value})", entry=ROLES[first].name, value=second)
        case "vacancy":
            return phrase("Vacancy: {role}", role=ROLES[rest].name)
        case "terrain":
            return TERRAINS[rest].name
        case "step":
            return EDICTS[first][second].name
        case "siege":
            return phrase("Siege of {town}", town=rest)
        case "loss":
            return phrase("loss of {army}", army=rest)
    tables: dict[str, Mapping[str, Text]] = {
        "edict": EDICT_NAMES,
        "feature": FEATURES,
        "grade": GRADE_NAMES,
        "purpose": PURPOSES,
    }
    if kind in tables:
        return tables[kind].get(rest, rest)
    return rest or STATS.get(kind) or _SOURCES.get(kind, kind)
