"""A small war to try the app on, named in the user's language."""

from typing import Any, TypeVar

from django.db import transaction
from django.utils.translation import gettext as _

from armies import mustering
from armies.models import Army, Caster, Character, Knight, Unit
from battles import stored
from battles.kingdom.setup import Placement, Setup
from battles.knights import setup as knights
from battles.models import Battle
from battles.skirmish import setup as skirmish
from battles.zones import setup as zones
from campaigns import records
from campaigns.access import Seat
from campaigns.models import Campaign, Faction, Record, Settlement, User
from commanders.models import Commander
from rulesets.hexes import Grid
from rulesets.knights.state import Army as Host
from rulesets.knights.state import Officer, Opposition
from rulesets.zones.state import STOCK_SPELLS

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

    _knights(seat, crown, horde)
    _three_zones(seat, crown, horde)
    _skirmish(seat, crown, horde)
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
        _add(seat, Unit, name=name, faction=faction, force=force, morale=morale)
        for faction, units in barracks.items()
        for name, force, morale in units
    ]
    fighters.append(_add(seat, Caster, name="Ysa", faction=crown, spells=stored.as_json(list(STOCK_SPELLS.values()))))
    setup = zones.Setup((horde.key, crown.key), tuple(zones.Entrant(each.key, each.faction.key) for each in fighters))
    _add(seat, Battle, name=_("The Pass at Greyfell"), ruleset="zones", setup=stored.as_json(setup))


def _skirmish(seat: Seat, crown: Faction, horde: Faction) -> None:
    def character(name: str, faction: Faction, hp: int, *weapons: dict[str, Any], **scores: int) -> str:
        return _add(seat, Character, name=name, faction=faction, hp=hp, hp_max=hp, weapons=list(weapons), **scores).key

    sword, halberd = (
        {"name": _("Longsword"), "damage": "1d8+2", "reach": 1},
        {"name": _("Halberd"), "damage": "1d10", "reach": 2},
    )
    dagger, bow = (
        {"name": _("Dagger"), "damage": "1d4+1", "reach": 1},
        {"name": _("Bow"), "damage": "1d6+1", "range": 30},
    )
    axe = {"name": _("Axe"), "damage": "1d8+1", "reach": 1}
    entrants = (
        skirmish.Entrant(character("Maud", crown, 18, sword, attack=70, block=50, armor=2, initiative=1), "D5"),
        skirmish.Entrant(
            character("Tancred", crown, 12, dagger, bow, attack=65, dodge=55, movement=6, initiative=3), "B7"
        ),
        skirmish.Entrant(character(_("Orc sentry"), horde, 11, halberd, attack=55, armor=1, movement=4), "J5", 3),
        skirmish.Entrant(character(_("Orc raider"), horde, 10, axe, attack=60, armor=1), "K8", 3),
    )
    setup = skirmish.Setup(entrants, Grid(14, 10), ("H1", "H2", "H3", "G4", "G8", "H9", "G10"))
    _add(seat, Battle, name=_("The Toll Gate"), ruleset="skirmish", setup=stored.as_json(setup))


def _knights(seat: Seat, crown: Faction, horde: Faction) -> None:
    def knight(name: str, passion: str, **scores: int) -> str:
        hp, passions = scores.get("siz", 14) + scores.get("con", 14), [{"name": passion, "score": 15}]
        return _add(seat, Knight, name=name, faction=crown, hp=hp, passions=passions, **scores).key

    keys = (
        knight(_("Sir Ambrose"), _("Loyalty"), battle=15, weapon=17, lance=15, glory=4200),
        knight(_("Sir Gareth"), _("Honor"), siz=17, strength=16, con=15, weapon=16),
        knight(_("Sir Lucan"), _("Love"), siz=12, dex=14, lance=16, horsemanship=15, first_aid=14),
    )
    setup = knights.Setup(
        sides=(crown.key, horde.key),
        armies=(Host(1500, Officer(_("The Earl Marshal"), 19)), Host(2200, Officer("Grukka", 16))),
        units=(knights.Unit(Officer(battle=12, knight=keys[0])),),
        knights=tuple((key, 0) for key in keys),
        opposition=Opposition(ranks="spearman"),
        rounds=4,
    )
    _add(seat, Battle, name=_("The Field of Lindmere"), ruleset="knights", setup=stored.as_json(setup))
