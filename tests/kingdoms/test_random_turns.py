"""Random turns through the services: the ledger always adds up, and undo restores every stored value."""

from contextlib import suppress
from random import Random

import pytest

from campaigns.history.recorder import values_of
from campaigns.history.undo import undo
from campaigns.models import ChronicleEntry, new_key
from kingdoms import storage
from kingdoms.access import KingdomView
from kingdoms.plan import services as plan
from kingdoms.plan.orders import BuyResource
from kingdoms.turn import services as turn
from kingdoms.turn.waiting import Waiting
from rulesets.core.text import Refusal
from rulesets.kingdom_building.orders import kinds
from rulesets.kingdom_building.tables import ROLES
from rulesets.kingdom_building.turn import open_turn

STORED = ("kingdom", "faction", "settlement", "commander", "army", "map", "store")


def stored(campaign):
    rows = (row for name in STORED for row in getattr(campaign, f"{name}_set").filter(retired=False))
    return {(type(row), row.key): values_of(row) for row in rows}


def random_order(random, crown):
    kingdom = crown.state
    pick = random.choice
    place = pick(kingdom.hexes).name
    town = pick(kingdom.towns)
    return pick(
        [
            kinds.Claim(place),
            kinds.Abandon(place),
            kinds.Improve(place, pick(list(kingdom.catalogue.improvements))),
            kinds.Found(place, f"Town {random.random()}", new_key()),
            kinds.Build(town.key, pick(list(kingdom.catalogue.buildings)), kinds.Site(lot=random.randrange(36))),
            kinds.Demolish(town.key, random.randint(1, 20)),
            kinds.Appoint(pick(kingdom.leaders).key, pick(list(ROLES))),
            kinds.Withdraw(1),
            BuyResource(crown.army("Guard").key, pick(["ranged-weapons", "improved-weapons"])),
        ]
    )


def press(random, crown):
    kingdom = KingdomView(crown.seat, crown.record)
    waiting = Waiting(kingdom)
    move = turn.Move(
        str(waiting.draft),
        answer=random.choice(list(waiting.question.choices)) if waiting.question else "",
        event=random.choice(list(kingdom.state.catalogue.events)),
        enforce=random.random() < 0.5,
        plan=kingdom.basket.digest,
    )
    turn.play(seat=crown.seat, kingdom=kingdom.key, move=move)


@pytest.mark.parametrize("seed", range(3))
def test_the_ledger_adds_up_and_undo_restores_exactly(crown, seed):
    random = Random(seed)
    seat, key = crown.seat, crown.record.key
    entries = ChronicleEntry.current(crown.campaign)
    before = {entries.count(): stored(crown.campaign)}
    for _press in range(22):
        if not crown.record.phase:
            with storage.editing(seat, key) as (_record, play):
                open_turn(play.kingdom)
        else:
            with suppress(Refusal):
                plan.propose(seat=seat, kingdom=key, order=random_order(random, crown), key=new_key())
                if random.random() < 0.6:
                    plan.overrule(seat=seat, faction=crown.record.faction, key=crown.plan[-1].key)
            # An event that cannot apply is refused, and another is chosen.
            with suppress(Refusal):
                press(random, crown)
        crown.check_books()
        before[entries.count()] = stored(crown.campaign)

    assert len(before) > 10
    while entries.count() > min(before):
        undo(seat=seat, entry=entries.first())
        assert stored(crown.campaign) == before[entries.count()]
        crown.check_books()
