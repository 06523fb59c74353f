import pytest
from django.contrib import admin as site
from django.urls import reverse

from armies.models import Army, UnitType
from catalogue.forms import EntryForm
from catalogue.models import CatalogueEntry, catalogue_of
from catalogue.stock import stock_entries
from rulesets.kingdom.catalogue.stock import STOCK
from tests.visitor import filled, text


def page_of(record, kind=None, view="change"):
    return reverse(f"admin:{record._meta.app_label}_{kind or record._meta.model_name}_{view}", args=[record.pk])


def entry(slug):
    return CatalogueEntry.objects.get(slug=slug)


def save_and_confirm(admin, url, **fields):
    review = admin.submit(url, fields)
    assert "Not saved yet" in text(review)
    return admin.post(url, filled(review, {}), follow=True)


@pytest.fixture
def gnolls(war):
    war.gm.submit(war.url("unit-type", "stock-gnoll-army"), size="large", faction=war.faction("Horde").pk)
    Army.objects.filter(name="Gnoll Army").update(hp=6)
    return UnitType.objects.get(key="stock-gnoll-army")


def test_every_list_can_be_searched_and_its_first_page_opened(war, admin):
    for model, its_admin in site.site._registry.items():
        listing = admin.get(reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"), {"q": "a"})
        assert admin.get(page_of(listing.context["cl"].result_list[0])).status_code == 200, its_admin


def test_a_gm_who_is_no_admin_is_kept_out(war, gnolls):
    assert {war.gm.post(page_of(gnolls) + tail).status_code for tail in ("", "preview/")} == {302}


def test_an_edit_is_first_shown_and_then_reaches_each_army_and_chronicle(war, admin, gnolls):
    review = admin.submit(page_of(gnolls), cr="4")
    assert "Gnoll Army ACR 3 → 6, Maximum hp 13 → 27" in text(review)
    assert war.army("Gnoll").hp_max == 13
    admin.post(page_of(gnolls), filled(review, {}))
    assert (war.army("Gnoll").hp, war.army("Gnoll").hp_max) == (12, 27)
    assert "Gnoll Army · DV 13 → 16" in war.gm.read(war.url("chronicle"))
    assert "CR of one soldier: 1 → 4" in admin.read(page_of(gnolls, view="history"))


def test_changing_the_edit_after_the_review_needs_another(war, admin, gnolls):
    review = admin.submit(page_of(gnolls), cr="4")
    assert "Not saved yet" in text(admin.post(page_of(gnolls), filled(review, {"cr": "9"})))


def test_an_edit_that_would_leave_an_army_below_one_eighth_is_refused(war, admin, gnolls):
    war.edit_army("Gnoll", size="tiny")
    assert "Gnoll Army (The War of the Ford): At this size" in text(admin.submit(page_of(gnolls), cr="1/3"))


def test_no_edit_changes_a_battle_under_way(war, admin, gnolls):
    table = war.duel("Guard", "Gnoll")
    before = table.read()
    save_and_confirm(admin, page_of(gnolls), cr="4")
    save_and_confirm(admin, page_of(entry("improved-armor"), "resource"), effect0_amount=5, about_en="", about_fr="")
    assert table.read() == before
    table.tool("end")
    table.post("apply")
    assert war.army("Gnoll").hp == 12
    assert "DV 20" in war.gm.read(war.army("Guard").get_absolute_url())


def test_an_edited_effect_cannot_keep_its_old_explanation_and_is_told_in_the_chronicle(war, admin):
    url = page_of(entry("rage"), "ability")
    assert "The effects have changed" in text(admin.submit(url, effect0_amount=5))
    save_and_confirm(admin, url, effect0_amount=5, about_en="", about_fr="")
    assert "OM +5" in entry("rage").about_en
    assert "OM +2, only when it is in use → OM +5, only when it is in use" in war.gm.read(war.url("chronicle"))


def test_an_upgrade_refreshes_only_entries_that_nobody_edited(admin):
    admin.submit(page_of(entry("mounts"), "resource"), price=9)
    CatalogueEntry.objects.filter(slug="magic-armor").update(price=1)
    stock_entries()
    assert (catalogue_of(None).by_key["resource:mounts"].price, entry("magic-armor").price) == (9, 15)
    admin.submit(page_of(entry("mounts"), "resource"), reset="on")
    assert catalogue_of(None) == STOCK


def test_the_form_loses_nothing_of_any_stock_entry(db):
    for row in CatalogueEntry.objects.all():
        shown = EntryForm(instance=row)
        form = EntryForm({field.name: field.value() for field in shown}, instance=row)
        assert (form.errors, form.instance.entry) == ({}, row.stock)


def test_an_admin_adds_an_entry_for_the_whole_site(admin):
    admin.submit(reverse("admin:catalogue_tactic_add"), name_en="Wedge", effect0_figure="om", effect0_amount=1)
    assert catalogue_of(None).by_key["tactic:wedge"].effects[0].amount == 1


def test_an_army_is_under_the_same_invariants_and_chronicle(war, admin):
    assert "below 1/8" in text(admin.submit(page_of(war.army("Guard")), size="fine"))
    admin.submit(page_of(war.army("Guard")), morale=3)
    assert "Morale 1 → 3" in war.gm.read(war.url("chronicle"))
    war.duel()
    for record, fields in ((war.army("Guard"), {"morale": 0}), (war.commander("Aude"), {"level": 1})):
        assert "is in a battle" in text(admin.submit(page_of(record), fields))
    assert "is in a battle" in text(admin.submit(page_of(war.army("Knights")), commander=war.commander("Aude").pk))


def test_a_player_reads_which_figures_of_their_own_army_an_admin_changed(war, admin, gnolls, player, opponent):
    save_and_confirm(admin, page_of(gnolls), cr="4")
    assert "Gnoll Army · ACR 3 → 6" in opponent.read(war.url("chronicle"))
    assert "Gnoll" not in player.read(war.url("chronicle"))
    save_and_confirm(admin, page_of(entry("bravery"), "ability"), effect0_amount=3, about_en="", about_fr="")
    assert "An admin changed a rule that these armies follow: Ford Guard" in player.read(war.url("chronicle"))
