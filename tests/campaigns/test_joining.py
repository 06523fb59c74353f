from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from campaigns.models import Attempt, User
from tests.visitor import Visitor, text

PASSWORD = "ford-at-dawn"


def personal(war, name):
    return war.member(name).link.get_absolute_url()


def come_back(link):
    (phone := Visitor()).post(link)
    return phone


def test_a_name_is_all_that_it_takes(war):
    page = Visitor().submit(war.link(), name="  Zoé  d’Arc ")
    assert "Zoé d’Arc · Turn 1" in text(page)
    assert not war.member("Zoé d’Arc").user.has_usable_password()


def test_opening_a_link_changes_nothing(war, player):
    phone = Visitor()
    assert "Come back as Anna" in phone.read(personal(war, "Anna"))
    assert phone.get(war.url("overview")).status_code == 302


def test_a_name_at_the_table_cannot_be_taken(war, player):
    assert "ask the GM for your link" in text(Visitor().submit(war.link(), name="anna"))


def test_a_name_may_be_used_in_two_campaigns(war, rival, player):
    rival.join("Anna")
    assert rival.member("Anna").user.username == "Anna-2"


def test_a_password_signs_in(war):
    assert Visitor().submit(war.link(), name="Bram", password="short").status_code == 422
    war.join("Bram", "Archers", password=PASSWORD)
    assert "The War of the Ford" in text(Visitor().submit("/sign-in/", username="Bram", password=PASSWORD))


def test_the_personal_link_lets_a_second_phone_in(war, player):
    link = personal(war, "Anna")
    assert link in player.get("/account/").text
    assert link in war.gm.get(war.url("member", war.member("Anna"))).text
    assert ["Ford Guard" in phone.read(war.url("overview")) for phone in (come_back(link), player)] == [True, True]


def test_a_new_link_shuts_the_lost_phone_out(war, player):
    old = personal(war, "Anna")
    war.gm.post(war.url("member-link", war.member("Anna")))
    assert (player.get(war.url("overview")).status_code, Visitor().post(old).status_code) == (404, 404)
    assert personal(war, "Anna") not in player.get("/account/").text
    assert player.post("/account/password/", {"new_password1": PASSWORD, "new_password2": PASSWORD}).status_code == 403
    assert "Someone at this table" in text(player.submit(war.link(), name="Anna"))
    assert "Ford Guard" in come_back(personal(war, "Anna")).read(war.url("overview"))


def test_a_forgotten_password_is_replaced_from_the_link(war):
    war.join("Bram", password="forgotten-already")
    come_back(personal(war, "Bram")).submit("/account/password/", new_password1=PASSWORD, new_password2=PASSWORD)
    assert war.member("Bram").user.check_password(PASSWORD)


def test_a_gm_gains_no_other_campaign_from_a_players_link(war, rival, player):
    player.submit(rival.link(), name="Anna")
    assert [player.get(each.url("overview")).status_code for each in (war, rival)] == [200, 200]
    gm_as_anna = come_back(personal(war, "Anna"))
    gm_as_anna.get(rival.link())
    assert gm_as_anna.get(rival.url("overview")).status_code == 404
    assert gm_as_anna.get("/account/password/").status_code == 403
    assert personal(rival, "Anna") not in gm_as_anna.get("/account/").text


def test_an_account_of_the_site_joins_as_itself_and_has_no_link(war, rival):
    rival.gm.submit(war.link(), name="Visiting")
    member = war.member("Visiting")
    assert (member.user.username, hasattr(member, "link")) == ("rival", False)
    assert "An admin can reset" in text(war.gm.post(war.url("member-link", member), follow=True))


def test_links_end_when_a_guest_gets_a_full_account(war, player):
    User.objects.filter(username="Anna").update(guest=False, is_staff=True)
    assert player.get("/admin/").status_code == 302
    assert Visitor().post(personal(war, "Anna")).status_code == 404


def test_a_guest_starts_no_campaign(player):
    assert player.post("/", {"name": "Mine"}).status_code == 403


@pytest.mark.parametrize("kind", ["join", "display"])
def test_a_revoked_link_stops_working(war, kind):
    old = war.link(kind)
    war.gm.post(war.url("link", kind), {"revoke": 1})
    assert war.link(kind) != old
    assert Visitor().get(old).status_code == 404


def test_a_co_gm_runs_the_campaign_but_cannot_oust_its_founder(war, player):
    war.place("Anna", role="gm")
    assert "Red Fangs" in player.read(war.url("armies"))
    founder = war.campaign.membership_set.first()
    assert "stays its GM" in text(player.post(war.url("member-remove", founder), follow=True))
    assert "stays its GM" in text(player.submit(war.url("member", founder), role="player"))
    assert "Another GM" in text(war.gm.submit(war.url("member", founder), role="player"))


def test_a_commanders_player_plays_their_army(war):
    phone = war.join("Bram")
    war.place("Bram", commanders=[war.commander("Perrin").key])
    assert "Your armies Greenwood Archers" in phone.read(war.url("overview"))


@pytest.mark.parametrize("address", ["/sign-in/", "/admin/login/"])
def test_guessing_a_password_is_limited(db, address):
    User.objects.create_user("gm", password=PASSWORD)

    def attempt(password, source="127.0.0.1"):
        return Visitor().post(address, {"username": "gm", "password": password}, REMOTE_ADDR=source).status_code

    assert [attempt(PASSWORD) for _ in range(6)] == [302] * 6
    assert [attempt("wrong") for _ in range(6)] == [200] * 5 + [429]
    assert (attempt(PASSWORD), attempt(PASSWORD, "127.0.0.2")) == (429, 302)
    Attempt.objects.update(expires=timezone.now() - timedelta(seconds=1))
    assert attempt(PASSWORD) == 302


def test_guessing_a_link_is_limited(war):
    guesses = [Visitor().get(f"/{kind}/guess/").status_code for kind in ("join", "return") for _ in range(11)]
    assert guesses == [404] * 20 + [429] * 2
    assert Visitor().get(war.link()).status_code == 429


def test_joining_is_limited(war):
    link = war.link()
    assert [Visitor().post(link, {"name": f"Bot {n}"}).status_code for n in range(31)] == [302] * 30 + [429]


def test_links_carry_the_address_that_phones_can_reach(war, settings, monkeypatch):
    adapters = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.20"}
    found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    link = war.link()

    def page(**query):
        return text(war.gm.get(war.url("members"), query, headers={"host": "127.0.0.1:8000"}))

    settings.ALLOWED_HOSTS = ["127.0.0.1"]
    assert "--lan" in page()
    settings.ALLOWED_HOSTS = ["*"]
    assert f"http://192.168.1.20:8000{link}" in page(host="example.org")
    assert f"http://172.17.0.1:8000{link}" in page(host="172.17.0.1")
