"""A GM who does things at random, and then takes them all back."""

from random import Random

import pytest

from armies.action_menu import ARMY_ACTIONS
from armies.models import Army, Store
from campaigns.history.recorder import values_of
from campaigns.models import Campaign, ChronicleEntry, Faction
from commanders.actions import ACTIONS as COMMANDER_ACTIONS
from commanders.models import Commander
from rulesets.core import dice
from tests.visitor import filled, text


def everything():
    models = (Campaign, Faction, Army, Commander, Store)
    return {record.key: values_of(record) for model in models for record in model.objects.filter(retired=False)}


def any_value(field, random):
    choices = [str(value) for value, _label in getattr(field.field, "choices", ())]
    if choices:
        return random.choice(choices)
    return {"checkbox": random.choice(["on", []]), "number": random.randint(0, 9)}.get(
        field.widget_type, str(random.randint(1, 6))
    )


def do_something(war, random):
    if random.random() < 0.15:
        return war.advance(random.randint(1, 9))
    subjects = [("army", Army, ARMY_ACTIONS)] * 6 + [
        ("commander", Commander, COMMANDER_ACTIONS),
        ("store", Store, ["take-out"]),
    ]
    route, model, actions = random.choice([*subjects, ("chronicle", ChronicleEntry, ["correct"])])
    records = list(model.current(war.campaign).order_by("pk"))
    if not records:
        return None
    url = war.url(f"{route}-act", random.choice(records), random.choice(list(actions)))
    page = war.gm.get(url)
    if page.status_code != 200:
        return None
    return war.gm.post(url, filled(page, {field.name: any_value(field, random) for field in page.context["form"]}))


@pytest.mark.parametrize("seed", range(2))
def test_undoing_every_entry_newest_first_restores_the_campaign(war, monkeypatch, seed):
    random = Random(seed)
    monkeypatch.setattr(dice, "SystemRandom", lambda: Random(seed))
    war.set(war.army("Guard"), hp=9, morale=-2)
    before, start = everything(), ChronicleEntry.objects.first().pk
    for _ in range(40):
        do_something(war, random)
    entries = list(ChronicleEntry.objects.filter(pk__gt=start))
    assert len(entries) > 10
    for entry in entries:
        assert "Undone." in text(war.undo(entry)), entry
    assert everything() == before
