"""What a division does with an order, once it has it."""

from rulesets.core.text import Refusal, phrase, require_between
from rulesets.divisions.campaign import travel
from rulesets.divisions.campaign.state import Formation, Order, Patrol, Theater

MOST_PATROLS = 6
LONGEST_DAY = 24


def obey(theater: Theater, formation: Formation, order: Order) -> None:
    """Carry out an order, or refuse it and change nothing."""
    column = formation.column
    match order.deed:
        case "march":
            _march(theater, formation, order)
        case "halt":
            for each in theater.company_of(formation):
                each.column.halt(assemble=order.assemble)
        case "patrol":
            column.patrols = [*column.patrols, _patrol(theater, formation, order)]
        case "screen":
            _require_cavalry(theater, formation)
            column.screens = True
        case "unscreen":
            column.screens = False


def _march(theater: Theater, formation: Formation, order: Order) -> None:
    require_between(order.hours, 1, LONGEST_DAY, phrase("Hours of marching in a day"), "hours")
    beside = (each for each in theater.formations if each.place == formation.place and each.side == formation.side)
    company = [each for each in beside if each is formation or (each.key in order.company and not each.engaged)]
    stops = [theater.hex_map.find(label, "to") for label in order.stops]
    guns = any(each.is_artillery for each in company)
    columns = [each.column for each in company]
    pace = min(each.speed for each in company)
    toward = formation.column.next_hex
    progress = min(column.progress if column.next_hex == toward else 0 for column in columns)
    places = travel.route(theater, pace, formation.place, stops, guns=guns, toward=toward, progress=progress)
    route = [place.label for place in places]
    if not route:
        raise Refusal(phrase("It is already there."), "to")
    # The divisions keep step only if they start level, and sleep at the same times.
    shared = {
        "progress": progress if toward == route[0] else 0,
        "toward": "",
        "interruption": None,
        "marched": max(column.marched for column in columns),
        "idle": min(column.idle for column in columns),
        "owed_sleep": any(column.owed_sleep for column in columns),
        "busy_until": max(column.busy_until for column in columns),
        "company": f"{formation.key}@{theater.minute}" if len(company) > 1 else "",
    }
    # Those who are left behind go on together, under a name that the new column cannot take.
    for other in theater.company_of(formation):
        if other.column.company:
            other.column.company += "+"
    for column in columns:
        column.route = list(route)
        column.hours = order.hours
        column.by_night = order.by_night
        column.assemble = order.assemble
        for name, value in shared.items():
            setattr(column, name, value)


def is_in_force(theater: Theater, riders: int) -> bool:
    """Say whether so many riders make a reconnaissance in force, and not a mere patrol."""
    return riders > theater.numbers("count.patrol.number")


def patrol_speed(theater: Theater, riders: int) -> float:
    return theater.numbers("pace.force.speed" if is_in_force(theater, riders) else "pace.patrol.speed")


def _require_cavalry(theater: Theater, formation: Formation) -> None:
    if formation.side not in theater.with_cavalry:
        raise Refusal(phrase("A screen, or a reconnaissance in force, needs cavalry in the order of battle."))


def _patrol(theater: Theater, formation: Formation, order: Order) -> Patrol:
    if formation.is_artillery:
        raise Refusal(phrase("Artillery sends no patrols."))
    if len(formation.column.patrols) >= MOST_PATROLS:
        raise Refusal(phrase("It already has {number} patrols out.", number=MOST_PATROLS))
    require_between(order.riders, 1, formation.men, phrase("Riders"), "riders")
    if is_in_force(theater, order.riders):
        _require_cavalry(theater, formation)
    stops = [theater.hex_map.find(label, "to") for label in order.stops]
    if not (route := travel.route(theater, patrol_speed(theater, order.riders), formation.place, stops)):
        raise Refusal(phrase("It is already there."), "to")
    return Patrol(order.riders, [place.label for place in (formation.place, *route)], theater.minute, route[-1].label)
