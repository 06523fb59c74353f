"""The captor's choices, for the GM and for a player."""

import pytest

from armies.models import Casualties
from kingdoms.models import Demand
from tests.visitor import text


def choose(realm, action, by=None, held=None, **fields):
    return text((by or realm.gm).submit(realm.url("captive-act", held or realm.commander("Snagrat"), action), fields))


@pytest.fixture
def anna(realm):
    return realm.join("Anna", "Guard")


@pytest.mark.parametrize(("action", "status", "infamy"), [("release", "free", 0), ("execute", "killed", 1)])
def test_a_player_releases_or_executes_at_once_and_the_gm_can_undo_it(realm, anna, action, status, infamy):
    assert "Snagrat" in anna.read(realm.url("overview"))
    choose(realm, action, anna)
    assert (realm.commander("Snagrat").status, realm.state.infamy) == (status, infamy)
    assert "no such captive" in text(
        anna.post(realm.url("captive-act", realm.commander("Snagrat"), action), follow=True)
    )
    realm.undo()
    assert (realm.commander("Snagrat").status, realm.state.infamy) == ("captured", 0)


def test_a_players_ransom_waits_for_the_gm_who_finds_it_filled_in(realm, anna):
    treasury = realm.state.treasury
    choose(realm, "ransom", anna, price=9)
    assert realm.commander("Snagrat").status == "captured"
    assert "Anna asks about Snagrat: Ransom." in realm.gm.read(realm.url("overview"))
    choose(realm, "ransom")
    assert (realm.commander("Snagrat").status, realm.state.treasury) == ("free", treasury + 9)
    assert not Demand.current(realm.campaign)
    assert "Snagrat was ransomed" in anna.read(realm.url("chronicle"))


def test_an_exchange_needs_one_of_the_captors_own(realm, anna):
    address = realm.url("captive-act", realm.commander("Snagrat"), "exchange")
    assert "The Horde holds nobody to give in return" in text(anna.get(address, follow=True))
    realm.set(realm.commander("Nyx"), status="captured", captor=realm.faction("Horde"))
    choose(realm, "exchange", anna)
    choose(realm, "exchange")
    assert {realm.commander(name).status for name in ("Nyx", "Snagrat")} == {"free"}


def test_questioning_reveals_an_army_to_the_captors_side_alone(realm, anna):
    other = realm.join("Odo")
    trolls = realm.army("Trolls")
    assert "Trolls" not in anna.read(realm.url("captive-act", realm.commander("Snagrat"), "question"))
    choose(realm, "question", anna)
    choose(realm, "question", army=trolls.key)
    assert "DV" in anna.read(realm.url("army", trolls))
    assert other.get(realm.url("army", trolls)).status_code == 404
    realm.undo()
    assert anna.get(realm.url("army", trolls)).status_code == 404


def test_an_army_whose_place_is_told_shows_on_the_map_for_a_week(realm, anna):
    choose(realm, "question", army=realm.army("Trolls").key, told="place")
    assert "Snagrat said where Bridge Trolls is: L4" in anna.read(realm.url("chronicle"))
    assert "Bridge Trolls" in anna.read(realm.url("map"))
    realm.weeks(1)
    assert "Bridge Trolls" not in anna.read(realm.url("map"))


def test_the_captives_own_side_has_no_choice(realm):
    emil = realm.join("Emil", "Fangs")
    assert "Snagrat Held by The Crown." in emil.read(realm.url("war"))
    emil.post(realm.url("captive-act", realm.commander("Snagrat"), "release"), {"seen_version": 1})
    assert realm.commander("Snagrat").status == "captured"


def test_prisoners_are_exchanged_one_for_one(typed):
    typed.finish(typed.duel("Guard", "Trolls"), "Horde", Guard="defeated")
    typed.finish(typed.duel("Heron", "Fangs"), "Crown", Fangs="defeated")
    ours, theirs = (Casualties.objects.filter(name=name) for name in ("Ford Guard", "Red Fangs"))
    choose(typed, "exchange", held=theirs.get())
    assert (ours.get().prisoners, theirs.get().prisoners, typed.manpower().prisoners) == (0, 75, 0)


def test_questioning_leaves_another_request_waiting_and_tells_the_captives_side_nothing(realm, anna):
    emil = realm.join("Emil", "Fangs")
    choose(realm, "ransom", anna, price=9)
    assert "Snagrat was questioned. Undo" in choose(realm, "question")
    assert Demand.current(realm.campaign).get().action == "ransom"
    assert ["was questioned" in each.read(realm.url("chronicle")) for each in (anna, emil)] == [True, False]
