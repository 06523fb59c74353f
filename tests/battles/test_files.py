import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given

from armies.models import Army
from battles.models import Battle
from campaigns.jobs.embedded import run_due_jobs
from rulesets.core.text import Refusal
from rulesets.kingdom.ruleset import KINGDOM
from rulesets.registry import play_file
from tests.armies.test_homebrew import PIKES
from tests.rulesets.test_properties import muster, play, quick, seeds
from tests.site import ROOT
from tests.visitor import filled, text
from tests.war import Table

EXAMPLE = (ROOT / "examples/kingdom.json").read_bytes()


@quick
@given(seeds)
def test_any_battle_plays_again_from_its_file(seed):
    steps = [played for _before, played in play(seed)]
    while steps[-1].state.stage == "nerve":
        steps.pop()
    assert play_file(json.dumps(KINGDOM.write(muster(seed), steps)).encode()).state == steps[-1].state


def outcome(state):
    return [(force.status, force.hp, force.tactic, force.strategy) for force in state.forces]


@pytest.fixture
def fought(war):
    war.gm.submit(war.url("entry-new"), PIKES, use="round")
    war.edit_army("Heron", abilities=["pike-hedge", "challenge"])
    table = war.battle("Siege")
    table.start()
    table.tool("modifier", name="Zeal", amount=2, whom=f"side:{war.faction('Crown').key}", figure="om", lasts="battle")
    table.resolve({table.order("Archers", "tactic"): "sniper-support"})
    table.post("melee")
    table.tool("reinforce", army=war.army("Guard").key)
    table.resolve(
        {table.order("Heron", "use-challenge"): table.force("Trolls").key},
        Heron=5,
        Archers=5,
        Trolls=5,
        Fangs=5,
        Guard=5,
    )
    table.tool("adjust", "Trolls", hp=20)
    table.post("play-out")
    assert len(table.state.forces) == 5
    return table


def upload(war, content, /, **changes):
    page = war.gm.post(war.url("battle-upload"), {"file": SimpleUploadedFile("battle.json", content)})
    response = war.gm.post(war.url("battle-upload"), filled(page, changes), follow=True)
    run_due_jobs()
    return Table(war, Battle.within(war.campaign).first()), response


def test_a_downloaded_battle_plays_to_the_same_result(fought):
    replay = play_file(fought.gm.get(fought.url("battle-file")).content)
    assert outcome(replay.state) == outcome(fought.state)


def test_it_is_replayed_in_another_campaign_and_can_be_settled(fought, rival):
    table, _response = upload(rival, fought.gm.get(fought.url("battle-file")).content)
    assert outcome(table.state) == outcome(fought.state)
    table.post("apply")
    assert (table.battle.status, "Pike hedge" in rival.gm.read(rival.url("rulebook"))) == ("settled", True)


def test_a_prepared_battle_goes_there_and_back(war, rival):
    content = war.gm.get(war.battle("Siege").url("battle-file")).content
    table, _response = upload(rival, content)
    assert (table.battle.status, Army.current(rival.campaign).count()) == ("draft", 6)
    table.start()
    assert KINGDOM.report(table.state)["armies"].keys() == {army["name"] for army in json.loads(content)["armies"]}
    assert (table.state.conditions, bool(table.force("Heron").fortification)) == (("rain", "dim-light"), True)


def test_a_file_is_prepared_with_its_opening_orders_and_can_be_undone(war):
    table, _response = upload(war, EXAMPLE, replays=0)
    table.start()
    table.resolve()
    assert table.force("Ford Guard 2").tactic == "defensive-wall"
    for _step in range(2):
        table.post("undo")
    assert "Undone" in text(war.undo())
    assert (Army.current(war.campaign).count(), table.battle.retired) == (6, True)


def test_a_bad_file_is_refused_with_its_cause(war):
    page = war.gm.post(
        war.url("battle-upload"), {"file": SimpleUploadedFile("a.json", EXAMPLE.replace(b"large", b"vast"))}
    )
    assert "“vast” is not a valid size" in text(page)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda file: file["armies"].extend(file["armies"] * 30), "armies in this battle"),
        (lambda file: file["rounds"].extend([{"phase": "melee"}] * 2000), "rounds and rulings"),
        (lambda file: file["armies"][0].update(dv=10**9), "must be from"),
    ],
)
def test_limits(change, cause):
    change(file := json.loads(EXAMPLE))
    with pytest.raises(Refusal, match=cause):
        play_file(json.dumps(file).encode())


@pytest.mark.parametrize("replays", [0, 1])
def test_the_copy_of_a_built_kingdoms_general_takes_no_seat(crown, replays):
    ford, stability = crown.battle(), crown.total("stability")
    ford.start()
    table, _response = upload(crown, crown.gm.get(ford.url("battle-file")).content, replays=replays)
    assert table.battle != ford.battle
    assert (crown.commander("Aude 2").role, crown.total("stability")) == ("", stability)


def test_a_copy_of_a_battle_takes_no_manpower_and_a_name_of_its_own(realm):
    ford, before = realm.battle(), realm.manpower()
    ford.start()
    table, _response = upload(realm, realm.gm.get(ford.url("battle-file")).content)
    assert (table.battle.name, realm.manpower()) == ("Battle of the Ford 2", before)
