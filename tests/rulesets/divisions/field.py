"""Blue against Red: on a battlefield, and on a straight road."""

import json

from msgspec.structs import replace

from rulesets.core.hex_map import HexMap
from rulesets.divisions import pools
from rulesets.divisions.campaign import couriers, hours, orders
from rulesets.divisions.campaign.state import Column, Formation, Order, Theater, hex_at
from rulesets.divisions.tables import Numbers
from rulesets.registry import play_file

DEPLOY = STAND = {"do": "move"}


def division(name, men=6000, **figures):
    return {"name": name, "men": men, **figures}


def document(blue, red, *steps, generals=(), strategy=8, **fields):
    sides = [{"name": "Blue", "divisions": blue, "generals": generals, "strategy": strategy}]
    sides.append({"name": "Red", "divisions": red})
    return {"format": 1, "ruleset": "divisions", "seed": 1, "sides": sides, "steps": steps, **fields}


def battle(*arguments, to_end=False, **fields):
    return play_file(json.dumps(document(*arguments, **fields)).encode(), to_end=to_end).state


def move(**places):
    return {"do": "move", "places": places}


def fight(**sectors):
    """Each sector's two totals."""
    dice = {
        side: {name: [totals[place]] for name, totals in sectors.items()} for place, side in enumerate(("Blue", "Red"))
    }
    return {"do": "fight", "dice": dice}


def dice(state, side="Blue", sector="center"):
    return pools.pool(state, side, sector).value


class Road:
    """One row of hexes, from A1, at dawn on the first day."""

    def __init__(self, road="2", km=2, hour=5, rain=False, length=26, **layers):
        hex_map = replace(HexMap.blank(length, 1, km), **{"roads": road * length} | layers)
        self.theater = Theater(hex_map, Numbers(), hour * 60, [], rain, with_cavalry=frozenset({"Blue", "Red"}))

    def add(self, key, place="A1", kind="infantry", men=8000, side="Blue", nation="austrian", **figures):
        speed = self.theater.numbers(f"kind.{kind}.{nation}")
        formation = Formation(key, key, side, kind, men, "trained", 10, 0, side, speed, hex_at(place), Column())
        self.theater.formations.append(replace(formation, **figures))
        return self.theater.formations[-1]

    def order(self, formation, deed, *stops, **terms):
        orders.obey(self.theater, formation, Order(deed, list(stops), **terms))

    def send(self, formation, deed, *stops, **terms):
        return couriers.send_order(self.theater, formation, Order(deed, list(stops), **terms))

    def wait(self, count):
        return [hours.pass_hour(self.theater) for _hour in range(count)]

    def when(self, kind):
        return [event.facts["time"].value for event in self.theater.events if event.kind == kind]

    def reports(self, side="Blue"):
        return [each.report for each in self.theater.mail if each.report and each.delivered and each.side == side]
