"""What an encounter's rows can name: the campaign's armies, its army templates, and the bestiary."""

from collections.abc import Container
from typing import NamedTuple

from msgspec.structs import replace

from armies.bestiary import index, search
from armies.models import Army, UnitType
from campaigns.i18n import translate
from campaigns.models import Campaign
from campaigns.names import natural, unaccented
from campaigns.web.listing import matching
from rulesets.kingdom.army import army as rules
from rulesets.kingdom.bestiary.soldiers import Soldiers


class Source(NamedTuple):
    """One of `army`, `template` and `soldiers`, with the army that it gives."""

    troops: rules.Army
    army: Army | None = None
    template: UnitType | None = None
    soldiers: Soldiers | None = None


class Sources:
    def __init__(self, campaign: Campaign) -> None:
        standing = Army.standing(campaign).order_by("faction_id", "name__natural")
        self.armies = {army.key: army for army in standing}
        templates = sorted(UnitType.current(campaign), key=lambda each: natural(str(each)))
        self.templates = {each.key: each for each in templates}

    def get(self, key: str) -> Source | None:
        if army := self.armies.get(key):
            return Source(army.in_rules, army=army)
        if template := self.templates.get(key):
            return Source(replace(template.in_rules, name=template.army_name), template=template)
        if soldiers := index.soldiers_of(key):
            return Source(soldiers.as_army(translate(soldiers.name), "medium"), soldiers=soldiers)
        return None

    def find(self, words: str, *, is_counted: bool = False, but: Container[str] = ()) -> list[search.Match]:
        """List what these words may name, exact names first. With a count, a creature comes before an army.

        A part of an army's or a template's name is only a guess. `but` has the keys of armies to leave out.
        """
        armies = (army for key, army in self.armies.items() if key not in but)
        records = matching([*armies, *self.templates.values()], words, str)
        exact = {each.key for each in records if unaccented(str(each)) == unaccented(words)}
        own = [search.Match(each.key, each.key in exact, is_guess=each.key not in exact) for each in records]
        found = [*search.find(words), *own] if is_counted else [*own, *search.find(words)]
        return sorted(found, key=lambda match: not match.is_exact)
