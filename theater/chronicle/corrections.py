"""Mending an old mistake with a new entry, dated today, when too much has happened since to undo it."""

from collections.abc import Sequence
from typing import NamedTuple

from armies.models import Army
from armies.morale import save_or_disband
from armies.raising.services import free_name
from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.history.recorder import Recorder
from campaigns.i18n import translate_lazily
from campaigns.models import ChronicleEntry, Faction, Penalty
from campaigns.names import numbered
from commanders.models import Commander
from rulesets.kingdom.campaign.day import deserts
from theater.change_types import CORRECTED


class Restorable(NamedTuple):
    """The armies and commanders that an entry took away and that are still gone, and its penalties that still hold."""

    armies: list[Army]
    commanders: list[Commander]
    penalties: list[Penalty]


def losses(entry: ChronicleEntry) -> Restorable:
    """Return what a correction to this entry could restore."""

    def lost(model: str) -> list[str]:
        return [
            key
            for key, fields in entry.changes_to(model).items()
            if "status" in fields or fields.get("retired") == [False, True]
        ]

    armies = Army.within(entry.campaign).filter(key__in=lost("armies.army"), faction__retired=False)
    commanders = Commander.within(entry.campaign).filter(key__in=lost("commanders.commander"), faction__retired=False)
    return Restorable(
        [army for army in armies if army.retired or army.is_lost],
        [each for each in commanders if each.retired or each.status != Commander.Status.FREE],
        list(Penalty.current(entry.campaign).filter(key__in=entry.changes_to("campaigns.penalty"))),
    )


def correct(
    *,
    seat: Seat,
    entry: ChronicleEntry,
    version: int,
    reason: str,
    restored: Restorable,
    money: Sequence[tuple[Faction, int]] = (),
    mended: tuple[Army, int, int] | None = None,
) -> None:
    """Record a correction to an entry. `mended` is a standing army, with what is added to its hp and its Morale."""
    with chronicle.change(
        seat, CORRECTED, translate_lazily(chronicle.headline(entry)), reason=reason, always=True
    ) as recorder:
        chronicle.expect_version(entry, version)
        entry.bump_version()
        recorder.entry.corrects = entry
        for commander in restored.commanders:
            _bring_back_commander(recorder, commander)
        for army in restored.armies:
            _bring_back_army(recorder, army, entry.changes_to("armies.army")[army.key])
        for penalty in restored.penalties:
            penalty.retire()
            recorder.save(penalty)
        for faction, amount in money:
            faction.treasury += amount
            recorder.save(faction, "correction")
        if mended:
            army, hp, morale = mended
            army.require_editable()
            army.hp += hp
            army.morale += morale
            save_or_disband(recorder, army)


def _bring_back_commander(recorder: Recorder, commander: Commander) -> None:
    if commander.retired:
        commander.name = numbered(commander.name, Commander.current(commander.campaign).values_list("name", flat=True))
    if commander.status == Commander.Status.CAPTURED:
        commander.times_captured = max(0, commander.times_captured - 1)
    commander.retired = False
    commander.set_free()
    recorder.save(commander)


def _bring_back_army(recorder: Recorder, army: Army, fields: dict[str, list[object]]) -> None:
    """Restore an army as it was before the entry, with its commander if free, and enough Morale not to desert."""
    for name in ("hp", "morale", "arrears", "payments_missed"):
        if name in fields:
            setattr(army, name, fields[name][0])
    army.name = free_name(army.faction, army.name)
    army.retired = False
    army.status = Army.Status.READY
    army.hp = max(1, min(army.hp, army.hp_max))
    army.days_unled = 0
    free = Commander.current(army.campaign).filter(status=Commander.Status.FREE, army=None)
    army.commander = free.filter(key=fields.get("commander", [""])[0] or "").first()
    army.payments_missed = min(army.payments_missed, 1)
    while deserts(army.present_morale):
        army.morale += 1
    recorder.save(army)
