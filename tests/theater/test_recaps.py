import html
import re

import pytest
from django.utils import translation

from campaigns.fog import Fog
from campaigns.jobs.embedded import run_due_jobs
from campaigns.web.markup import DISCORD
from campaigns.web.recaps import fitted
from rulesets.kingdom.tables import SIZES
from tests.visitor import text
from theater.story import recaps
from theater.story.audience import Audience


def recap(visitor, url, **query):
    found = re.search(r"<textarea[^>]*>\n(.*?)</textarea>", visitor.get(url, query).text, re.S)
    return html.unescape(found[1]) if found else ""


def won_duel(war):
    table = war.duel()
    table.post("melee")
    table.tool("adjust", "Fangs", hp=6)
    table.resolve(Guard=20, Fangs=2)
    return table


def test_a_battles_recap_waits_for_the_aftermath_to_tell_what_follows(war):
    table = won_duel(war)
    before = recap(war.gm, table.url("battle-recap"))
    assert before.startswith(f"**Duel — A crushing victory for {war.faction('Crown')} over {war.faction('Horde')}**")
    assert ("A natural 20 from Ford Guard wiped out Red Fangs." in before, "XP" in before) == (True, False)
    table.post("apply")
    after = recap(war.gm, table.url("battle-recap"))
    assert re.search(r"- Grukka, who led Red Fangs, .*\n- The victory is worth \d+ XP\.", after)


def test_each_reader_gets_what_they_may_see(war, player, opponent):
    table = won_duel(war)
    table.post("apply")
    url = table.url("battle-recap")
    assert "natural 20" in recap(player, url) == recap(war.gm, url, **{"for": war.faction("Crown").key})
    assert "Ford Guard cut down Red Fangs." in recap(opponent, url)
    assert [told for told in ("natural", " hp", "XP", "Grukka") if told in recap(war.gm, url)] == []
    assert recap(opponent, url, **{"for": "gm"}) == recap(opponent, url)


def test_readers_who_never_saw_the_battle_get_no_recap(war):
    war.join("Bram", "Archers")
    war.show("Guard", "nothing")
    war.show("Fangs", "nothing")
    assert "These readers know nothing of this battle." in war.gm.read(won_duel(war).url("battle-recap"))


@pytest.mark.parametrize("name", ["Greyfell", "Lindmere", "Toll Gate", "Siege"])
def test_a_stored_battle_of_any_ruleset_has_one(war, name):
    table = war.battle(name)
    assert war.gm.get(table.url("battle-recap")).status_code == 404
    table.start()
    assert "The fighting goes on" in recap(war.gm, table.url("battle-recap"))
    table.post("play-out")
    assert "**How it went**\n- *" in recap(war.gm, table.url("battle-recap"))


def test_a_mission_and_a_towns_fall_are_told(realm):
    realm.settle(realm.siege())
    table = realm.begun("Saltmarket")
    realm.finish(table, "Crown")
    told = recap(realm.gm, table.url("battle-recap"))
    assert "The mission “Open the gate” succeeded." in told
    assert f"**What follows**\n- Saltmarket fell to {realm.faction('Crown')}." in told


def test_a_turns_recap_has_its_battles_sieges_buildings_events_and_treasury(realm):
    realm.build("house")
    realm.quiet_turn()
    realm.weeks(2)
    realm.finish(realm.begun("Saltmarket"), "Crown")
    realm.fate("occupy")
    told = recap(realm.gm, realm.url("recap"))
    assert re.findall(r"^\*\*(.*)\*\*$", told, re.M)[1:4] == ["Battles", "Sieges and war", "Buildings"]
    assert (told.count("of the siege."), len(told) <= 2000) == (1, True)
    assert re.search(r"occupied Saltmarket\.\n.*Built in \w+: House\.", told, re.S)
    assert f"{realm.faction('Crown')}:* {realm.faction('Crown').treasury} BP, " in told


def test_what_is_undone_is_not_told(realm):
    realm.weeks(1)
    assert "week 3 of the siege" in recap(realm.gm, realm.url("recap"))
    realm.undo()
    assert "week 3 of the siege" not in recap(realm.gm, realm.url("recap"))


def test_opposed_sides_share_only_what_both_know(realm):
    realm.join("Anna", "Guard")
    realm.join("Emil", "Fangs")
    realm.weeks(1)
    realm.settle(realm.siege())
    whole, shared = (recap(realm.gm, realm.url("recap"), **{"for": whom}) for whom in ("gm", "table"))
    secrets = ("stores left", "Treasury", "Open the gate")
    assert ([each for each in secrets if each not in whole], [each for each in secrets if each in shared]) == ([], [])
    assert "Saltmarket: week 3 of the siege." in shared


def test_any_span_can_be_told(war):
    war.advance(15)
    span = {"first-turn": 1, "first-week": 2, "first-day": 1, "last-turn": 9, "last-week": 1, "last-day": 1}
    assert "From Turn 1, week 2, day 1 to Turn 1, week 3, day 2**" in recap(war.gm, war.url("recap"), **span)
    for changed, reason in (
        ({"last-turn": 1}, "The first day is after the last."),
        ({"first-turn": 2}, "That day has not come yet."),
        ({"first-week": 9}, "That turn ends sooner"),
        ({"last-day": "x"}, "Enter a whole number."),
    ):
        assert reason in text(war.gm.get(war.url("recap"), span | changed))


def test_the_history_tells_each_turn_in_order(war, player):
    won_duel(war).post("apply")
    run_due_jobs()
    war.advance(28)
    war.gm.submit(war.url("journal-new"), text="# Peace\n\nAt last.")
    exported = player.get(war.url("history-text"))
    assert re.findall(r"^#+ \w+", exported.text, re.M)[1:] == ["## Turn", "### Duel", "## Turn", "### Journal"]
    assert ("> # Peace\n>\n> At last." in exported.text, ".md" in exported["Content-Disposition"]) == (True, True)
    assert player.get(war.url("history")).text.count("<h1") == 1


def test_a_hidden_armys_blow_is_told_to_a_table_whose_sides_both_know_of_it(war, player, opponent):
    war.show("Fangs", "nothing", allies="everything")
    table = war.duel()
    table.post("melee")
    table.tool("adjust", "Guard", hp=1)
    table.resolve(Guard=2, Fangs=19)
    assert "An unseen army cut down Ford Guard." in recap(war.gm, table.url("battle-recap"))
    with translation.override("fr"):
        told = fitted(recaps.of_battle(Audience.of_players(Fog(war.campaign)), table.battle), DISCORD)
    assert "mené par une armée cachée" in told


def test_captors_are_told_of_their_captives(realm):
    emil = realm.join("Emil", "Fangs")
    table = realm.duel()
    table.tool("adjust", "Guard", hp=0)
    table.post("amend", {"result0-fate": "captured"})
    table.post("apply")
    assert recap(emil, table.url("battle-recap")).count("is a captive") == 1
    assert recap(realm.gm, table.url("battle-recap"), **{"for": "gm"}).count("is a captive") == 1


def test_an_event_is_told_with_what_it_did(crown):
    crown.until("event")
    crown.step(event="good-weather")
    assert re.search(r"\*\*Events\*\*\n- Good weather\. .*Economy", recap(crown.gm, crown.url("recap")))


def test_a_side_is_told_its_own_dead_in_soldiers(realm):
    anna, emil = realm.join("Anna", "Guard"), realm.join("Emil", "Fangs")
    table = realm.duel()
    realm.finish(table, "Horde", Guard="defeated")
    url = table.url("battle-recap")
    told = f"The Crown buried {SIZES[realm.army('Guard').size].heads // 2} soldiers."
    assert (told in recap(anna, url), told in recap(realm.gm, url, **{"for": "gm"})) == (True, True)
    assert "buried" not in recap(emil, url) + recap(realm.gm, url)
