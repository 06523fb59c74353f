"""The demo's war with stakes: the Crown besieges a town that the Horde has taken, and musters more men."""

import msgspec
from django.utils.translation import gettext as _

from armies.models import Army, Siege, UnitType
from armies.raising import services as raising
from campaigns.access import Seat
from campaigns.history import records
from campaigns.models import Campaign, Faction, Settlement, new_key
from commanders.models import Commander
from kingdoms.missions.scene import Scene
from kingdoms.missions.services import ready_made
from kingdoms.models import Mission
from kingdoms.recruiting import services as recruiting
from kingdoms.sieges import services as sieges
from rulesets.kingdom.war import missions
from rulesets.kingdom.war.settings import ALL_ON
from theater.demo.parts import add

SALTMARKET = "D7"


def _troops(template: str, side: Faction, size: str, name: str) -> Army:
    return raising.of_type(UnitType.objects.get(campaign=None, key=template), side, size, name)


def _take_the_field(seat: Seat, army: Army, **fields: object) -> Army:
    for name, value in fields.items():
        setattr(army, name, value)
    raising.save_army(seat=seat, record=army)
    return army


def begin(seat: Seat, crown: Faction, horde: Faction, capital: Settlement) -> None:
    campaign = Campaign.objects.get(pk=seat.campaign.pk)
    campaign.war = msgspec.to_builtins(ALL_ON)
    records.save(seat=seat, record=campaign, version=campaign.version)
    seat.campaign.refresh_from_db()
    crown, horde = (seat.get(Faction, side.key) for side in (crown, horde))
    horde.population = 40_000
    records.save(seat=seat, record=horde, version=horde.version)
    # The High King lent these, so they leave the barony its manpower.
    for veterans in Army.standing(seat.campaign).filter(faction=crown):
        veterans.is_foreign = True
        raising.save_army(seat=seat, record=veterans, version=veterans.version)
    _besiege_saltmarket(seat, crown, horde)
    levy = _troops("stock-army-medium", crown, "small", _("Highbridge Volunteers"))
    recruiting.levy(seat=seat, army=levy, settlement=seat.get(Settlement, capital.key))
    company = _troops("stock-elite-army-commandos", crown, "medium", _("Black Company of the Salt Road"))
    # The book gives them one more than their ACR allows.
    del company.tactics[1:]
    recruiting.offer(seat=seat, army=company, key=new_key())
    add(
        seat,
        Commander,
        name="Snagrat",
        faction=horde,
        level=3,
        status=Commander.Status.CAPTURED,
        captor=crown,
        ransom=2,
    )


def _besiege_saltmarket(seat: Seat, crown: Faction, horde: Faction) -> None:
    buildings = {"city-wall": 3, "watchtower": 1, "barracks": 1, "market": 1, "inn": 1, "house": 4}
    town = add(seat, Settlement, name=_("Saltmarket"), faction=horde, buildings=buildings, damage=2, eaten=2.0)
    chief = add(seat, Commander, name="Varzug", faction=horde, level=4, charisma=1, ranks=2)
    holders = _troops("stock-hobgoblin-army", horde, "large", _("Iron Jaws"))
    _take_the_field(seat, holders, place=SALTMARKET, commander=chief)
    captain = add(seat, Commander, name="Thibault", faction=crown, level=4, charisma=2, ranks=3)
    levy = _troops("stock-army-large", crown, "large", _("Ford Levy"))
    _take_the_field(seat, levy, place=SALTMARKET, commander=captain, resources=["siege-engines:1"])
    scouts = _troops("stock-halfling-scouts", crown, "small", _("Marsh Scouts"))
    _take_the_field(seat, scouts, place=SALTMARKET, commander=Commander.current(seat.campaign).get(name="Ysolde"))
    sieges.besiege(seat=seat, settlement=town.key, armies=[levy.key, scouts.key])
    siege = Siege.current(seat.campaign).get()
    siege.weeks = 2
    records.save(seat=seat, record=siege, version=siege.version)
    field = Scene(seat.campaign, siege=siege).field
    assert field
    gate = ready_made("gate", missions.ready_made(field, crown.key)["gate"])
    add(seat, Mission, faction=crown, siege_key=siege.key, **gate)
