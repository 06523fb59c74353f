import pytest

from battles.games.kingdom import setup
from tests.visitor import text
from theater.map import meetings


@pytest.fixture
def free(crown):
    """The Crown in setup mode, where orders are free and immediate."""
    crown.edit("settings", in_setup="on")
    return crown


def test_setup_mode_pays_for_nothing_and_heeds_no_limit(free):
    for name in ("F2", "D4", "A1"):
        free.order("claim", hex=name)
    free.build("castle", site={"lot": 2})
    assert (free.total("control_dc"), free.state.treasury, free.state.unrest, free.plan) == (33, 60, 1, [])


def test_a_road_is_painted_on_the_map_and_a_painted_one_counts(free):
    free.order("improve", hex="F3", improvement="road")
    hex_map = free.campaign.map_set.get().hex_map
    assert hex_map.has_road(hex_map.find("F3"))
    # E4, F4 and G4 were painted, and F3 makes four.
    assert free.total("economy") == 30
    free.undo()
    assert free.campaign.map_set.get().hex_map.has_road(hex_map.find("F3")) is False


def test_an_army_fights_behind_its_kingdoms_fort(free):
    free.order("improve", hex="E4", improvement="fort")
    for name in ("Guard", "Fangs"):
        free.set(free.army(name), place="E4")
    battle = meetings.prepare(seat=free.seat, key=free.gm.get(free.url("map")).context["meetings"][0].battle.key)
    state = setup.initial_state(battle)
    assert [(work.name, work.defense) for work in state.fortifications[0].parts] == [("Fort", 4)]
    assert [force.army.name for force in state.forces if force.fortification] == ["Ford Guard"]


def test_a_siege_meets_the_walls_that_stand_undamaged(free):
    def works():
        return [
            (work.kind, work.defense)
            for work in setup.initial_state(free.battle("Siege").battle).fortifications[0].parts
        ]

    assert works() == [("walls", 2), ("moat", 1), ("stone", 2), ("stone", 2)]
    tower = next(each for each in free.capital.buildings if each.slug == "watchtower")
    free.edit("building", query=f"town={free.capital.key}&building={tower.id}", damaged="on")
    free.edit("modifier", name="Sapped", defense=-1, town=free.capital.key)
    assert works() == [("walls", 1), ("moat", 1), ("stone", 2)]


def test_a_reserve_takes_the_field_when_its_barracks_go(free):
    free.do("Heron", "reserve")
    assert free.army("Heron").reserve
    barracks = next(each for each in free.capital.buildings if each.slug == "barracks")
    free.order("demolish", town=free.capital.key, number=barracks.id)
    assert free.army("Heron").reserve is None


def test_a_lost_town_becomes_a_free_city_that_can_be_claimed_again(crown):
    crown.order("found", now=True, hex="E5", name="Southey", key="")
    crown.order("abandon", now=True, hex="E5")
    assert crown.campaign.settlement_set.get(name="Southey").faction.name == "Free cities"
    assert "Southey is a free city" in crown.gm.read(f"{crown.page('land')}?hex=E5")
    crown.order("claim", now=True, hex="E5")
    assert crown.campaign.settlement_set.get(name="Southey").faction.name == "The Crown"


def test_two_kingdoms_cannot_claim_one_hex(crown):
    crown.gm.submit(crown.url("kingdom-new"), name="Marches", start="running")
    crown.name = "Marches"
    assert "F3 has been claimed already" in crown.order("claim", hex="F3")
    assert "F3 has been claimed already" in text(crown.edit("status", query="hex=F3", status="claimed"))


def test_a_hidden_feature_counts_once_it_is_found(crown):
    crown.edit("hex", query="hex=E4", hidden=["resource"])
    assert crown.total("economy") == 29
    crown.edit("find", query="hex=E4")
    assert crown.total("economy") == 30


def test_several_hexes_are_marked_at_once(crown):
    crown.edit("status", query="hex=A1&hex=B1", status="cleared")
    assert [crown.hex(name).status for name in ("A1", "B1", "C1")] == ["cleared", "cleared", "unexplored"]


def test_a_kingdom_with_no_map_keeps_a_list(crown):
    crown.gm.submit(crown.url("kingdom-new"), name="Marches", start="running", on_map=[])
    crown.name = "Marches"
    crown.edit("new-hex", name="Fields", copies=3, improvements=["farm"])
    crown.order("found", hex="Fields 1", name="Marchtown", key="")
    crown.edit("hex", query="hex=Fields+1", name="Home")
    assert (crown.capital.hex, crown.total("control_dc")) == ("Home", 24)
    assert "Marchtown stands in Home" in text(crown.edit("remove-hex", query="hex=Home"))
    assert "cannot have all of these" in text(crown.edit("hex", query="hex=Home", improvements=["mine", "quarry"]))
    assert "These hexes are not on the map" in text(crown.edit("settings", on_map="on"))


def test_a_building_shows_its_discount_and_what_it_would_change_before_it_is_bought(crown):
    town = crown.page("town", crown.capital.key)
    assert "Half price, thanks to: Town hall 3 BP" in crown.gm.read(town)
    page = crown.gm.read(f"{town}?build=arena")
    assert "Arena · 40 BP" in page
    assert "Stability check 80% to 95%" in page


def test_the_list_sorts_by_what_a_building_gives_for_its_cost(crown):
    wares = crown.gm.get(crown.page("town", crown.capital.key), {"sort": "defense"}).context["wares"]
    worth = [each.entry.gives.get("defense", 0) / max(1, each.cost) for each in wares]
    assert (len(wares), wares[0].entry.slug, worth) == (70, "barracks", sorted(worth, reverse=True))


def test_a_placement_rule_is_a_warning_and_a_taken_lot_is_not(crown):
    assert "That lot is taken" in crown.build("shop", site={"lot": 0})
    assert "must wait. Shop: Homes of its own must stand beside it" in crown.build("shop", site={"lot": 3})
    crown.decide("allow")
    crown.decide("approve")
    assert crown.capital.buildings[-1].lots == (3,)


def test_only_the_gm_moves_a_building_that_has_its_place(crown):
    ruler = crown.seat_player("Rhea", "ruler")
    jail = next(each for each in crown.capital.buildings if each.slug == "jail")
    assert "Only the GM can move" in crown.order(
        "place", ruler, town=crown.capital.key, number=jail.id, site={"lot": 3}
    )
    crown.order("place", town=crown.capital.key, number=jail.id, site={"lot": 4})
    assert crown.capital.building(jail.id).lots == (4,)


def test_a_magic_item_is_named_and_bought(crown):
    temple = next(each for each in crown.capital.buildings if each.slug == "temple")
    crown.edit("building", {"name-0": "Wand", "price-0": 2500}, query=f"town={crown.capital.key}&building={temple.id}")
    assert "Wand · 2,500 gp" in crown.gm.read(crown.page("town", crown.capital.key))
    crown.order("item", now=True, town=crown.capital.key, number=temple.id, place=0, way="bought")
    assert (crown.capital.building(temple.id).items, crown.state.treasury) == ((), 58)


def test_a_page_about_something_that_has_gone_says_so(crown):
    assert crown.gm.get(crown.page("town", "gone"), follow=True).redirect_chain[-1][0] == crown.page(
        "town", crown.capital.key
    )
    assert "no settlement" in text(crown.gm.get(f"{crown.page('edit', 'town')}?town=gone", follow=True))
    assert "nothing was done" in text(crown.gm.press(f"{crown.page('edit', 'end-event')}?n=0", crown.record))
