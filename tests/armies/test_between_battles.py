import pytest

from armies.models import Army, Store
from campaigns.models import ChronicleEntry, Settlement
from tests.visitor import text


def stores():
    return [str(store) for store in Store.objects.filter(retired=False)]


def treasury(war):
    return war.faction("Crown").treasury


def keys(war, *names):
    return [war.army(name).key for name in names]


def test_a_magic_grade_is_paid_for_by_size_and_sends_the_improved_one_to_store(war):
    war.do("Guard", "buy", resource="magic-armor")
    assert (war.army("Guard").resources, treasury(war), stores()) == (["magic-armor"], 30, ["Improved armor × 200"])
    war.undo()
    assert (war.army("Guard").resources, treasury(war), stores()) == (["improved-armor"], 60, [])


@pytest.mark.parametrize(
    ("resource", "message"),
    [("magic-weapons", "That costs 100 BP"), ("improved-armor", "already has"), ("mounts", "buildings needed")],
)
def test_a_refused_purchase_changes_nothing(war, resource, message):
    assert message in text(war.do("Guard", "buy", resource=resource))
    assert (war.army("Guard").resources, treasury(war)) == (["improved-armor"], 60)


def test_a_missing_building_can_be_overruled_and_strong_mounts_raise_the_acr(war):
    war.do("Guard", "buy", resource="mounts", mount_cr="5", overruled="on")
    assert (treasury(war), war.army("Guard").hp, war.army("Guard").hp_max) == (50, 38, 38)
    war.do("Guard", "give-up", resource="mounts", way="sell")
    assert (treasury(war), war.army("Guard").hp_max, war.army("Guard").morale) == (55, 27, 0)


def test_an_army_that_brews_stands_in_for_the_building(war):
    Settlement.objects.update(buildings={})
    assert "buildings needed" in text(war.do("Guard", "buy", resource="healing-potions"))
    war.edit_army("Archers", abilities=["brew-potion"])
    war.do("Guard", "buy", resource="healing-potions")
    assert treasury(war) == 40


def test_a_resource_is_shared_among_smaller_armies_at_one_morale(war):
    war.do("Guard", "give-up", takers=keys(war, "Archers", "Knights"))
    assert ["improved-armor" in war.army(name).resources for name in ("Guard", "Archers", "Knights")] == [
        False,
        True,
        True,
    ]
    assert (war.army("Guard").morale, treasury(war)) == (0, 60)


def test_it_cannot_be_shared_among_more_heads_nor_by_the_book_go_to_a_larger_army(war):
    assert "equips 100 soldiers" in text(
        war.do("Archers", "give-up", resource="ranged-weapons", takers=keys(war, "Guard", "Knights"))
    )
    war.gm.submit(war.url("settings"), transfers="same-size-or-smaller")
    assert "equips 100 soldiers" in text(
        war.do("Archers", "give-up", resource="ranged-weapons", takers=keys(war, "Guard"))
    )
    assert war.army("Archers").morale == 0


def test_what_is_stored_can_be_issued_later(war):
    war.do("Archers", "give-up", resource="ranged-weapons", way="store")
    war.act("store", Store.objects.get(), "take-out", takers=keys(war, "Guard"))
    assert (war.army("Guard").resources, stores()) == (["improved-armor", "ranged-weapons"], [])


def test_morale_that_falls_to_minus_five_disbands_at_once(war):
    war.set(war.army("Guard"), morale=-4)
    assert "would disband it" in war.gm.read(war.url("army-act", war.army("Guard"), "give-up"))
    war.do("Guard", "give-up", way="store")
    assert (war.army("Guard").status, war.commander("Aude").leads) == ("disbanded", None)


def test_disbanding_hands_on_or_sells_each_resource(war):
    war.do("Archers", "disband", {"ranged-weapons": war.army("Knights").key, "healing-potions": "sell"})
    assert (war.army("Archers").status, "ranged-weapons" in war.army("Knights").resources, treasury(war)) == (
        "disbanded",
        True,
        65,
    )


def test_splitting_keeps_the_percentage_and_deals_out_the_engines(war):
    war.set(war.army("Trolls"), hp=9, resources=["siege-engines:3", "improved-armor"])
    war.do("Trolls", "split", name="Young Trolls")
    halves = [war.army("Bridge Trolls"), war.army("Young Trolls")]
    assert [(half.size, half.hp, half.hp_max, half.morale) for half in halves] == [("small", 6, 18, -1)] * 2
    assert [half.resources for half in halves] == [
        ["siege-engines:2", "improved-armor"],
        ["siege-engines:1", "improved-armor"],
    ]


def test_combining_takes_the_means_what_both_had_and_the_afflictions_of_either(war):
    war.do("Guard", "split", name="Second")
    assert war.army("Second").commander is None
    war.set(
        war.army("Second"),
        hp=8,
        morale=-3,
        tactics=[],
        resources=["improved-armor", "ranged-weapons"],
        infected=True,
        arrears=2,
        payments_missed=1,
    )
    war.do("Ford Guard", "combine")
    guard = war.army("Ford Guard")
    assert (guard.size, guard.hp, guard.morale, guard.tactics, guard.resources) == (
        "large",
        20,
        -2,
        [],
        ["improved-armor"],
    )
    assert (guard.infected, guard.arrears, guard.commander.name, war.army("Second").status, stores()) == (
        True,
        2,
        "Aude",
        "merged",
        ["Ranged weapons × 100"],
    )
    war.undo()
    assert (war.army("Second").status, war.army("Ford Guard").size) == ("ready", "medium")


def test_a_purchase_and_a_split_are_undone_only_after_what_followed_them(war):
    entries = []
    for army, action, fields in (
        ("Guard", "buy", {"resource": "improved-weapons"}),
        ("Guard", "split", {"name": "Second"}),
        ("Second", "give-up", {"way": "store"}),
    ):
        war.do(army, action, fields)
        entries.append(ChronicleEntry.objects.first())
    assert "“Ford Guard was split in two.”" in text(war.undo(entries[0]))
    assert "“Second gave up a resource.”" in text(war.undo(entries[1]))
    for entry in reversed(entries):
        war.undo(entry)
    assert (war.army("Ford Guard").resources, treasury(war), stores()) == (["improved-armor"], 60, [])


def test_unlike_armies_cannot_be_combined(war):
    war.gm.press(
        war.url("army-act", war.army("Archers"), "combine"),
        war.army("Archers"),
        other=war.army("Knights").key,
        leader="ours",
    )
    assert (war.army("Archers").size, war.army("Knights").status) == ("medium", "ready")


def test_only_an_army_at_half_hp_can_be_reformed(war):
    url = war.url("army-act", war.army("Archers"), "reform")
    war.set(war.army("Archers"), hp=12)
    war.gm.press(url, war.army("Archers"))
    war.set(war.army("Archers"), hp=11)
    war.gm.press(url, war.army("Archers"))
    assert (war.army("Archers").size, war.army("Archers").hp, war.army("Archers").morale) == ("small", 11, -1)


def test_none_of_this_can_be_done_in_a_battle(war):
    war.duel()
    for action in ("buy", "give-up", "split", "disband", "train", "reserve", "assign"):
        assert "is in a battle" in text(war.gm.press(war.url("army-act", war.army("Guard"), action), war.army("Guard")))


def test_a_reserve_needs_room_and_is_paid_once_a_turn(war):
    assert "no free building" in text(war.do("Guard", "reserve"))
    war.do("Archers", "reserve")
    assert "no free building" in text(war.do("Knights", "reserve"))
    war.advance(28)
    assert treasury(war) == 60 - 4 * 7 - 3
    war.do("Archers", "call-up")
    assert war.army("Archers").reserve is None


def test_training_takes_its_time_and_its_price(war):
    war.do("Guard", "train", tactic="taunt", days=3, price=5)
    war.advance(2)
    assert (war.army("Guard").tactics, treasury(war)) == (["defensive-wall"], 55)
    war.advance(1)
    assert war.army("Guard").tactics == ["defensive-wall", "taunt"]


def test_a_soldier_can_be_promoted_and_a_commander_assigned(war):
    war.do("Knights", "promote", name="Ysa", hit_dice=6)
    assert war.army("Knights").commander.in_rules.leadership == 6
    war.do("Guard", "assign", commander=war.commander("Ysa").pk)
    assert (war.army("Knights").commander, war.commander("Aude").leads) == (None, None)


def test_raising_costs_the_resources_and_an_academy_gives_a_tactic(war):
    Settlement.objects.update(buildings={"military-academy": 1})
    war.gm.submit(war.url("unit-type", "stock-hobgoblin-army"), size="large", price=3)
    assert (treasury(war), war.army("Hobgoblin").tactics_owed) == (60 - 2 * (3 + 5 + 2) - 3, 1)
    assert "That costs 200 BP" in text(war.gm.submit(war.url("unit-type", "stock-hobgoblin-army"), size="colossal"))
    assert Army.objects.count() == 7
