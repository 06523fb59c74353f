"""A commander's comings and goings: absence, ransom and rescue."""

from campaigns.access import Seat
from campaigns.history import chronicle, records
from commanders.change_types import LEFT, RANSOMED, RESCUED, RETURNED
from commanders.models import Commander
from rulesets.core.text import Refusal, phrase


def leave(*, seat: Seat, commander: Commander, version: int, days: int | None, reason: str = "") -> None:
    """Record that a commander is away for some days, or until further notice if `days` is None."""
    with chronicle.change(seat, LEFT, commander, reason=reason) as recorder:
        records.require_current_and_editable(commander, version)
        commander.back_on = seat.campaign.today.day + days if days else None
        recorder.save(commander)
        if commander.leads:
            recorder.mention(commander.leads)


def come_back(*, seat: Seat, commander: Commander, version: int) -> None:
    with chronicle.change(seat, RETURNED, commander) as recorder:
        records.require_current_and_editable(commander, version)
        commander.back_on = 0
        recorder.save(commander)


def release(*, seat: Seat, commander: Commander, version: int, ransom: int | None, reason: str = "") -> None:
    """Free a captive commander, for a ransom, or by a rescue if `ransom` is None."""
    with chronicle.change(seat, RESCUED if ransom is None else RANSOMED, commander, reason=reason) as recorder:
        records.require_current_and_editable(commander, version)
        if commander.status != Commander.Status.CAPTURED:
            raise Refusal(phrase("{name} is not a captive.", name=commander.name))
        if ransom:
            recorder.pay(commander.faction, ransom, "ransom", commander.name, "ransom")
            if commander.captor:
                recorder.pay(commander.captor, -ransom, "ransom", commander.name)
        commander.set_free()
        recorder.save(commander)
