"""A small war between a kingdom and a horde, with a battle and a siege."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from armies.models import Army
from armies.raising import services as raising
from battles.engine import serialization
from battles.games.kingdom.setup import Placement, Setup
from battles.models import Battle
from campaigns.access import Seat
from campaigns.history import records
from campaigns.models import Campaign, Faction, Settlement, User
from commanders.models import Commander
from rulesets.core.hex_map import Town
from theater.demo import barony, other_games, war
from theater.demo.parts import add, add_map

LAND = """
m m h h . . r . f f f . h m
 m h . f f . r . f f . h h m
h . . f f . r . . . . . h h
 . 2 2 2 2 2 b 2 2 1 1 1 . h
. . 2 . . . . r . . f . . .
 . . 2 . f . . r . f f . s s
w . . 2 . . . r . . . s s s
 w w . . . s r . . h . . s .
w w w w w w w w . h h . . .
"""


@transaction.atomic
def create(user: User, *, with_other_games: bool = False, is_built: bool = True, at_war: bool = False) -> Battle:
    """Create the demo campaign, and return the battle to fight first. The Crown is built, or else typed.

    `at_war` turns on the rules of war with stakes, with a siege under way.
    """
    seat = records.create_campaign(
        user=user, campaign=Campaign(name=_("The War of the Ford"), distances=Campaign.Distances.HEXES)
    )
    crown = add(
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
    horde = add(seat, Faction, name=_("The Horde"), kind="faction", color="gules", emblem="saltire")
    town = add(
        seat,
        Settlement,
        name=_("Highbridge"),
        faction=crown,
        buildings={"city-wall": 2, "moat": 1, "watchtower": 1, "barracks": 1, "smithy": 1, "herbalist": 1},
    )
    guard, archers, knights = _crown_armies(seat, crown)
    fangs, riders, trolls = _horde_armies(seat, horde)

    add_map(seat, LAND, 20, {"F4": Town(town.name, town.key), "D7": Town(_("Saltmarket"))})
    if is_built:
        barony.build(seat, crown, town)
    if at_war:
        war.begin(seat, crown, horde, town)
    if with_other_games:
        other_games.add_battles(seat, crown, horde)
    besiegers = (Placement(trolls.key, horde.key), Placement(fangs.key, horde.key))
    defenders = tuple(Placement(army.key, crown.key, fortified=True) for army in (knights, archers))
    siege = Setup((*defenders, *besiegers), conditions=("rain", "dim-light"), terrain="urban", settlement=town.key)
    add(seat, Battle, name=_("Siege of Highbridge"), setup=serialization.as_json(siege))
    ford = Setup(tuple(Placement(army.key, army.faction.key) for army in (guard, archers, fangs, riders)))
    notes = _("The Horde is crossing the river at dawn. Start the battle, then press Enter to play each round.")
    return add(seat, Battle, name=_("Battle of the Ford"), setup=serialization.as_json(ford), notes=notes)


def _raise(seat: Seat, faction: Faction, **fields: Any) -> Army:
    army = Army(campaign=seat.campaign, faction=faction, **fields)
    army.hp = army.hp_max
    raising.save_army(seat=seat, record=army)
    return army


def _crown_armies(seat: Seat, crown: Faction) -> tuple[Army, Army, Army]:
    aude = add(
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
    perrin = add(seat, Commander, name="Perrin", faction=crown, level=5, charisma=1, ranks=5, boons=["triage"])
    return (
        _raise(
            seat,
            crown,
            name=_("Ford Guard"),
            place="F4",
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
            place="E3",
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
            place="C4",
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
    grukka = add(seat, Commander, name="Grukka", faction=horde, level=6, charisma=1, ranks=3, boons=["merciless"])
    return (
        _raise(
            seat,
            horde,
            name=_("Red Fangs"),
            place="J4",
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
            place="K3",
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
            place="L4",
            creature=_("trolls"),
            alignment="CE",
            size="medium",
            cr="6",
            hit_die=8,
            resources=["siege-engines:2"],
            abilities=["darkvision", "regeneration:5", "rend", "scent"],
        ),
    )
