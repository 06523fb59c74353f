"""A state stored in an older format is converted as it is read."""

import json
from dataclasses import replace

import pytest
from msgspec import Struct

from battles import models
from battles.models import Battle
from campaigns.models import User
from rulesets.core.text import Refusal
from rulesets.kingdom.battle.converters import record_heroics
from rulesets.kingdom.ruleset import KINGDOM
from rulesets.registry import RULESETS
from tests.releases.test_releases import RELEASES
from theater.backup.restoring import restore


class Later(Struct, forbid_unknown_fields=True):
    """The state of an imagined later format, which shares no field with today's."""

    armies: list[str]
    entries: int


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def released(db, request):
    content = (request.param / "backup.json").read_bytes()
    return restore(user=User.objects.create_user("heir"), content=content)


def test_a_released_state_goes_through_every_converter_in_order(released, monkeypatch):
    battle = released.battle_set.get(ruleset="kingdom", status="fighting")
    names = [force.army.name for force in battle.state().forces]
    now = KINGDOM.state_format
    converters = {
        **KINGDOM.converters,
        now: lambda state: {"troops": state["forces"], "entries": len(state["catalogue"]["entries"])},
        now + 1: lambda state: {
            "armies": [each["army"]["name"] for each in state["troops"]],
            "entries": state["entries"],
        },
    }
    later = replace(KINGDOM, state_format=now + 2, state_type=Later, converters=converters)
    monkeypatch.setitem(RULESETS, "kingdom", later)
    monkeypatch.setattr(models._catalogues, "get", lambda key, work_out: {})
    stored = Battle.objects.get(pk=battle.pk)
    assert stored.state_after(stored.steps.last()) == Later(names, len(battle.catalogue["entries"]))


def test_every_step_of_a_release_is_read_and_stays_as_it_was_stored(released):
    for battle in released.battle_set.exclude(status="draft"):
        steps = list(battle.steps.all())
        before = json.dumps([step.state for step in steps])
        assert all(isinstance(battle.state_after(step), battle.rules.state_type) for step in steps)
        assert json.dumps([step.state for step in steps]) == before


def test_a_state_from_a_later_version_is_refused():
    with pytest.raises(Refusal, match="later version"):
        KINGDOM.upgraded({}, KINGDOM.state_format + 1)


def test_a_format_cannot_be_raised_without_its_converter():
    with pytest.raises(ValueError, match=f"no converter from state format {KINGDOM.state_format}"):
        replace(KINGDOM, state_format=KINGDOM.state_format + 1)


def test_format_1_heroics_are_traced_to_their_fight():
    forces = [{"key": "a", "conditions": ["ambush", "heroics:4"]}, {"key": "b"}]
    assert record_heroics({"forces": forces, "heroes_fights": ["gate", "bridge"]}) == {
        "forces": forces,
        "heroics": {
            "gate": {"result": "unknown", "amount": 0, "armies": []},
            "bridge": {"result": "unknown", "amount": 4, "armies": ["a"]},
        },
    }
