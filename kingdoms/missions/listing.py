"""Missions as their pages list them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Q

from battles.games.interface import Game
from battles.games.registry import games_of
from battles.models import Battle
from campaigns.access import Seat
from campaigns.models import ChronicleEntry
from campaigns.models.campaign import MASS_COMBAT
from kingdoms.change_types import MISSION_SETTLED
from kingdoms.missions.scene import Scene
from kingdoms.models import Mission
from rulesets.core.text import Text
from rulesets.kingdom.glossary import Glossary
from rulesets.kingdom.war.missions import stake_words


@dataclass(frozen=True)
class MissionRow:
    mission: Mission
    if_won: tuple[Text, ...]
    if_lost: tuple[Text, ...]
    fight: Battle | None
    """The skirmish or the knights' battle that is played for it."""
    entry: ChronicleEntry | None
    """The entry that settled it, if the chronicle can undo that."""

    @property
    def fights_result(self) -> str:
        return result_of(self.fight, self.mission) if self.fight else ""


def result_of(fight: Battle, mission: Mission) -> str:
    """Say whether a fight has "won" or "lost" its mission, or return "" until it is over."""
    outcome = fight.status != Battle.Status.DRAFT and fight.rules.outcome(fight.state())
    if not outcome:
        return ""
    return Mission.Result.WON if outcome.winner == mission.faction.key else Mission.Result.LOST


class MissionList:
    """A scene's missions, for the GM."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.key = scene.record.key

    @cached_property
    def rows(self) -> list[MissionRow]:
        campaign = self.scene.campaign
        if not (missions := list(self.scene.missions)):
            return []
        words = Mission.glossary(campaign)
        played = campaign.battle_set.filter(retired=False, mission_key__in=[each.key for each in missions])
        fights = {fight.mission_key: fight for fight in played.order_by("pk")}
        return [
            MissionRow(
                each,
                _words(each, words, won=True),
                _words(each, words, won=False),
                fights.get(each.key),
                self._entry(each),
            )
            for each in missions
        ]

    def _entry(self, mission: Mission) -> ChronicleEntry | None:
        if not mission.result or self.scene.is_under_way or (self.scene.siege and mission.battle_id):
            return None
        settled = Q(deed=MISSION_SETTLED.slug, mentions__contains=f" {mission.key} ")
        return ChronicleEntry.current(self.scene.campaign).filter(settled).first()

    @property
    def games(self) -> list[Game]:
        """List the campaign's games in which a mission can be played."""
        return [game for game in games_of(self.scene.campaign).values() if game.is_heroic]


def _words(mission: Mission, words: Glossary, *, won: bool) -> tuple[Text, ...]:
    return tuple(stake_words(stake, words) for stake in mission.stakes(won=won))


def for_battle(seat: Seat, battle: Battle) -> dict[str, Any]:
    """Return what missions add to the GM's page for a battle: its own, or the one that it is played for."""
    if not (seat.is_gm and seat.campaign.war_rules.missions):
        return {}
    if battle.ruleset == MASS_COMBAT:
        return {"missions": MissionList(Scene(seat.campaign, battle=battle))}
    if not battle.mission_key:
        return {"played_for": None}
    return {"played_for": seat.campaign.mission_set.filter(retired=False, key=battle.mission_key).first()}
