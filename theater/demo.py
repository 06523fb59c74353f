"""A small war to try the app on, named in the user's language."""

from typing import Any, TypeVar

from django.db import transaction
from django.utils.translation import gettext as _

from armies import mustering
from armies.models import Army
from battles import stored
from battles.kingdom.setup import Placement, Setup
from battles.models import Battle
from campaigns import records
from campaigns.access import Seat
from campaigns.models import Campaign, Faction, Record, Settlement, User
from commanders.models import Commander

Kept = TypeVar("Kept", bound=Record)


@transaction.atomic
def create(user: User) -> Battle:
    """Returns the battle to fight first."""
    seat = records.found_campaign(user=user, campaign=Campaign(name=_("The War of the Ford")))
    crown = _add(
        seat,
        Faction,
        name=_("The Crown"),
        economy=28,
        loyalty=24,
        stability=26,
        unrest=1,
        control_dc=32,
        treasury=60,
        income=45,
    )
    horde = _add(seat, Faction, name=_("The Horde"), kind="faction", color="gules", emblem="saltire")
    town = _add(
        seat,
        Settlement,
        name=_("Highbridge"),
        faction=crown,
        buildings={"city-wall": 2, "moat": 1, "watchtower": 1, "barracks": 1, "smithy": 1, "herbalist": 1},
    )
    guard, archers, knights = _crown_armies(seat, crown)
    fangs, riders, trolls = _horde_armies(seat, horde)

    besiegers = (Placement(trolls.key, horde.key), Placement(fangs.key, horde.key))
    defenders = tuple(Placement(army.key, crown.key, fortified=True) for army in (knights, archers))
    siege = Setup((*defenders, *besiegers), conditions=("rain", "dim-light"), terrain="urban", settlement=town.key)
    _add(seat, Battle, name=_("Siege of Highbridge"), setup=stored.as_json(siege))
    ford = Setup(tuple(Placement(army.key, army.faction.key) for army in (guard, archers, fangs, riders)))
    notes = _("The Horde is crossing the river at dawn. Start the battle, then press Enter to play each round.")
    return _add(seat, Battle, name=_("Battle of the Ford"), setup=stored.as_json(ford), notes=notes)


def _add(seat: Seat, model: type[Kept], **fields: Any) -> Kept:
    record = model(campaign=seat.campaign, **fields)
    records.save(seat=seat, record=record)
    return record


def _raise(seat: Seat, faction: Faction, **fields: Any) -> Army:
    army = Army(campaign=seat.campaign, faction=faction, **fields)
    army.hp = army.hp_max
    mustering.save_army(seat=seat, record=army)
    return army


def _crown_armies(seat: Seat, crown: Faction) -> tuple[Army, Army, Army]:
    aude = _add(
        seat,
        Commander,
        name="Aude",
        faction=crown,
        level=7,
        charisma=2,
        ranks=5,
        role="general",
        boons=["flexible-tactics"],
        role_boon_taken=True,
        player_character=True,
    )
    perrin = _add(seat, Commander, name="Perrin", faction=crown, level=5, charisma=1, ranks=5, boons=["triage"])
    return (
        _raise(
            seat,
            crown,
            name=_("Ford Guard"),
            creature=_("human pikemen"),
            alignment="LG",
            size="large",
            cr="3",
            morale=1,
            commander=aude,
            tactics=["defensive-wall"],
            resources=["improved-armor"],
            abilities=["bravery:1"],
        ),
        _raise(
            seat,
            crown,
            name=_("Greenwood Archers"),
            creature=_("elven rangers"),
            alignment="CG",
            size="medium",
            cr="4",
            commander=perrin,
            tactics=["sniper-support"],
            resources=["ranged-weapons", "healing-potions"],
            abilities=["favored-enemy:orc", "low-light-vision"],
        ),
        _raise(
            seat,
            crown,
            name=_("Knights of the Heron"),
            creature=_("human cavaliers"),
            alignment="LG",
            size="medium",
            cr="5",
            morale=2,
            speed=3,
            tactics=["cavalry-experts", "siegebreaker"],
            resources=["mounts", "healing-potions"],
            abilities=["challenge"],
        ),
    )


def _horde_armies(seat: Seat, horde: Faction) -> tuple[Army, Army, Army]:
    grukka = _add(seat, Commander, name="Grukka", faction=horde, level=6, charisma=1, ranks=3, boons=["merciless"])
    return (
        _raise(
            seat,
            horde,
            name=_("Red Fangs"),
            creature=_("orc berserkers"),
            alignment="CE",
            size="huge",
            cr="1",
            hit_die=12,
            commander=grukka,
            tactics=["relentless-brutality"],
            abilities=["darkvision", "rage"],
        ),
        _raise(
            seat,
            horde,
            name=_("Wolf Riders"),
            creature=_("goblins on wolves"),
            alignment="NE",
            size="large",
            cr="1",
            mount_cr="1",
            hit_die=8,
            speed=3,
            tactics=["false-retreat"],
            resources=["mounts", "ranged-weapons"],
            abilities=["darkvision"],
        ),
        _raise(
            seat,
            horde,
            name=_("Bridge Trolls"),
            creature=_("trolls"),
            alignment="CE",
            size="medium",
            cr="6",
            hit_die=8,
            resources=["siege-engines:2"],
            abilities=["darkvision", "regeneration:5", "rend", "scent"],
        ),
    )
