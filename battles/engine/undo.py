"""Going back to before the last thing that a person did. Orders and dice are kept."""

from armies.barracks.registry import fighter_models
from armies.models import Army
from battles.engine import auto_command, drafts, serialization, steps
from battles.models import Battle
from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.history import undo as campaign_undo
from campaigns.jobs import queue
from rulesets.core.text import Refusal, phrase


def undo(*, seat: Seat, battle: Battle, version: int) -> None:
    with chronicle.writing(seat.campaign):
        # A battle that is playing itself out has always moved on since its page was drawn.
        if (job := queue.outstanding(battle)) and job.task == steps.PLAY_ON:
            battle.refresh_from_db()
            version = battle.version
        chronicle.expect_version(battle, version)
        if battle.status == Battle.Status.DRAFT:
            raise Refusal(phrase("There is nothing to undo."))
        paused = battle.pause
        only_asked_for = (job and job.task in (steps.PLAY_OUT, steps.APPLY_AFTERMATH)) or (paused and not paused.job)
        queue.cancel(battle)
        if battle.status == Battle.Status.SETTLED:
            _undo_aftermath(seat, battle)
        elif not only_asked_for:
            _undo_amendment_or_steps(seat, battle)
        drafts.reopen(battle)
        battle.paused = None
        battle.rolls_rest_of = ""
        battle.notices = []
        battle.bump_version()
        auto_command.draft_orders_on_commit(battle)


def _undo_amendment_or_steps(seat: Seat, battle: Battle) -> None:
    battle.refresh_from_db(fields=["aftermath", "earlier_aftermaths"])
    if battle.aftermath and battle.earlier_aftermaths:
        battle.aftermath = battle.earlier_aftermaths.pop()
    else:
        _undo_steps(seat, battle)


def _undo_steps(seat: Seat, battle: Battle) -> None:
    first = battle.steps.filter(by_person=True).latest("number")
    undone = battle.steps.filter(number__gte=first.number)
    for turn, rolls in undone.values_list("turn", "rolls"):
        drafts.save_rolls(battle, turn, serialization.rolls(rolls))
    drafts.save_answers(battle, first.turn, first.answers)
    if first.entry:
        campaign_undo.undo(seat=seat, entry=first.entry)
    battle.drop_steps(number__gte=first.number)
    battle.aftermath = None
    battle.earlier_aftermaths = []
    battle.status = Battle.Status.FIGHTING if first.number else Battle.Status.DRAFT
    if first.number:
        battle.note_forces(battle.state())
    else:
        battle.catalogue = None
        battle.forces = {}


def _undo_aftermath(seat: Seat, battle: Battle) -> None:
    applied = battle.steps.latest("number")
    assert applied.entry
    # Applying it again would overwrite whatever has been done to its armies meanwhile.
    overwritten = [model._meta.label_lower for model in fighter_models() if model.is_changed_by_aftermath]
    campaign_undo.require_untouched(applied.entry, [Army._meta.label_lower, *overwritten])
    campaign_undo.undo(seat=seat, entry=applied.entry)
    battle.drop_steps(pk=applied.pk)
    battle.status = Battle.Status.OVER
