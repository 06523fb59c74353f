"""A captor's choices. Each also answers what a player had asked for that captive."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from armies.models import Army, Casualties
from campaigns.access import Seat
from campaigns.history import chronicle, records
from campaigns.history.recorder import Recorder
from campaigns.models import Faction, Revelation
from commanders import absences
from commanders.change_types import RANSOMED
from commanders.models import Commander
from kingdoms import change_types
from kingdoms.consequences import stir
from kingdoms.models import Demand
from rulesets.core.events import Event, Fact
from rulesets.core.visibility import OWN, PUBLIC, SecretTag

Held = Commander | Casualties


@contextmanager
def _deciding(
    seat: Seat, held: Held, version: int, change_type: chronicle.ChangeType, subject: object
) -> Iterator[Recorder]:
    with chronicle.change(seat, change_type, subject) as recorder:
        records.require_current_and_editable(held, version)
        demands = Demand.current(seat.campaign).filter(subject=held.key)
        # One who is only questioned stays captive, and their own side is not told.
        is_questioned = change_type == change_types.QUESTIONED
        for side in filter(None, (held.captor, None if is_questioned else held.faction)):
            recorder.mention(side)
        answered = demands.filter(action="question") if is_questioned else demands
        recorder.update_all([(each, {"retired": True}) for each in answered])
        yield recorder


def demand(*, seat: Seat, held: Held, action: str, terms: dict[str, Any]) -> None:
    """Keep a player's demand for the GM, in place of any earlier one for this captive."""
    with chronicle.writing(seat.campaign):
        withdraw(seat=seat, subject=held.key)
        Demand(
            campaign=seat.campaign, subject=held.key, action=action, terms=terms, author=str(seat.member)
        ).bump_version()


def withdraw(*, seat: Seat, subject: str) -> None:
    with chronicle.writing(seat.campaign):
        for each in Demand.current(seat.campaign).filter(subject=subject):
            each.retire()
            each.bump_version()


def ransom(*, seat: Seat, commander: Commander, version: int, price: int) -> None:
    with _deciding(seat, commander, version, RANSOMED, commander) as recorder, chronicle.joining(recorder):
        absences.release(seat=seat, commander=commander, version=version, ransom=price)


def release(*, seat: Seat, commander: Commander, version: int) -> None:
    with _deciding(seat, commander, version, change_types.RELEASED, commander) as recorder:
        commander.set_free()
        recorder.save(commander)


def exchange(*, seat: Seat, commander: Commander, version: int, other: Commander) -> None:
    with _deciding(seat, commander, version, change_types.EXCHANGED, f"{commander} ↔ {other}") as recorder:
        for each in (commander, other):
            each.set_free()
            recorder.save(each)


def execute(*, seat: Seat, commander: Commander, version: int) -> None:
    with _deciding(seat, commander, version, change_types.EXECUTED, commander) as recorder:
        captor = _captor_of(commander)
        commander.set_free()
        commander.status = Commander.Status.KILLED
        recorder.save(commander)
        stir(recorder, captor, infamy=seat.campaign.war_rules.execution_infamy)


def _captor_of(held: Held) -> Faction:
    if not held.captor:
        raise chronicle.Stale
    return held.captor


def question(*, seat: Seat, commander: Commander, version: int, army: Army, place: str) -> None:
    """Tell the captor's side all about an army, or if a `place` is given, where it is."""
    campaign = seat.campaign
    with _deciding(seat, commander, version, change_types.QUESTIONED, commander) as recorder:
        captor = _captor_of(commander)
        until = campaign.today.day + campaign.war_rules.tracking_days if place else None
        recorder.save(Revelation(campaign=campaign, side=captor.key, force=army.key, tracked_until=until))
        # A new version makes a second press stale.
        commander.bump_version()
        told = {"commander": commander.name, "army": army.name, "place": place}
        facts = {name: Fact(value, PUBLIC) for name, value in told.items()}
        recorder.record_events(
            [Event("told-of-place" if place else "told-of-army", SecretTag(captor.key, OWN), facts)], {}
        )


def free_prisoners(*, seat: Seat, held: Casualties, version: int, other: Casualties | None = None) -> None:
    """Send prisoners home: all of them, or in exchange for `other`, as many as can be traded one for one."""
    number = min(held.prisoners, other.prisoners) if other else held.prisoners
    with _deciding(seat, held, version, change_types.PRISONERS_FREED, number * (2 if other else 1)) as recorder:
        for each in filter(None, (held, other)):
            each.prisoners -= number
            each.captor = each.captor if each.prisoners else None
            recorder.save(each)
