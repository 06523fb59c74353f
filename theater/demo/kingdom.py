"""A small war between a kingdom and a horde, with a battle for four of the rulesets."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from armies.models import Army, Caster, Character, Knight, Unit
from armies.raising import services as raising
from battles.engine import serialization
from battles.games.kingdom.setup import Placement, Setup
from battles.games.knights import setup as knights
from battles.games.skirmish import setup as skirmish
from battles.games.zones import setup as zones
from battles.models import Battle
from campaigns.access import Seat
from campaigns.history import records
from campaigns.models import Campaign, Faction, Settlement, User
from commanders.models import Commander
from rulesets.core.hex_map import Town
from rulesets.core.hexes import HexGrid
from rulesets.knights.state import Army as KnightsArmy
from rulesets.knights.state import Officer, Opposition
from rulesets.zones.state import STOCK_SPELLS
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
def create(user: User) -> Battle:
    """Create the demo campaign, and return the battle to fight first."""
    seat = records.create_campaign(user=user, campaign=Campaign(name=_("The War of the Ford")))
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
    _knights(seat, crown, horde)
    _three_zones(seat, crown, horde)
    _skirmish(seat, crown, horde)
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


def _three_zones(seat: Seat, crown: Faction, horde: Faction) -> None:
    barracks = {
        horde: [
            (_("Boar Riders"), 4, 2),
            (_("Axe Band"), 3, 3),
            (_("Hill Ogres"), 5, 2),
            (_("Thralls"), 1, 2),
            (_("Slingers"), 2, 2),
        ],
        crown: [
            (_("Spearmen"), 3, 4),
            (_("Miners"), 3, 3),
            (_("Hunters"), 2, 3),
            (_("Town Levy"), 1, 2),
            (_("Old Guard"), 4, 2),
            (_("Shepherds"), 1, 3),
            (_("Ferrymen"), 2, 1),
        ],
    }
    fighters: list[Unit | Caster] = [
        add(seat, Unit, name=name, faction=faction, force=force, morale=morale)
        for faction, units in barracks.items()
        for name, force, morale in units
    ]
    fighters.append(
        add(seat, Caster, name="Ysa", faction=crown, spells=serialization.as_json(list(STOCK_SPELLS.values())))
    )
    setup = zones.Setup((horde.key, crown.key), tuple(zones.Entrant(each.key, each.faction.key) for each in fighters))
    add(seat, Battle, name=_("The Pass at Greyfell"), ruleset="zones", setup=serialization.as_json(setup))


def _skirmish(seat: Seat, crown: Faction, horde: Faction) -> None:
    def character(name: str, faction: Faction, hp: int, *weapons: dict[str, Any], **scores: int) -> str:
        return add(seat, Character, name=name, faction=faction, hp=hp, hp_max=hp, weapons=list(weapons), **scores).key

    sword = {"name": _("Longsword"), "damage": "1d8+2", "reach": 1}
    halberd = {"name": _("Halberd"), "damage": "1d10", "reach": 2}
    dagger = {"name": _("Dagger"), "damage": "1d4+1", "reach": 1}
    bow = {"name": _("Bow"), "damage": "1d6+1", "range": 30}
    axe = {"name": _("Axe"), "damage": "1d8+1", "reach": 1}
    entrants = (
        skirmish.Entrant(character("Maud", crown, 18, sword, attack=70, block=50, armor=2, initiative=1), "D5"),
        skirmish.Entrant(
            character("Tancred", crown, 12, dagger, bow, attack=65, dodge=55, movement=6, initiative=3), "B7"
        ),
        skirmish.Entrant(character(_("Orc sentry"), horde, 11, halberd, attack=55, armor=1, movement=4), "J5", 3),
        skirmish.Entrant(character(_("Orc raider"), horde, 10, axe, attack=60, armor=1), "K8", 3),
    )
    setup = skirmish.Setup(entrants, HexGrid(14, 10), ("H1", "H2", "H3", "G4", "G8", "H9", "G10"))
    add(seat, Battle, name=_("The Toll Gate"), ruleset="skirmish", setup=serialization.as_json(setup))


def _knights(seat: Seat, crown: Faction, horde: Faction) -> None:
    def knight(name: str, passion: str, **scores: int) -> str:
        hp = scores.get("siz", 14) + scores.get("con", 14)
        passions = [{"name": passion, "score": 15}]
        return add(seat, Knight, name=name, faction=crown, hp=hp, passions=passions, **scores).key

    keys = (
        knight(_("Sir Ambrose"), _("Loyalty"), battle=15, weapon=17, lance=15, glory=4200),
        knight(_("Sir Gareth"), _("Honor"), siz=17, strength=16, con=15, weapon=16),
        knight(_("Sir Lucan"), _("Love"), siz=12, dex=14, lance=16, horsemanship=15, first_aid=14),
    )
    setup = knights.Setup(
        sides=(crown.key, horde.key),
        armies=(KnightsArmy(1500, Officer(_("The Earl Marshal"), 19)), KnightsArmy(2200, Officer("Grukka", 16))),
        units=(knights.Unit(Officer(battle=12, knight=keys[0])),),
        knights=tuple((key, 0) for key in keys),
        opposition=Opposition(ranks="spearman"),
        rounds=4,
    )
    add(seat, Battle, name=_("The Field of Lindmere"), ruleset="knights", setup=serialization.as_json(setup))
