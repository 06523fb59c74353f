"""Checks of a restored backup.

It is anybody's file, so its JSON columns are read once here, and cannot break a page later.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from celery import current_app
from django.db import DatabaseError
from django.utils.module_loading import autodiscover_modules

from armies.models import Army
from battles.engine import log, serialization
from battles.games.registry import game_of
from battles.models import Battle
from campaigns import fog
from campaigns.access import Seat
from campaigns.files import pictures
from campaigns.history import chronicle
from campaigns.history.recorder import UNRECORDED
from campaigns.i18n import translate
from campaigns.models import Campaign, ChronicleEntry, LedgerLine, Passage, Portrait, Versioned
from kingdoms import treasury
from kingdoms.models import Kingdom, TurnDraft
from rulesets.core.dice import Roll
from rulesets.core.events import Event
from rulesets.core.text import Refusal, phrase
from rulesets.core.visibility import GM
from theater.backup import contents
from theater.backup.writing import ROWS_AT_A_TIME
from theater.chronicle.formatting import EntryFormatter
from theater.models import Picture


@contextmanager
def reporting_damage(place: object) -> Iterator[None]:
    """Turn any error but the database's into a Refusal that says where the backup is damaged."""
    try:
        yield
    except DatabaseError:
        raise
    except Exception as error:
        fault = translate(error.reason) if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"
        raise Refusal(phrase("This backup is damaged: {fault}", fault=f"{place}: {fault}"[:300])) from None


def check(campaign: Campaign) -> None:
    with reporting_damage(campaign):
        assert campaign.house_rules
        _check_lists(campaign)
        assert campaign.fog_preset in fog.PRESETS
        for kind in (Picture, Portrait):
            for content in kind.objects.filter(campaign=campaign).values_list("content", flat=True).iterator(1):
                pictures.check(content)
    for model in contents.backed_up():
        if issubclass(model, Versioned) and model.check_rules is not Versioned.check_rules:
            for record in contents.rows_of(model, campaign).filter(retired=False).iterator(ROWS_AT_A_TIME):
                with reporting_damage(record.key):
                    record.check_rules()
    for battle in Battle.within(campaign).iterator(ROWS_AT_A_TIME):
        with reporting_damage(battle):
            _check_battle(battle)
    formatter = EntryFormatter(Seat(campaign))
    for entry in ChronicleEntry.within(campaign).iterator(ROWS_AT_A_TIME):
        with reporting_damage(entry.key):
            translate(tuple(formatter.format_all([entry])[0].story))
            if any(name in UNRECORDED for changed in entry.changes for name in changed["fields"]):
                raise ValueError("changes")


def _check_lists(campaign: Campaign) -> None:
    autodiscover_modules("tasks")
    for job in campaign.job_set.all():
        assert current_app.tasks[job.task]
        assert chronicle.model_of(job.subject_model).within(campaign).get(key=job.subject_key)
    assert all(all(advance.pause_reasons) for advance in campaign.advance_set.all())
    for names in (*campaign.membership_set.values_list("charges"), *campaign.disclosure_set.values_list("figures")):
        msgspec.convert(names, tuple[list[str]])
    msgspec.convert(list(campaign.settlement_set.values_list("buildings", flat=True)), list[dict[str, int]])
    passages = Passage.objects.filter(entry__campaign=campaign).values_list("events", "names")
    for events, names in passages.iterator(ROWS_AT_A_TIME):
        msgspec.convert((events, names), tuple[list[Event], dict[str, str]])
    drafts = TurnDraft.objects.filter(kingdom__campaign=campaign).values_list("rolls", "answers")
    msgspec.convert(list(drafts), list[tuple[list[Roll], dict[str, str]]])
    built = {each.faction.key for each in Kingdom.current(campaign) if each.key == each.faction.key}
    assert built == set(campaign.faction_set.filter(is_built=True, retired=False).values_list("key", flat=True))
    lines = LedgerLine.objects.filter(entry__campaign=campaign)
    for purpose in lines.values_list("purpose", flat=True).order_by().distinct():
        assert treasury.PURPOSES[purpose]
    for faction in campaign.faction_set.filter(retired=False):
        if sum(treasury.ledger(faction).values_list("amount", flat=True)) != faction.treasury:
            raise Refusal(phrase("The ledger of {name} does not add up to its treasury.", name=faction.name))
    assert all(army.hp_max for army in Army.within(campaign).select_related("unit_type", "commander"))


def _check_battle(battle: Battle) -> None:
    game_of(battle).check(battle)
    msgspec.convert(
        (battle.forces, battle.asks, battle.commanded), tuple[dict[str, str], dict[str, list[str]], list[str]]
    )
    for answers, rolls in battle.drafts.values_list("answers", "rolls"):
        msgspec.convert(answers, dict[str, str])
        serialization.rolls(rolls)
    if battle.status != Battle.Status.DRAFT:
        state = battle.state()
        assert battle.pause or battle.rules.view(state, GM)
        for step in battle.steps.iterator(ROWS_AT_A_TIME):
            battle.state_after(step)
            serialization.rolls(step.rolls)
        log.sections(battle, state, log.turns(battle, GM), GM)
