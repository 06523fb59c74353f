from collections.abc import Iterable
from datetime import timedelta
from functools import cached_property, partial
from typing import Any, NamedTuple
from uuid import UUID, uuid4

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from battles.engine.snapshot import Snapshot
from campaigns.cache import LruCache
from campaigns.models import Campaign, ChronicleEntry, Record
from rulesets.core.dice import Die, Roll
from rulesets.core.events import Event
from rulesets.core.interface import Ruleset
from rulesets.core.text import Refusal, phrase
from rulesets.core.visibility import SecretTag, Viewer
from rulesets.registry import RULESETS


class Pause(msgspec.Struct):
    """A step that stopped to ask for dice."""

    turn: str
    dice: tuple[Die, ...]
    so_far: tuple[Event, ...]
    command: Any = None
    """The frozen orders, if a person set the step off."""
    job: str = ""
    """The task that asked for the dice, if a job set the step off. The answer starts that task again."""

    def missing(self, known: Iterable[Roll]) -> list[Die]:
        given = {(roll.die.name, roll.die.dice) for roll in known}
        return [die for die in self.dice if (die.name, die.dice) not in given]


class StepRef(NamedTuple):
    """A reference to a step, without its state or its events."""

    pk: int
    stamp: UUID
    number: int
    turn: str


_snapshots: LruCache[Snapshot] = LruCache(64)
_catalogues: LruCache[dict[str, Any]] = LruCache(64)


def has_seen_force(origins: dict[str, str], viewer: Viewer) -> bool:
    """Say whether a viewer of the campaign sees one of a battle's `forces`."""
    return any(viewer.sees(SecretTag(origin)) for origin in origins.values())


class BattleManager(models.Manager["Battle"]):
    def get_queryset(self) -> "models.QuerySet[Battle]":
        """Defer the catalogue, which is most of a row and is needed only when a step is first read."""
        return super().get_queryset().defer("catalogue")


class Battle(Record):
    class Status(models.TextChoices):
        DRAFT = "draft", _("Prepared")
        FIGHTING = "fighting", _("Under way")
        OVER = "over", _("Awaiting its aftermath")
        SETTLED = "settled", _("Finished")

    class Shown(models.IntegerChoices):
        NOTHING = 0, _("no odds")
        ODDS = 1, _("the odds")
        ADVICE = 2, _("the odds, and advice for their own armies")

    name = models.CharField(_("name"), max_length=80)
    ruleset = models.CharField(max_length=20, default="kingdom", editable=False)
    parent = models.ForeignKey("self", models.SET_NULL, null=True, editable=False, related_name="heroes_fights")
    """The kingdom battle in which this is the heroes' own fight."""
    heroes = models.CharField(max_length=80, blank=True, editable=False)
    """The key of the heroes' side, in a battle that has a parent."""
    mission_key = models.SlugField(max_length=80, blank=True, editable=False)
    """The key of the mission that this fight is played to settle."""
    met_at = models.CharField(_("hex"), max_length=8, blank=True, editable=False)
    """The label of the hex, if the battle was prepared from a meeting on the map."""
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.DRAFT, editable=False)
    setup = models.JSONField(_("setup"), default=dict, blank=True)
    notes = models.TextField(_("notes"), blank=True, max_length=10_000)
    catalogue = models.JSONField(null=True, editable=False)
    """The copy of the catalogue made at the start. It is the same for every step, so it is stored once."""
    asks = models.JSONField(default=dict, editable=False)
    """The purposes for which the app stops to ask for a die, by force; `*` stands for every force."""
    rolls_rest_of = models.CharField(max_length=40, blank=True, editable=False)
    """The turn for the rest of which the app has been told to roll the dice without asking."""
    paused = models.JSONField(null=True, editable=False)
    aftermath = models.JSONField(null=True, editable=False)
    earlier_aftermaths = models.JSONField(default=list, editable=False)
    """The aftermath as it was before each of the GM's amendments, oldest first, for undo."""
    notices = models.JSONField(default=list, editable=False)
    """Events from outside the rules, such as a deadline, that the next step's log will begin with."""
    forces = models.JSONField(default=dict, editable=False)
    """The origin of each force on the field, by its key, so that a list of battles need not open their states."""
    odds_shown = models.PositiveSmallIntegerField(choices=Shown, default=Shown.NOTHING, editable=False)
    """How much the battle's players see of the odds."""
    commanded = models.JSONField(default=list, editable=False)
    """The forces to which the app gives orders."""
    moved_at = models.DateTimeField(default=timezone.now, editable=False)
    deadline = models.DateTimeField(null=True, editable=False, db_index=True)
    """The time at which the round goes on without the players who have not answered."""

    objects = BattleManager()

    class Meta(Record.Meta):
        verbose_name = _("battle")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("battle", args=[self.campaign.key, self.key])

    @classmethod
    def listed(cls, campaign: Campaign) -> "models.QuerySet[Battle]":
        """Return the campaign's battles for a list, without their bulky columns."""
        return campaign.battle_set.filter(retired=False).defer(
            "paused", "aftermath", "earlier_aftermaths", "setup", "notes"
        )

    @property
    def game(self) -> str:
        return self.ruleset

    @property
    def rules(self) -> Ruleset[Any, Any]:
        return RULESETS[self.ruleset]

    @property
    def pause(self) -> Pause | None:
        return msgspec.convert(self.paused, Pause | None)

    def bump_version(self) -> None:
        self.moved_at = timezone.now()
        self.restart_clock()
        super().bump_version()

    def restart_clock(self) -> None:
        """Set the deadline from now, or clear it if the battle is not under way or there is no time limit."""
        hours = self.campaign.hours_to_answer if self.status == self.Status.FIGHTING else None
        self.deadline = timezone.now() + timedelta(hours=hours) if hours else None

    def note_forces(self, state: Any) -> None:
        self.forces = {key: force.origin for key, force in self.rules.allegiances(state).items()}

    def is_seen_by(self, viewer: Viewer) -> bool:
        """Say whether the viewer may see the battle. A player may, once it has begun with a force that they see."""
        return viewer.gm or has_seen_force(self.forces, viewer)

    def require_editable(self) -> None:
        if self.status != self.Status.DRAFT:
            raise Refusal(phrase("{name} has begun. Undo it back to its setup first.", name=self.name))

    def state(self) -> Any:
        """Return the ruleset's state after the last step. It is shared between requests: never change it."""
        return self.snapshot().state

    @cached_property
    def step_refs(self) -> list[StepRef]:
        """List the steps, read once. They change only with the version, so the list is as fresh as the battle."""
        return list(map(StepRef._make, self.steps.values_list(*StepRef._fields)))

    def forget_step_refs(self) -> None:
        vars(self).pop("step_refs", None)

    def refresh_from_db(self, using: Any = None, fields: Any = None, from_queryset: Any = None) -> None:
        if fields is None:
            self.forget_step_refs()
        super().refresh_from_db(using, fields, from_queryset)

    def drop_steps(self, **which: Any) -> None:
        self.steps.filter(**which).delete()
        self.forget_step_refs()

    def snapshot(self) -> Snapshot:
        """Return the cached snapshot of the last step, or raise Step.DoesNotExist if there is no step."""
        while self.step_refs:
            try:
                return _snapshots.get(self.step_refs[-1], partial(self._snapshot_after, self.step_refs[-1]))
            except Step.DoesNotExist:
                # An undo took the step away between the two queries.
                self.forget_step_refs()
        raise Step.DoesNotExist

    def _snapshot_after(self, last: StepRef) -> Snapshot:
        step = self.steps.only("battle", "format", "state").get(pk=last.pk, stamp=last.stamp)
        return Snapshot(self.rules, self.state_after(step))

    def state_after(self, step: "Step") -> Any:
        """Decode a step's state. A state of an older format is converted as it is read, and stays stored as it was."""
        stored = step.state
        if step.format != self.rules.state_format:
            stored = self.rules.upgraded(stored | self._stored_catalogue, step.format)
        shared = _catalogues.get(self.step_refs[0], self._decode_catalogue)
        return msgspec.convert(stored | shared, self.rules.state_type)

    @property
    def _stored_catalogue(self) -> dict[str, Any]:
        return {} if self.catalogue is None else {"catalogue": self.catalogue}

    def _decode_catalogue(self) -> dict[str, Any]:
        """Decode the catalogue with the first step, in whose format it was stored."""
        if self.catalogue is None:
            return {}
        first = self.steps.only("battle", "format", "state").get(pk=self.step_refs[0].pk)
        start = self.rules.upgraded(first.state | self._stored_catalogue, first.format)
        return {"catalogue": msgspec.convert(start, self.rules.state_type).catalogue}


class Step(models.Model):
    """What one command did, and the whole state after it. Step 0 is the start."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="steps")
    number = models.PositiveIntegerField()
    stamp = models.UUIDField(default=uuid4, editable=False)
    """A value by which the cache of snapshots tells this step from another that got its id after a rollback."""
    turn = models.CharField(max_length=40)
    title = models.JSONField()
    command = models.JSONField(null=True)
    answers = models.JSONField(default=dict)
    """The drafted orders that the step consumed, which undo gives back."""
    format = models.PositiveIntegerField()
    state = models.JSONField()
    events = models.JSONField(default=list)
    rolls = models.JSONField(default=list)
    by_person = models.BooleanField()
    """Whether a person set the step off. Undo goes back to before the last such step."""
    entry = models.ForeignKey(ChronicleEntry, models.SET_NULL, null=True, related_name="+")
    """The step's entry in the chronicle: the armies that it engaged, or the aftermath that it applied."""

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["battle", "number"], name="one_step_a_number")]

    def __str__(self) -> str:
        return f"{self.battle}, step {self.number}"


class Draft(models.Model):
    """One force's orders and known dice for one turn. Changing it leaves the battle's version alone."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="drafts")
    turn = models.CharField(max_length=40)
    force = models.CharField(max_length=100)
    answers = models.JSONField(default=dict)
    rolls = models.JSONField(default=list)
    ready = models.BooleanField(default=False)
    """Whether the force's player has sent these orders."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["battle", "turn", "force"], name="one_draft")]

    def __str__(self) -> str:
        return f"{self.battle}, {self.turn}, {self.force}"


class OddsJob(models.Model):
    """A question about odds, and its answer so far. It is only a cache: nothing is lost with it."""

    class State(models.TextChoices):
        WORKING = "working"
        DONE = "done"
        FAILED = "failed"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=12, default="battle")
    """What the question is about: a key of `battles.odds.jobs.SOLVERS`."""
    digest = models.CharField(max_length=64)
    question = models.BinaryField()
    results = models.BinaryField()
    state = models.CharField(max_length=10, choices=State, default=State.WORKING)
    batches = models.PositiveIntegerField(default=0)
    battle = models.ForeignKey(Battle, models.CASCADE, null=True, related_name="+")
    battle_version = models.PositiveIntegerField(default=0)
    wanted_until = models.DateTimeField(db_index=True)
    served_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        db_table = "battles_study"
        constraints = [models.UniqueConstraint(fields=["campaign", "digest"], name="one_study_a_question")]

    def __str__(self) -> str:
        return self.digest
