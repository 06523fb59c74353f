"""A battle under each of three more rulesets, between the demo's two sides."""

from typing import Any

from django.utils.translation import gettext as _

from armies.models import Caster, Character, Knight, Unit
from battles.engine import serialization
from battles.games.knights import setup as knights
from battles.games.skirmish import setup as skirmish
from battles.games.zones import setup as zones
from battles.models import Battle
from campaigns.access import Seat
from campaigns.models import Faction
from rulesets.core.hexes import HexGrid
from rulesets.knights.state import Army as KnightsArmy
from rulesets.knights.state import Officer, Opposition
from rulesets.zones.state import STOCK_SPELLS
from theater.demo.parts import add


def add_battles(seat: Seat, crown: Faction, horde: Faction) -> None:
    _knights(seat, crown, horde)
    _three_zones(seat, crown, horde)
    _skirmish(seat, crown, horde)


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
