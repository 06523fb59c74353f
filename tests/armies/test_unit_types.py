import json
from pathlib import Path

from armies.models import UnitType
from armies.unit_types.stock import stock_unit_types
from rulesets.kingdom.army import sheet
from rulesets.kingdom.catalogue.stock import STOCK
from tests.visitor import text

PRINTED = json.loads(Path(__file__).with_name("printed_armies.json").read_text())


def test_the_stock_types_have_their_printed_totals(db):
    def totals(army):
        return [
            sheet.acr(army),
            *(sheet.total(army, STOCK, figure).value for figure in ("hp_max", "dv", "om", "consumption", "xp")),
        ]

    assert {each.name: totals(each.in_rules) for each in UnitType.objects.all()} == PRINTED
    assert sum(any(each["name"] == "@printed" for each in unit.adjustments) for unit in UnitType.objects.all()) == 6


def test_the_library_is_searched_by_name_in_either_language_and_by_ability(war):
    def found(words):
        return [each.name for each, _sheet in war.gm.get(war.url("library"), {"q": words}).context["rows"]]

    assert found("defenseurs") == ["Dwarven Defenders"]
    assert found("regeneration") == ["Tarrasque"]


def test_an_army_is_raised_at_any_size_under_a_free_name(war):
    for _ in range(2):
        war.gm.submit(war.url("unit-type", "stock-ghoul-army"), size="huge")
    army = war.army("Ghoul Army 2")
    assert (army.hp, sheet.acr(army.in_rules), army.unit_type.name) == (22, "5", "Ghoul Army")
    assert "−2 As printed in the book" in war.gm.read(army.get_absolute_url())


def test_a_size_that_is_too_small_is_refused(war):
    assert "below 1/8" in text(war.gm.submit(war.url("unit-type", "stock-goblin-horde"), size="fine"))


def test_a_campaigns_own_type_is_its_alone_and_its_armies_follow_until_detached(war, rival):
    war.gm.submit(war.url("unit-type-new") + "?from=stock-gnoll-army", name="Hyenas", cr="2")
    hyenas = UnitType.objects.get(name="Hyenas")
    for name in ("Pack", "Strays"):
        war.gm.submit(war.url("unit-type", hyenas), name=name, size="medium")
    war.gm.press(war.url("army-detach", war.army("Strays")), war.army("Strays"))
    war.gm.submit(war.url("unit-type-edit", hyenas), cr="4")
    assert [(war.army(name).hp, war.army(name).in_rules.abilities) for name in ("Pack", "Strays")] == [
        (18, ("darkvision",)),
        (9, ("darkvision",)),
    ]
    war.undo()
    assert (war.army("Pack").hp, war.army("Pack").hp_max) == (9, 9)
    assert rival.gm.get(rival.url("unit-type", hyenas)).status_code == 404


def test_a_gm_cannot_edit_a_stock_type(war):
    assert war.gm.post(war.url("unit-type-edit", "stock-gnoll-army")).status_code == 404


def test_an_upgrade_adds_missing_types_and_leaves_edits_alone(db):
    UnitType.objects.filter(key="stock-gnoll-army").update(cr="9")
    UnitType.objects.filter(key="stock-worg-army").delete()
    stock_unit_types()
    assert (UnitType.objects.get(key="stock-gnoll-army").cr, UnitType.objects.count()) == ("9", 45)
