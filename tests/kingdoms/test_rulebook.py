import re

import pytest

from kingdoms.models import KingdomEntry, catalogue_of
from kingdoms.rulebook.forms import EntryForm
from rulesets.kingdom_building.stock import STOCK
from tests.visitor import filled, text


def test_saving_a_stock_entry_unchanged_changes_nothing(db):
    for row in KingdomEntry.objects.all():
        blank = EntryForm(instance=row)
        form = EntryForm({each.name: each.value() for each in blank if each.value() is not None}, instance=row)
        assert (form.is_valid(), row.entry) == (True, row.stock), (row.slug, form.errors)


def test_a_homebrew_building_can_be_built_and_then_not_removed(crown):
    crown.gm.submit(
        crown.url("kingdom-entry", "building"), name_en="Lighthouse", cost=7, gives_economy=2, gives_defense=1
    )
    crown.build("lighthouse", now=True)
    assert (crown.total("economy"), crown.state.treasury, crown.campaign.settlement_set.get().defense) == (31, 53, 8)
    row = crown.campaign.kingdomentry_set.get()
    assert "The Crown still needs it" in text(crown.gm.press(crown.url("kingdom-entry-remove", row), row))


def test_a_homebrew_improvement_goes_only_where_it_has_a_cost(crown):
    crown.gm.submit(crown.url("kingdom-entry", "improvement"), name_en="Vineyard", cost_plains=5, gives_loyalty=1)
    assert "wrong terrain" in crown.order("improve", hex="E3", improvement="vineyard")
    crown.order("improve", now=True, hex="E4", improvement="vineyard")
    assert (crown.total("loyalty"), crown.state.treasury) == (25, 55)


def test_a_homebrew_event_plays_from_its_form(crown):
    fields = {"name_en": "Dragon", "table_B": 5, "check0": "loyalty", "failed1_goes_on": "on"}
    crown.gm.submit(crown.url("kingdom-entry", "event"), fields, failed1_0_stat="bp", failed1_0_amount="−12")
    crown.until("event")
    crown.step(event="dragon")
    crown.step(1)
    assert (crown.state.treasury, crown.state.ongoing[0].slug) == (48, "dragon")


@pytest.mark.parametrize(
    ("kind", "fields", "reason"),
    [
        ("building", {"name_en": "Bank"}, "There is already an entry"),
        ("building", {"name_en": "Hut", "lots": 0}, "number of lots"),
        ("improvement", {"name_en": "Hedge"}, "Give it a cost"),
        ("event", {"name_en": "Omen"}, "Give it a chance"),
        ("event", {"name_en": "Omen", "table_A": 1, "always_0_stat": "bp", "always_0_amount": "some"}, "not an amount"),
        ("event", {"name_en": "Omen", "table_A": 1, "failed1_goes_on": "on"}, "that many checks"),
    ],
)
def test_an_entry_that_could_not_be_played_is_refused(crown, kind, fields, reason):
    assert reason in text(crown.gm.submit(crown.url("kingdom-entry", kind), fields))


def test_an_admins_edit_reaches_every_campaign_but_one_with_its_own(crown, admin):
    address = f"/admin/kingdoms/buildingentry/{KingdomEntry.objects.get(slug='market').pk}/change/"
    assert "Economy +2" in admin.read("/admin/kingdoms/buildingentry/?q=march")
    review = admin.submit(address, gives_economy=5, gives_defense=1)
    assert re.search(r"The Crown .*Economy 29 → 32, Defense of \w+", text(review))
    assert crown.total("economy") == 29
    admin.post(address, filled(review, {}))
    assert crown.total("economy") == 32
    told = crown.gm.read(crown.url("chronicle"))
    assert "An admin edited Market." in told
    assert re.search(r"Economy \+2.*Economy \+5", told)
    crown.gm.submit(f"{crown.url('kingdom-entry', 'building')}?slug=market", gives_economy=0)
    assert crown.total("economy") == 27
    admin.submit(address, reset="on")
    assert catalogue_of(None) == STOCK


@pytest.mark.parametrize("kind", ["building", "improvement", "event"])
def test_an_admin_adds_an_entry(admin, kind):
    fields = {"building": {}, "improvement": {"cost_hills": 2}, "event": {"table_A": 3}}[kind]
    admin.submit(f"/admin/kingdoms/{kind}entry/add/", fields, name_en="Novelty")
    assert "novelty" in getattr(catalogue_of(None), f"{kind}s")


def test_a_building_that_stands_on_a_grid_keeps_its_lots(crown):
    placed = next(each.slug for each in crown.capital.buildings if len(each.lots) == 1)
    address = f"{crown.url('kingdom-entry', 'building')}?slug={placed}"
    refused = crown.gm.post(address, filled(crown.gm.get(address), {"lots": 4}))
    assert (refused.status_code, "so its lots cannot change" in text(refused)) == (422, True)
