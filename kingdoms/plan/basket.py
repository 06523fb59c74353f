"""A plan, tried out: what each order costs, which must wait, and the kingdom that it would leave."""

from collections.abc import Iterator
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from campaigns.access import Seat
from campaigns.models import Faction, Settlement
from kingdoms.models import Kingdom, Proposal
from kingdoms.plan import armies
from kingdoms.plan.orders import ArmyOrder, PlannedOrder, RaiseArmy
from rulesets.core.text import Refusal, Text, phrase
from rulesets.kingdom_building import comparing, state
from rulesets.kingdom_building.orders import kinds, limits
from rulesets.kingdom_building.orders.wording import order_words
from rulesets.kingdom_building.play import Overrulable, Play
from rulesets.kingdom_building.tables import UNLIMITED
from rulesets.kingdom_building.turn import try_order


class Trial(NamedTuple):
    """One order, tried on the kingdom as the orders before it leave it."""

    order: PlannedOrder
    words: Text
    cost: int = 0
    weekly: int = 0
    refusal: Refusal | None = None
    needs_gm: bool = False
    """For an order about an army, whether waiting for money or for another turn would not be enough."""
    manpower: int = 0

    @property
    def muster(self) -> kinds.Muster:
        """Return the kingdom's part in an order about an army."""
        return kinds.Muster(self.cost, isinstance(self.order, RaiseArmy), self.weekly, self.manpower)

    @property
    def is_overrulable(self) -> bool:
        return isinstance(self.refusal, Overrulable)

    @property
    def is_impossible(self) -> bool:
        return bool(self.refusal) and not self.is_overrulable


class Preview(NamedTuple):
    trial: Trial
    changes: list[comparing.Change]


class Limit(NamedTuple):
    name: Text
    used: int
    most: int | None


def try_own_order(play: Play, faction: Faction, order: kinds.Order, *, overruled: bool) -> Refusal | None:
    """Try one of the kingdom's own orders. Its rules do not know the names of other sides' settlements."""
    if (
        isinstance(order, kinds.Found)
        and Settlement.current(faction.campaign).filter(name__natural=order.name).exists()
    ):
        return Refusal(phrase("The name “{name}” is already taken.", name=order.name))
    if (town := getattr(order, "town", None)) is not None and all(each.key != town for each in play.kingdom.towns):
        return Refusal(phrase("Its settlement is no longer in the kingdom, or in the plan."))
    return try_order(play, order, overruled=overruled)


def rehearse(play: Play, faction: Faction, order: PlannedOrder, *, overruled: bool = False) -> Trial:
    """Try an order in a rehearsal, which it changes only if it is allowed."""
    treasury = play.kingdom.treasury
    if not isinstance(order, ArmyOrder):
        words = order_words(play.kingdom, order)
        refusal = try_own_order(play, faction, order, overruled=overruled)
        return Trial(order, words, treasury - play.kingdom.treasury, refusal=refusal)
    try:
        quote = armies.quote(faction, order)
    except Refusal as error:
        return Trial(order, phrase("An order about an army"), refusal=error, needs_gm=True)
    trial = Trial(order, quote.words, quote.cost, quote.weekly, manpower=quote.manpower)
    if quote.warnings and not overruled:
        return trial._replace(refusal=Overrulable(quote.warnings[0]), needs_gm=True)
    return trial._replace(refusal=muster(play, trial, overruled=overruled))


def muster(play: Play, trial: Trial, *, overruled: bool) -> Refusal | None:
    """Count an order about an army against the kingdom's limits. A free one is none of the kingdom's business."""
    return try_order(play, trial.muster, overruled=overruled) if trial.cost or trial.muster.is_new else None


def rehearsal(kingdom: state.Kingdom) -> Play:
    """Begin a rehearsal of the coming Edict phase, which is next turn's if this turn's is over."""
    kingdom = kingdom.fork()
    if kingdom.turn.phase not in ("upkeep", "edicts"):
        kingdom.turn = state.Turn(kingdom.turn.number + 1, "upkeep")
    if kingdom.turn.phase == "upkeep":
        size = sum(place.status == "claimed" for place in kingdom.hexes)
        kingdom.turn = state.Turn(kingdom.turn.number, "edicts", edict_size=size)
    return Play(kingdom, is_rehearsal=True, unwatched=True)


class Basket:
    """The plan as one seat sees it. `kingdom` has been filtered for that seat."""

    def __init__(self, seat: Seat, record: Kingdom, kingdom: state.Kingdom) -> None:
        self.seat = seat
        self.faction = record.faction
        self.before = kingdom
        play = rehearsal(kingdom)
        self.items = [
            (each, self._hiding(rehearse(play, self.faction, each.order, overruled=each.overruled)))
            for each in Proposal.current(seat.campaign).filter(faction=self.faction)
        ]
        self.after = play.kingdom

    def _hiding(self, trial: Trial) -> Trial:
        if self.seat.is_gm or not isinstance(trial.order, ArmyOrder) or armies.is_known(self.seat, trial.order):
            return trial
        return trial._replace(words=phrase("An order about an army"), refusal=trial.refusal and Refusal(""))

    @property
    def digest(self) -> str:
        """Identify the plan as it stands, so that nobody approves an order that they have not seen."""
        return sha256(repr([(each.key, each.version) for each, _trial in self.items]).encode()).hexdigest()[:12]

    @property
    def ready(self) -> list[tuple[Proposal, Trial]]:
        return [(each, trial) for each, trial in self.items if not trial.refusal]

    @property
    def cost(self) -> int:
        return self.before.treasury - self.after.treasury

    @property
    def weekly(self) -> int:
        return sum(trial.weekly for _each, trial in self.ready)

    @cached_property
    def changes(self) -> list[comparing.Change]:
        return comparing.changes(self.before, self.after) if self.items else []

    @property
    def limits(self) -> Iterator[Limit]:
        allowed = limits.allowed(self.after)
        for name, words in limits.LIMIT_NAMES.items():
            yield Limit(words, self.after.turn.used.get(name, 0), None if allowed[name] == UNLIMITED else allowed[name])

    def preview(self, order: PlannedOrder, *, is_setup: bool = False) -> Preview:
        """Try one more order. Its cost and effect are given even if the rules would make it wait."""
        start = self.before if is_setup else self.after
        play = Play(start.fork(), is_rehearsal=True, is_setup=is_setup, unwatched=True)
        trial = rehearse(play, self.faction, order)
        if trial.is_overrulable:
            trial = rehearse(play, self.faction, order, overruled=True)._replace(refusal=trial.refusal)
        return Preview(trial, comparing.changes(start, play.kingdom))
