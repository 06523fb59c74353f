"""One order for several armies, and the list of a hex's forces."""

import pytest

from campaigns.models import ChronicleEntry
from tests.theater.umpire import order
from tests.visitor import filled, text

CROWN = ("Guard", "Archers", "Knights")


def keys(war, names):
    return [war.army(name).key for name in names]


def order_all(war, names, visitor=None, **fields):
    visitor = visitor or war.gm
    page = visitor.get(war.url("map"), {"force": keys(war, names)})
    return visitor.post(war.url("map-order"), filled(page, fields), follow=True)


def goals(war):
    return [war.army(name).march.get("route", [None])[-1] for name in CROWN]


def test_the_preview_gives_each_armys_arrival(war):
    page = war.gm.get(war.url("map"), {"force": keys(war, CROWN), "deed": "march", "to": "Highbridge"})
    assert "Ford Guard stays at Highbridge (F4)" in text(page)
    assert "Knights of the Heron, 3 hexes (36 miles) arrives in 1 day: Turn 1, week 1, day 1" in text(page)
    assert goals(war) == [None] * 3


def test_one_order_is_one_entry_and_one_undo(war):
    before = ChronicleEntry.objects.count()
    order_all(war, CROWN, to="D7")
    assert (goals(war), ChronicleEntry.objects.count()) == (["D7"] * 3, before + 1)
    assert "Ford Guard, Greenwood Archers, Knights of the Heron" in war.gm.read(war.url("chronicle"))
    war.undo()
    assert goals(war) == [None] * 3


def test_a_refusal_names_the_army_and_orders_none(war):
    war.set(war.army("Knights"), speed=0)
    assert "Knights of the Heron: Its speed is 0" in text(order_all(war, CROWN, to="D7"))
    assert goals(war) == [None] * 3


def test_a_player_orders_together_only_the_armies_that_they_command(war):
    anna = war.join("Anna", "Guard", "Archers")
    asked = {"force": keys(war, CROWN), "deed": "march", "to": "D7"}
    assert (anna.post(war.url("map-order"), asked).status_code, goals(war)) == (404, [None] * 3)
    order_all(war, CROWN[:2], anna, deed="place", to="A1")
    assert war.army("Guard").place == "F4"
    order_all(war, CROWN[:2], anna, to="D7")
    assert goals(war) == ["D7", "D7", None]


def test_the_gm_puts_several_in_one_hex_or_none(war):
    everyone = (*CROWN, "Fangs")
    war.set(war.army("Knights"), place="")
    war.set(war.army("Fangs"), engaged=True)
    assert "Red Fangs: " in text(order_all(war, everyone, deed="place", to="B2"))
    assert war.army("Guard").place == "F4"
    war.set(war.army("Fangs"), engaged=False)
    order_all(war, everyone, deed="place", to="B2")
    assert {war.army(name).place for name in everyone} == {"B2"}
    assert "and 1 other" in war.gm.read(war.url("chronicle"))


@pytest.mark.parametrize(("level", "is_listed"), [("glimpse", True), ("nothing", False)])
def test_a_stack_holds_only_what_the_player_sees(war, player, level, is_listed):
    war.show("Fangs", level)
    order(war, war.army("Fangs"), deed="place", to="F4")
    page = player.get(war.url("map"), {"stack": "F4"}).text
    assert ("Red Fangs" in page, "#axes" in page, 'class="tally"' in page) == (is_listed,) * 3
