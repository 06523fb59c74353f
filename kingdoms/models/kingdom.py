from functools import cached_property
from typing import Any, Self

import msgspec
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from armies import casualties
from armies.models import Siege
from campaigns.models import Campaign, Faction, Record, Settlement
from campaigns.models.campaign import map_of
from campaigns.models.faction import SCORES
from commanders.models import Commander
from kingdoms.models.entry import catalogue_of
from rulesets.core import files
from rulesets.core.hex_map import HexMap
from rulesets.core.modifiers import Modifier, Total
from rulesets.core.text import Text, Translator, phrase
from rulesets.kingdom.battle.state import Work
from rulesets.kingdom.campaign.day import Realm
from rulesets.kingdom_building import defenses, descriptions, land, sheet, state, typed, validation
from rulesets.kingdom_building.entries import Catalogue
from rulesets.kingdom_building.glossary import STATS, Glossary
from rulesets.kingdom_building.tables import FEATURES, TERRAINS

NO_CATALOGUE: dict[str, Any] = {"catalogue": ({}, {}, {})}


class Kingdom(Record):
    """A built kingdom. It has its side's key.

    The side holds its treasury, Unrest and XP. Its leaders are the side's commanders, and its towns the side's
    settlements. `in_rules` gathers them, and `kingdoms.storage` writes them back.
    """

    faction = models.OneToOneField(Faction, models.CASCADE, editable=False)
    hexes = models.JSONField(_("land"), default=list, editable=False)
    effects = models.JSONField(_("modifiers"), default=list, editable=False)
    history = models.JSONField(default=list, editable=False)
    rest = models.JSONField(_("kingdom"), default=dict, editable=False)
    """The other fields of the rules' `Kingdom`. The long ones are apart, so that a change records less."""
    played_until = models.IntegerField(default=0, editable=False)
    """The last of the campaign's turns for which a kingdom turn has been opened."""
    on_map = models.BooleanField(_("its hexes are those of the campaign’s map"), default=False)
    hides_land = models.BooleanField(_("its players’ map shows only the land that they have explored"), default=True)
    in_setup = models.BooleanField(_("setup mode"), default=False)
    matches_typed = models.BooleanField(default=False, editable=False)
    """Whether, during setup, one modifier keeps the scores at the values that were typed."""
    is_unattended = models.BooleanField(_("its turns play themselves"), default=False)
    players_carry_out = models.BooleanField(_("players may carry out their plan without the GM"), default=False)

    is_undone_in_order = True

    class Meta(Record.Meta):
        verbose_name = _("built kingdom")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.faction.name

    def get_absolute_url(self) -> str:
        return self.url("sheet")

    def url(self, page: str, *more: object) -> str:
        return reverse(f"kingdom-{page}", args=[self.campaign.key, self.key, *more])

    @classmethod
    def of(cls, campaign: Campaign, **filters: Any) -> list[Self]:
        """Load the campaign's built kingdoms, each with its side."""
        found = list(cls.current(campaign).filter(**filters).select_related("faction"))
        for each in found:
            each.campaign = each.faction.campaign = campaign
        return found

    @classmethod
    def describe(cls, campaign: Campaign, field: str, value: Any) -> list[Text]:
        if field == "history":
            return []
        catalogue = catalogue_of(campaign)
        if field == "hexes":
            return [_hex_words(place, catalogue) for place in msgspec.convert(value, list[state.Hex])]
        if field == "effects":
            return [descriptions.effect_words(each, catalogue) for each in msgspec.convert(value, list[state.Effect])]
        words = Glossary(catalogue)
        rest = msgspec.convert(value | NO_CATALOGUE, state.Kingdom)
        return [
            *(phrase("{stat} {amount}", stat=STATS[stat], amount=getattr(rest, stat)) for stat in ("fame", "infamy")),
            *(
                phrase("{entry} ({value})", entry=words(f"edict:{name}").name, value=words(f"step:{name}:{step}").name)
                for name, step in sorted(rest.edicts.items())
            ),
            *(words(f"event:{event.slug}").name for event in rest.ongoing),
        ]

    def check_rules(self) -> None:
        validation.check_kingdom(self.in_rules)

    def validate(self, stored: Self | None) -> None:
        """Check nothing: `kingdoms.storage` has checked the whole kingdom, of which this row is only a part."""

    @property
    def turns_owed(self) -> int:
        """Count the turns that have come on the calendar, and have not been opened."""
        return 0 if self.rest.get("has_ended") else max(0, self.campaign.today.turn - self.played_until)

    @property
    def phase(self) -> state.Phase:
        """Return the phase that is to be played, or "" until the next turn comes."""
        return self._turn.phase or ("upkeep" if self.turns_owed else "")

    @property
    def turn_number(self) -> int:
        """Return the number of the turn that is being played, or else of the next one."""
        return self._turn.number + (not self._turn.phase)

    @property
    def _turn(self) -> state.Turn:
        return msgspec.convert(self.rest.get("turn", {}), state.Turn)

    @cached_property
    def map_record(self) -> Any:
        """Return the campaign's `Map`, if the kingdom's hexes are on it."""
        return map_of(self.campaign) if self.on_map else None

    @cached_property
    def settlements(self) -> dict[str, Settlement]:
        """Load the kingdom's settlements, and the free cities that it could claim, by key."""
        wanted = models.Q(faction=self.faction) | models.Q(plan__is_free=True, faction__is_built=False)
        return {each.key: each for each in Settlement.current(self.campaign).filter(wanted).order_by("pk")}

    def _leaders(self, people: models.QuerySet[Commander]) -> tuple[state.Leader, ...]:
        living = people.filter(retired=False).exclude(status=Commander.Status.KILLED).order_by("pk")
        return tuple(each.as_leader(self.campaign) for each in living)

    def _town(self, settlement: Settlement, catalogue: Catalogue, hex_map: HexMap | None) -> state.Town:
        known = {"key": settlement.key, "name": settlement.name, "is_free": settlement.faction_id != self.faction_id}
        if label := hex_map and hex_map.place_of(settlement.key, settlement.name):
            known["hex"] = label
        # The counts come first, since a side with typed stats may have held it meanwhile.
        return typed.with_counts(files.convert_to(settlement.plan | known, state.Town), settlement.buildings, catalogue)

    @cached_property
    def in_rules(self) -> state.Kingdom:
        """Gather the kingdom as the rules see it. Fork it before changing it."""
        faction = self.faction
        stored = {"hexes": self.hexes, "effects": self.effects, "history": self.history}
        kingdom = files.convert_to(self.rest | stored | NO_CATALOGUE, state.Kingdom)
        kingdom.catalogue = catalogue_of(self.campaign)
        for name in ("key", "name", "treasury", "unrest", "xp"):
            setattr(kingdom, name, getattr(faction, name))
        if self.map_record:
            kingdom.map = hex_map = self.map_record.hex_map
            kingdom.hexes = tuple(land.painted(place, hex_map) for place in kingdom.hexes)
        kingdom.leaders = self._leaders(faction.commander_set.exclude(role=""))
        kingdom.towns = tuple(self._town(each, kingdom.catalogue, kingdom.map) for each in self.settlements.values())
        if all(town.key != kingdom.capital for town in kingdom.own_towns):
            kingdom.capital = ""
        kingdom.losses = tuple(
            state.Effect(f"loss:{each.name}", {score: getattr(each, score) for score in SCORES})
            for each in faction.penalties
        )
        kingdom.war = self.campaign.war_rules
        if kingdom.war.recruiting:
            kingdom.manpower_used = casualties.manpower_used(faction).used
        if kingdom.war.sieges:
            sieges = Siege.current(self.campaign).filter(settlement__faction=faction)
            kingdom.besieged = tuple(sieges.values_list("settlement__key", flat=True))
        return kingdom

    def for_orders(self) -> state.Kingdom:
        """Return a fork with what only orders and events need: the people who hold no role, and others' land."""
        kingdom = self.in_rules.fork()
        kingdom.leaders += self._candidates
        kingdom.foreign = self._foreign
        return kingdom

    @cached_property
    def _candidates(self) -> tuple[state.Leader, ...]:
        return self._leaders(self.faction.commander_set.filter(role=""))

    @cached_property
    def _foreign(self) -> frozenset[str]:
        if not (hex_map := self.in_rules.map):
            return frozenset()
        others = Kingdom.current(self.campaign).filter(on_map=True).exclude(pk=self.pk).values_list("hexes", flat=True)
        claimed = (place for each in others for place in msgspec.convert(each, list[state.Hex]))
        held = Settlement.current(self.campaign).exclude(key__in=self.settlements).values_list("key", "name")
        names = {place.name for place in claimed if place.status == "claimed"}
        return frozenset(filter(None, names | {hex_map.place_of(*each) for each in held}))

    def realm(self) -> Realm:
        """Return the kingdom as the rules of mass combat see it."""
        faction = self.faction
        kingdom = replace(self.in_rules, unrest=faction.unrest)

        def bonus(score: str) -> Total:
            parts = (
                Modifier("check-bonuses", sheet.total(self.in_rules, f"{score}_checks").value),
                Modifier("unrest", -kingdom.unrest),
            )
            return Total((Modifier(score, sheet.total(self.in_rules, score).value), *(p for p in parts if p.amount)))

        return Realm(
            faction.key,
            bonus("loyalty"),
            bonus("stability"),
            sheet.total(self.in_rules, "control_dc").value,
            faction.treasury,
            overdraft=faction.overdraft,
            in_anarchy=sheet.is_in_anarchy(kingdom),
        )

    def works_of(self, town: str, translator: Translator) -> tuple[Work, ...]:
        """Return the defenses of the settlement with this key."""
        kingdom = self.in_rules
        return defenses.as_works(kingdom, defenses.of_town(kingdom, kingdom.town(town)), translator)

    def works_in(self, label: str, translator: Translator) -> tuple[Work, ...]:
        """Return the fort or the watchtower in this hex of the campaign's map, if the kingdom has one there."""
        kingdom = self.in_rules
        return defenses.as_works(kingdom, defenses.of_hex(kingdom, label), translator) if kingdom.map else ()


def _hex_words(place: state.Hex, catalogue: Catalogue) -> Text:
    hidden = (phrase("hidden: {feature}", feature=FEATURES[slug]) for slug in place.hidden)
    about = (
        descriptions.STATUSES[place.status],
        TERRAINS[place.terrain].name,
        *descriptions.hex_contents(place, catalogue),
        *hidden,
    )
    return phrase("{entry} ({value})", entry=f"{place.name} {place.title}".strip(), value=about)
