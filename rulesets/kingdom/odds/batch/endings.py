"""How each battle of a batch ended, and the odds that they make."""

from copy import copy
from typing import NamedTuple, get_args

import numpy as np

from rulesets.core.odds import Fate, Odds
from rulesets.kingdom.battle.aftermath import commander_risk
from rulesets.kingdom.battle.state import Battle, Force, Status
from rulesets.kingdom.battle.steps.ending import end_last_stand
from rulesets.kingdom.catalogue.entries import Behavior
from rulesets.kingdom.odds.batch.memo import Ints, Mask
from rulesets.kingdom.odds.batch.rows import Rows

STATUSES: tuple[Status, ...] = get_args(Status)
NOBODY = -1


class Endings(NamedTuple):
    """The last three arrays are by army, less any broods, then by battle. The others are by battle."""

    sides: list[str]
    winner: Ints
    """The index of the winning side, or NOBODY."""
    rounds: Ints
    stalemate: Mask
    status: Ints
    """The index of each army's status in STATUSES."""
    hp: Ints
    commander_risk: Ints

    @property
    def hp_in_hand(self) -> Ints:
        hp: Ints = self.hp * (self.status != STATUSES.index("defeated"))
        return hp

    def tally(self, start: Battle) -> Odds:
        count = len(self.winner)
        fates = {
            force.key: Fate(
                {STATUSES[number]: times / count for number, times in enumerate(np.bincount(status).tolist()) if times},
                float(hp.mean()),
                force.hp_in_hand - float(in_hand.mean()),
                float(risk.mean()) / 100,
            )
            for force, status, hp, in_hand, risk in zip(
                start.forces, self.status, self.hp, self.hp_in_hand, self.commander_risk, strict=True
            )
        }
        return Odds(
            win={side: float(np.mean(self.winner == number)) for number, side in enumerate(self.sides)},
            nobody=float(np.mean(self.winner == NOBODY)),
            stalemate=float(self.stalemate.mean()),
            fates=fates,
            rounds=(np.bincount(self.rounds[~self.stalemate]) / count).tolist(),
            battles=count,
            simulator="batch",
        )


class Finished:
    """Gathers the rows as they end, so that the rest of the batch plays on without them."""

    def __init__(self, rows: Rows) -> None:
        self._rows = copy(rows)
        self._rows.keep(np.ones(len(rows), bool))
        self._rounds = np.zeros(len(rows), np.int64)

    def take(self, rows: Rows, over: Mask, played: int) -> None:
        [ended] = over.nonzero()
        if ended.size:
            numbers = rows.number[ended]
            self._rounds[numbers] = played
            self._rows.field[numbers] = rows.field[ended]
            self._rows.posture[:, numbers] = rows.posture[:, ended]
            self._rows.hp[:, numbers] = rows.hp[:, ended]
            rows.keep(~over)

    def endings(self, stalemates: Ints) -> Endings:
        """End every last stand, and see who holds the field. Nobody wins the rows numbered in `stalemates`."""
        rows = self._rows
        rows.change(end_last_stand, np.flatnonzero(rows.read(_is_doomed)))
        fighting = rows.fighting()
        winner = np.full(len(rows), NOBODY)
        for side, members in enumerate(rows.cache.members):
            winner[fighting[members].any(axis=0)] = side
        winner[stalemates] = NOBODY
        mustered = len(rows.hp) - len(rows.cache.reserves)
        by_army = (each[:mustered] for each in (rows.read(_status), rows.hp, _commander_risks(rows)))
        return Endings(rows.cache.sides, winner, self._rounds, ~rows.decided(), *by_army)


def _commander_risks(rows: Rows) -> Ints:
    beaten = np.flatnonzero(rows.read(_has_beaten_commander))
    mindless = np.zeros_like(rows.hurt)
    mindless.put(rows.doing(Behavior.MINDLESS), True)
    captors = rows.enemies(beaten)
    merciful = captors & ~mindless.take(rows.row(beaten), axis=1)
    risks = np.zeros_like(rows.hp)
    risks.put(beaten, rows.ask(commander_risk, beaten, given=list(np.any([captors, merciful], axis=1))))
    return risks


def _is_doomed(force: Force) -> bool:
    return bool(force.doom)


def _status(force: Force) -> int:
    return STATUSES.index(force.status)


def _has_beaten_commander(force: Force) -> bool:
    return force.status == "defeated" and bool(force.army.commander)
