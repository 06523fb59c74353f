import pytest

from armies.models import Caster, Character, Unit
from tests.visitor import text


def test_a_caster_has_stock_spells_and_the_gms_own(war):
    own = {"row0-name": "War song", "row0-morale": 2, "row0-test": "on"}
    war.gm.submit(war.url("fighter-new", "casters"), own, name="Hag", dread=2)
    hag = Caster.objects.get(name="Hag")
    assert "Dread, Dread, War song" in war.gm.read(war.url("barracks"))
    war.gm.submit(war.url("fighter-edit", "casters", hag), dread=0)
    assert Caster.objects.get(name="Hag").spells == [{"name": "War song", "morale": 2, "test": True}]
    assert "Dread (Morale −1)" in war.gm.read(war.url("chronicle"))
    war.undo()
    assert len(Caster.objects.get(name="Hag").spells) == 3


def test_a_character_is_copied_with_its_weapons_and_removed(war):
    sentry = Character.objects.get(name="Orc sentry")
    war.gm.submit(war.url("fighter-new", "characters") + f"?from={sentry.key}", hp_max=30)
    copy = Character.objects.get(name="Orc sentry 2")
    assert (copy.hp, copy.weapons, Character.objects.get(pk=sentry.pk).hp_max) == (30, sentry.weapons, 11)
    war.gm.press(war.url("fighter-remove", "characters", copy), copy)
    assert not Character.current(war.campaign).filter(pk=copy.pk).exists()


@pytest.mark.parametrize(
    ("kind", "fields", "error"),
    [
        ("units", {"force": 51}, "less than or equal to 50"),
        ("casters", {"row0-name": "Idle"}, "A spell must change Force or Morale"),
        ("casters", {"row0-force": 1}, "Give it a name"),
        ("characters", {"row0-name": "Club", "row0-reach": 1}, "Club: “” is not damage dice"),
        ("characters", {"row0-name": "Club", "row0-damage": "d6"}, "needs a reach or a range"),
        ("characters", {"hp": 13}, "hp must be from 0 to 12"),
        ("characters", {"attack": 999}, "must be from 0 to 200"),
    ],
)
def test_bad_figures_are_refused_with_their_cause(war, kind, fields, error):
    response = war.gm.submit(war.url("fighter-new", kind), fields, name="New")
    assert (response.status_code, error in text(response)) == (422, True)


def test_a_player_sees_their_own_sides_barracks(war):
    player = war.join("Anna")
    war.place("Anna", units=Unit.objects.get(name="Miners").key)
    assert "Miners Force 3, Morale 3" in player.read(war.url("overview"))
    seen = player.read(war.url("barracks"))
    assert ("Spearmen" in seen, "Ogres" in seen, "New unit" in seen) == (True, False, False)
