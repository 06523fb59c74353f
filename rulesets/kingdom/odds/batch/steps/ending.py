"""The end of a round."""

import numpy as np

from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.battle.steps import ending as engine
from rulesets.kingdom.battle.steps.play import Play
from rulesets.kingdom.odds.batch.cache import Cache
from rulesets.kingdom.odds.batch.rows import Rows


def end_round(rows: Rows) -> None:
    rows.change(_end_round_for, np.arange(rows.posture.size))
    rows.field = rows.ask(_next_field, np.arange(len(rows)), rows.cache)
    rows.hurt.fill(False)
    rows.attacks.fill(False)


def _end_round_for(play: Play, force: Force) -> None:
    engine.end_round_for(play, force)
    # A posture counts its rounds from the battle's, so this brings all that it awaits a round nearer.
    engine.begin_next_round(play.battle)


def _next_field(battle: Battle, force: Force, cache: Cache) -> int:
    engine.begin_next_round(battle)
    return cache.field_of(battle)
