"""Signing in by the name that one gave, and being shut out."""

import pytest

from campaigns.live import broadcast
from tests.visitor import Visitor, text

PASSWORD = "ford-at-dawn"


def sign_in(name, password=PASSWORD):
    visitor = Visitor()
    visitor.submit("/sign-in/", username=name, password=password)
    return visitor


def is_in(visitor, war):
    return visitor.get(war.url("overview")).status_code == 200


@pytest.mark.parametrize("typed", ["Jean Luc", "jean luc", "JEAN-LUC", " Jean  Luc "])
def test_a_player_signs_in_by_the_name_that_they_gave(war, typed):
    war.join("Jean Luc", password=PASSWORD)
    assert (is_in(sign_in(typed), war), is_in(sign_in(typed, "another-one"), war)) == (True, False)


def test_namesakes_are_told_apart_by_their_passwords(war, rival):
    war.join("Élise", password=PASSWORD)
    rival.join("Élise", password="dusk-on-the-moor")
    first, second = sign_in("élise"), sign_in("ÉLISE", "dusk-on-the-moor")
    assert [is_in(visitor, each) for visitor in (first, second) for each in (war, rival)] == [True, False, False, True]


def test_every_spelling_of_a_name_shares_one_limit_on_guesses(war):
    war.join("Jean Luc", password=PASSWORD)
    for name in ("Jean Luc", "jean-luc", "JEAN LUC", "Jéan Luc", "jean  luc"):
        sign_in(name, "a-wrong-guess")
    assert "Too many tries" in text(Visitor().submit("/sign-in/", username="Jean Luc", password=PASSWORD))


def test_a_new_link_shuts_out_a_password_that_the_old_one_set(war, player):
    finder = Visitor()
    finder.submit(war.member("Anna").link.get_absolute_url())
    finder.submit("/account/password/", new_password1=PASSWORD, new_password2=PASSWORD)
    finder = sign_in("Anna")
    assert is_in(finder, war)
    war.gm.post(war.url("member-link", war.member("Anna")))
    assert (is_in(finder, war), is_in(sign_in("Anna"), war)) == (False, False)
    player.submit(war.member("Anna").link.get_absolute_url())
    assert is_in(player, war)


@pytest.mark.parametrize(
    ("address", "form"),
    [("/account/password/", {"new_password1": PASSWORD, "new_password2": PASSWORD}), ("/sign-out/", {})],
)
def test_a_change_of_password_or_signing_out_ends_the_streams(war, player, monkeypatch, address, form):
    dismissed = []
    monkeypatch.setattr(broadcast, "close_streams", lambda campaign, seat: dismissed.append(seat))
    player.post(address, form)
    assert dismissed == [war.member("Anna").key]


@pytest.mark.parametrize("address", ["/account/", "/account/password/"])
def test_a_guests_account_shows_the_name_that_they_gave(war, address):
    shown = war.join("Jean Luc").read(address)
    assert ("Jean Luc" in shown, "Jean-Luc" in shown) == (True, False)
