import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.models import ChronicleEntry, Faction
from kingdoms.models import Kingdom
from rulesets.kingdom_building.files import kingdom_manager
from rulesets.kingdom_building.files.writing import report
from rulesets.kingdom_building.stock import STOCK
from tests.kingdoms.court import Court
from tests.site import ROOT
from tests.theater.test_backup import restored
from tests.visitor import filled, text
from theater.backup.writing import write

SAVE = (ROOT / "tests/rulesets/kingdom_building/kingdom-manager.json").read_bytes()
TYPED = ("economy", "loyalty", "stability", "control_dc")


@pytest.fixture
def typed(war):
    return Court(war.seat, war.gm)


def preview(court, content):
    return court.gm.post(court.url("kingdom-import"), {"file": SimpleUploadedFile("save.json", content)})


def confirm(court, page, **changes):
    return court.gm.post(court.url("kingdom-import"), filled(page, {"name": "Imported"} | changes), follow=True)


def test_a_new_kingdom_has_its_first_turn_open(typed):
    page = typed.gm.submit(typed.url("kingdom-new"), name="Marches", alignment="lawful-evil", renown="infamy")
    typed.name = "Marches"
    assert "The kingdom has no leaders yet" in text(page)
    assert (typed.record.phase, typed.state.treasury, typed.state.infamy) == ("upkeep", 50, 1)
    typed.undo()
    assert Kingdom.of(typed.campaign) == []


def test_a_typed_kingdom_keeps_its_scores_its_buildings_and_every_point_of_defense(typed):
    town = typed.campaign.settlement_set.get()
    typed.set(town, buildings=town.buildings | {"fort": 2})
    typed.campaign.penalty_set.create(faction=typed.faction("Crown"), name="Lost", economy=-2)
    typed.act("faction", typed.faction("Crown"), "build")
    assert [typed.total(stat) for stat in TYPED] == [26, 24, 26, 32]
    assert (typed.campaign.settlement_set.get().defense, len(typed.capital.buildings)) == (15, 7)
    assert "fort" in typed.hex("F4").improvements

    typed.build("bank")
    typed.edit("leaders", {"treasurer-0-name": "Odilon", "treasurer-0-modifier": 3})
    assert [typed.total(stat) for stat in TYPED] == [26, 24, 26, 32]
    typed.edit("end-setup")
    typed.build("bank", now=True)
    assert typed.total("economy") == 30


def test_building_a_kingdom_can_be_undone_and_done_again(typed):
    for _twice in range(2):
        typed.act("faction", typed.faction("Crown"), "build")
        assert typed.faction("Crown").is_built
        typed.undo()
        crown = typed.faction("Crown")
        assert (crown.is_built, crown.income, typed.campaign.settlement_set.get().plan) == (False, 45, {})


def test_a_built_kingdom_goes_back_to_typed_stats(crown):
    crown.edit("typed")
    faction = crown.faction("Crown")
    assert ([getattr(faction, stat) for stat in TYPED], faction.realm().loyalty.value) == ([29, 24, 26, 30], 23)
    crown.undo()
    assert crown.total("economy") == 29


def test_a_save_is_previewed_then_imported_whole_and_one_undo_takes_it_back(typed):
    entries = ChronicleEntry.objects.count()
    page = preview(typed, SAVE)
    assert (page.status_code, ChronicleEntry.objects.count()) == (200, entries)
    for _twice in range(2):
        confirm(typed, page)
    typed.name = "Imported"
    expected = report(kingdom_manager.read(json.loads(SAVE), STOCK).kingdom)
    found = report(typed.state)
    assert [found[stat] for stat in ("size", "treasury", "unrest", "control_dc")] == [
        expected[stat] for stat in ("size", "treasury", "unrest", "control_dc")
    ]
    assert (typed.faction("Imported").army_set.exists(), ChronicleEntry.objects.count()) == (True, entries + 1)
    typed.undo()
    assert [each.name for each in Faction.current(typed.campaign)] == ["The Crown", "The Horde"]


def test_a_campaign_with_no_map_takes_the_saves(typed):
    typed.campaign.map_set.update(retired=True)
    confirm(typed, preview(typed, SAVE))
    typed.name = "Imported"
    expected = report(kingdom_manager.read(json.loads(SAVE), STOCK).kingdom)
    assert report(typed.state) == expected | {"name": "Imported"}
    assert typed.state.map.towns[typed.capital.hex].settlement == typed.capital.key


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b" ", "The file is empty"),
        (SAVE[:500], "The file is not JSON"),
        (b"[1]", "neither a kingdom file nor"),
        ((ROOT / "examples/kingdom.json").read_bytes(), "neither a kingdom file nor"),
        (b'{"format": 1, "ruleset": "kingdom-building", "alignment": "odd"}', "is not a valid alignment"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(typed, content, reason):
    assert reason in text(preview(typed, content))


def test_nothing_is_half_imported(typed):
    page = confirm(typed, preview(typed, SAVE), name="The Horde")
    assert ("is already taken" in text(page), Faction.objects.count(), Kingdom.objects.count()) == (True, 2, 0)


def test_a_kingdom_file_carries_the_kingdom_to_another_campaign(crown, rival):
    crown.gm.submit(crown.url("kingdom-entry", "building"), name_en="Lighthouse", gives_economy=2)
    crown.build("lighthouse", now=True)
    other = Court(rival.seat, rival.gm)
    other.campaign.settlement_set.update(name="Elsewhere")
    other.campaign.map_set.update(retired=True)
    confirm(other, preview(other, crown.gm.get(crown.page("file")).content))
    other.name = "Imported"
    assert report(other.state) == report(crown.state) | {"name": "Imported"}


def test_a_backup_holds_a_turn_that_is_half_played_and_its_plan(crown, admin):
    bank = crown.campaign.kingdomentry_set.model.objects.get(slug="bank")
    admin.submit(f"/admin/kingdoms/buildingentry/{bank.pk}/change/", gives_economy=9)
    crown.order("claim", hex="F2")
    crown.edit("stats", unrest=9)
    crown.step(2)
    backup = write(crown.campaign)
    admin.submit(f"/admin/kingdoms/buildingentry/{bank.pk}/change/", reset="on")
    copy = restored(backup)
    copy = Court(copy.seat, copy.gm)
    assert (report(copy.state), len(copy.plan)) == (report(crown.state), 1)
    assert copy.state.catalogue.buildings["bank"].gives["economy"] == 9
    copy.step(1)
    assert (copy.record.phase, copy.state.unrest) == ("edicts", 10)
