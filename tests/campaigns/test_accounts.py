import pytest

from campaigns.accounts import users
from campaigns.models import User
from tests.visitor import Visitor, text

pytestmark = pytest.mark.django_db
OWNER = {"username": "gm", "password1": "ford-at-dawn", "password2": "ford-at-dawn"}


def test_the_link_creates_an_admin_once():
    link = f"/welcome/{users.invite_owner()}/"
    assert "Your campaigns" in text(Visitor().submit(link, OWNER))
    assert Visitor().post(link, OWNER | {"username": "late"}).status_code == 410
    assert list(User.objects.values_list("username", "is_superuser")) == [("gm", True)]
    assert users.invite_owner() is None


def test_a_new_link_ends_the_old_one():
    old, new = users.invite_owner(), users.invite_owner()
    assert (users.is_open(old), users.is_open(new)) == (False, True)


def test_a_weak_password_leaves_the_link_open():
    token = users.invite_owner()
    assert "too short" in text(Visitor().submit(f"/welcome/{token}/", OWNER, password1="abc", password2="abc"))
    assert users.is_open(token)


def test_each_user_has_their_own_language(war, rival):
    war.gm.post("/language/", {"language": "fr"})
    sheet = Visitor(war.seat.user).read(war.url("army", war.army("Guard")))
    assert [term for term in ("FPA", "VDéf", "MA", "PV", "PC", "Armures améliorées") if term not in sheet] == []
    assert "Improved armor" in rival.gm.read(rival.url("army", rival.army("Guard")))


def test_the_language_switch_never_leaves_the_site():
    assert Visitor().post("/language/", {"language": "fr", "next": "//elsewhere.invalid/"}).url == "/"
