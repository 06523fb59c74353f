"""A campaign of divisions: two armies a day's march apart, which do not know it."""

from django.db import transaction
from django.utils.translation import gettext as _

from armies.models import Division, General
from campaigns.access import Seat
from campaigns.history import records
from campaigns.models import Campaign, Faction, User
from rulesets.core.calendar import HOUR
from rulesets.core.hex_map import Town
from rulesets.divisions.tables import Numbers
from theater.demo.parts import add, add_map
from theater.models import Map

LAND = """
m m h h . f f f . . . r . . f f . h h m
 m h . . f f . . . . . r . f f . . h m m
h . . 1 1 1 1 1 1 1 1 b 1 1 1 . . . h h
 . . 1 . . f . . h . r . . . 1 . f . . h
. . 1 . f f . . h h r . . . . 1 f f . .
 3 3 3 3 3 3 3 3 3 3 b 2 2 2 2 2 2 2 2 2
. . . 2 . . . . . . . r . . h . 1 . . .
 . f . 2 . . f . . . . r . h h . 1 . f .
f f . . 2 . f f . s s r . . . . 1 . f f
 f . . . 2 2 2 2 2 2 2 b 1 1 1 1 . . . f
. . h . . . . . s s . . r . . . . . h .
 . h h . . . . s s w w w w . . f f h h m
"""


def _division(seat: Seat, side: Faction, place: str, name: str, arm: str, men: int, experience: str) -> Division:
    nation = "french" if side.color == "azure" else "austrian"
    morale = Numbers().whole(f"experience.{experience}.morale")
    figures = {"arm": arm, "men": men, "experience": experience, "morale": morale}
    return add(seat, Division, faction=side, name=name, nation=nation, place=place, **figures)


@transaction.atomic
def create(user: User) -> Map:
    seat = records.create_campaign(
        user=user, campaign=Campaign(rulesets=["divisions"], name=_("The Road to Sankt Veit"), minute=5 * HOUR)
    )
    france = add(seat, Faction, name=_("France"), kind="faction", emblem="pale")
    austria = add(seat, Faction, name=_("Austria"), kind="faction", color="gules", emblem="bend")
    towns = {"C6": "Lindau", "L6": "Sankt Veit", "P6": "Oberau", "M3": "Weiden", "I10": "Moosbach"}
    drawn = add_map(seat, LAND, 4, {label: Town(name) for label, name in towns.items()})

    first = _division(seat, france, "G6", _("1st Division"), "infantry", 8000, "veteran")
    second = _division(seat, france, "E6", _("2nd Division"), "infantry", 7000, "trained")
    _division(seat, france, "G6", _("Light Division"), "light-infantry", 4000, "veteran")
    _division(seat, france, "H6", _("Dragoons"), "cavalry", 2400, "trained")
    _division(seat, france, "G6", _("Artillery Reserve"), "artillery", 36, "trained")
    add(seat, General, faction=france, name="Valmont", bonus=2, rides_with=first, chief=True, strategy=10)
    add(seat, General, faction=france, name="Aubrac", bonus=1, rides_with=second)

    right = _division(seat, austria, "M6", _("Right Column"), "infantry", 9000, "trained")
    _division(seat, austria, "P6", _("Left Column"), "infantry", 8000, "conscript")
    _division(seat, austria, "L6", _("Landwehr"), "infantry", 7000, "militia")
    _division(seat, austria, "M3", _("Hussars"), "cavalry", 900, "trained")
    add(seat, General, faction=austria, name="Falkenau", bonus=1, rides_with=right, chief=True)
    return drawn
