"""The actions that battles and kingdoms are waiting for from one member."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from armies.models import Siege
from battles.engine import participants
from battles.models import Battle
from battles.screen.screen import Screen
from campaigns.access import Seat
from kingdoms.access import KingdomView
from kingdoms.models import Kingdom
from kingdoms.turn.waiting import Waiting
from rulesets.core.text import Text, phrase


class PendingAction(NamedTuple):
    words: Text
    where: Text
    url: str
    deadline: datetime | None


def _of_kingdoms(seat: Seat) -> Iterator[PendingAction]:
    for record in Kingdom.of(seat.campaign):
        kingdom = KingdomView(seat, record)
        if record.phase and kingdom.may_plan:
            where = phrase("{kingdom} · turn {number}", kingdom=str(record), number=record.turn_number)
            if seat.is_gm:
                yield PendingAction(phrase("Play the turn"), where, record.url("turn"), None)
            elif Waiting(kingdom).is_own_die:
                yield PendingAction(phrase("Roll your dice"), where, record.url("turn"), None)
            elif record.phase == "edicts":
                yield PendingAction(phrase("Plan the edicts"), where, record.url("plan"), None)


def _of_the_war(seat: Seat) -> Iterator[PendingAction]:
    if not seat.campaign.war_rules.conquest:
        return
    fallen = seat.campaign.siege_set.filter(retired=False, stage=Siege.Stage.FALLEN)
    for siege in fallen.select_related("faction", "settlement"):
        if seat.is_on(siege.faction):
            where = phrase("{town} has fallen", town=siege.settlement.name)
            yield PendingAction(phrase("Choose its fate"), where, siege.get_absolute_url(), None)


def pending_actions(seat: Seat) -> Iterator[PendingAction]:
    yield from _of_the_war(seat)
    yield from _of_kingdoms(seat)
    for battle in participants.unsettled_battles(seat):
        if battle.status == Battle.Status.DRAFT or (seat.is_gm and not seat.fog.players):
            continue
        screen = Screen.latest(seat, battle.key, loaded=battle)
        if screen and (words := _for_gm(screen) if seat.is_gm else _for_player(screen)):
            where = phrase("{battle} · {turn}", battle=battle.name, turn=screen.title)
            yield PendingAction(words, where, battle.get_absolute_url(), screen.deadline)


def _for_player(screen: Screen) -> Text:
    if not screen.awaits_viewer:
        return ""
    return phrase("Roll your dice") if screen.asking else phrase("Give your orders")


def _for_gm(screen: Screen) -> Text:
    if screen.job or screen.awaited or not screen.players:
        return ""
    return phrase("Every player is ready.") if screen.expects_answers else phrase("Apply the aftermath")
