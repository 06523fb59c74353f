import pytest

from catalogue.models import CatalogueEntry, catalogue_of
from tests.visitor import text

PIKES = {
    "name_en": "Pike hedge",
    "effect0_figure": "dv",
    "effect0_amount": 3,
    "effect0_moment": "melee",
    "effect0_foe": "enemy-mounted",
}


def test_an_entry_made_without_code_works_in_battle(war, rival):
    war.gm.submit(war.url("entry-new"), PIKES, use="round")
    war.edit_army("Guard", abilities=["pike-hedge"])
    table = war.duel("Guard", "Riders")
    table.post("melee")
    table.resolve({table.order("Guard", "use-pike-hedge"): "yes"}, Guard=2, Riders=15)
    assert "use-pike-hedge" not in str(table.form())
    table.resolve(Guard=2, Riders=15)
    assert table.force("Guard").hp == 27 - 1 - 4
    assert "ability:pike-hedge" not in catalogue_of(rival.campaign).by_key


def test_its_explanation_is_written_in_both_languages_and_follows_an_edit(war):
    war.gm.submit(war.url("entry-new"), PIKES)
    war.gm.submit(war.url("entry-edit", CatalogueEntry.current(war.campaign).get()), effect0_amount=2)
    about = CatalogueEntry.current(war.campaign).get().entry.about
    assert about.en == "DV +2, only in a melee attack, only against a mounted army."
    assert about.fr.startswith("VDéf +2, seulement")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"name_en": "Rage"}, "already an entry"),
        ({"name_en": ""}, "needs a name"),
        ({"effect0_amount": ""}, "by how much"),
        ({"name_en": "Hold", "use": "any"}, "name of an order"),
    ],
)
def test_a_bad_entry_is_refused(war, fields, message):
    assert message in text(war.gm.submit(war.url("entry-new"), PIKES | fields))
    assert not CatalogueEntry.current(war.campaign).exists()


def test_an_entry_in_use_cannot_be_removed(war):
    war.gm.submit(war.url("entry-new"), PIKES)
    war.edit_army("Guard", abilities=["pike-hedge"])
    row = CatalogueEntry.current(war.campaign).get()
    assert "Ford Guard still needs it" in text(war.gm.press(war.url("entry-remove", row), row))
    war.edit_army("Guard", abilities=[])
    assert "was removed" in text(war.gm.press(war.url("entry-remove", row), row))
