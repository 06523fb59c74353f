"""The battle or the siege that a mission belongs to."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet
from django.http import Http404

from armies.models import Siege
from battles.games.kingdom.setup import initial_state, setup_of
from battles.models import Battle
from campaigns.access import Seat, as_key
from campaigns.models import Campaign, Faction, Settlement
from campaigns.models.campaign import MASS_COMBAT
from kingdoms.models import Mission
from kingdoms.sieges.battles import battle_for
from kingdoms.sieges.front import Front
from rulesets.core.text import Refusal
from rulesets.kingdom.battle import state


def missions_of(battle: Battle) -> QuerySet[Mission]:
    """Query a battle's own missions, and until it is finished, those of its siege that no battle has used."""
    ours = Q(battle__key=battle.key)
    if (siege := battle.setup.get("siege")) and battle.status != Battle.Status.SETTLED:
        ours |= Q(battle=None, siege_key=siege)
    return battle.campaign.mission_set.filter(ours, retired=False).select_related("faction")


@dataclass
class Scene:
    campaign: Campaign
    battle: Battle | None = None
    siege: Siege | None = None

    @classmethod
    def named(cls, seat: Seat, key: str) -> "Scene":
        """Find the battle of mass combat or the siege with this key, or raise Http404."""
        campaign = seat.campaign
        if battle := campaign.battle_set.filter(retired=False, key=as_key(key), ruleset=MASS_COMBAT).first():
            return cls(campaign, battle=battle)
        if siege := campaign.siege_set.filter(retired=False, key=as_key(key)).first():
            return cls(campaign, siege=siege)
        raise Http404

    @property
    def record(self) -> Battle | Siege:
        found = self.battle or self.siege
        assert found
        return found

    @property
    def missions(self) -> QuerySet[Mission]:
        if self.battle:
            return missions_of(self.battle)
        return self.campaign.mission_set.filter(retired=False, siege_key=self.record.key).select_related("faction")

    @property
    def is_open(self) -> bool:
        """Say whether a mission can still be added or settled."""
        if self.siege:
            return not (self.siege.has_fallen or self.siege.besiegers.filter(engaged=True).exists())
        return bool(self.battle and self.battle.status in (Battle.Status.DRAFT, Battle.Status.FIGHTING))

    @property
    def is_under_way(self) -> bool:
        return bool(self.battle and self.battle.status != Battle.Status.DRAFT)

    @cached_property
    def front(self) -> Front:
        return Front.of(self.campaign)

    @cached_property
    def settlement(self) -> Settlement | None:
        """Return the town that is besieged or fought over, if there is one."""
        if self.siege:
            return self.front.settlements[self.siege.settlement_id]
        assert self.battle
        setup = setup_of(self.battle)
        return self.front.besieged_in(setup.siege) or self.front.settlement_or_none(setup.settlement)

    @property
    def is_siege(self) -> bool:
        return bool(self.siege or (self.battle and self.battle.setup.get("siege")))

    @cached_property
    def field(self) -> state.Battle | None:
        """Return the battle as it stands, or a siege's assault as it would be today. There may be none to fight."""
        battle = self.battle
        if self.siege and (town := self.settlement):
            besiegers = self.front.besiegers(self.siege)
            battle = battle_for(self.front, town, "assault", besiegers, self.front.garrison(town))
        assert battle
        try:
            return battle.state() if self.is_under_way else initial_state(battle)
        except Refusal:
            return None

    @cached_property
    def sides(self) -> list[Faction]:
        """List the sides that a mission can be attempted for, with the likeliest first: the players'."""
        keys = {side.key for side in self.field.sides} if self.field else set()
        if self.siege and self.settlement:
            keys |= {self.siege.faction.key, self.settlement.faction.key}
        found = Faction.current(self.campaign).filter(key__in=keys)
        heroes = self.campaign.commander_set.filter(retired=False, player_character=True)
        played = set(heroes.values_list("faction", flat=True))
        return sorted(found, key=lambda side: (side.pk not in played, not side.keeps_books))

    @cached_property
    def armies(self) -> dict[str, str]:
        """Return the names, by key, of the armies that a stake can name."""
        if self.siege and self.settlement:
            there = (*self.front.besiegers(self.siege), *self.front.garrison(self.settlement))
            return {army.key: army.name for army in there}
        return {force.key: force.army.name for force in self.field.forces} if self.field else {}
