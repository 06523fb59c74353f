"""Descriptions of times, marches and forecasts, for the map's pages."""

from campaigns.models import Campaign
from rulesets.core import distances
from rulesets.core.calendar import HOUR, clock
from rulesets.core.hex_map import HexMap
from rulesets.core.text import Text, phrase, plural
from rulesets.divisions.campaign import marches, planner
from rulesets.divisions.campaign.planner import MarchForecast
from rulesets.divisions.campaign.state import Formation, Theater
from rulesets.divisions.tables import LEVELS
from rulesets.kingdom.campaign.marching import Marcher

Facts = list[tuple[Text, Text]]


def moment(campaign: Campaign, minute: int) -> Text:
    """Describe a minute of the campaign, as a time of yesterday, today or tomorrow if it is that near."""
    date = campaign.date_at(minute)
    time = clock(minute)
    near: dict[int, Text] = {
        -1: phrase("yesterday, {time}", time=time),
        0: time,
        1: phrase("tomorrow, {time}", time=time),
    }
    return near.get(date.day - campaign.today.day, date.at(minute))


def duration(minutes: float) -> Text:
    hours, rest = divmod(round(minutes), HOUR)
    return (
        phrase("{hours} h {minutes}", hours=hours, minutes=f"{rest:02}") if rest else phrase("{hours} h", hours=hours)
    )


def army_march(campaign: Campaign, hex_map: HexMap, marcher: Marcher) -> Facts:
    route = marcher.march.route
    days = marcher.days_to_go(hex_map)
    if not route:
        return []
    timing: Facts = [(phrase("Arrives"), phrase("its way is barred"))]
    if days:
        timing = [
            (phrase("Days on the march"), days),
            (phrase("Arrives at the end of"), campaign.today.after(days - 1).words),
        ]
    distance = distances.journey(len(route), hex_map.km, campaign.distances)
    return [(phrase("To"), hex_map.name_of(route[-1])), (phrase("Distance"), distance), *timing]


def arrival(campaign: Campaign, hex_map: HexMap, marcher: Marcher, name: str) -> tuple[Text, Text]:
    """Describe one army's march as a single fact, for an order to several."""
    if not (route := marcher.march.route):
        return name, phrase("stays at {place}", place=hex_map.name_of(marcher.place.label))
    if not (days := marcher.days_to_go(hex_map)):
        return name, phrase("its way is barred")
    distance = distances.journey(len(route), hex_map.km, campaign.distances)
    date = campaign.today.after(days - 1).words
    return (name, distance), plural(
        "arrives in {count} day: {date}", "arrives in {count} days: {date}", count=days, date=date
    )


def fatigue_facts(theater: Theater, forecast: MarchForecast) -> Facts:
    """List a column's fatigue and its fit men as its head arrives. Artillery is counted in guns, so it is left out."""
    numbers = theater.numbers
    worst = max(forecast.then, key=lambda each: each.fatigue)
    level = phrase("{entry} ({value})", entry=LEVELS[worst.level(numbers)], value=float(worst.fatigue))
    fit = sum(each.fit(numbers) for each in forecast.then if not each.is_artillery)
    facts: Facts = [(phrase("Fatigue on arriving"), level)]
    if fit:
        facts.append((phrase("Men fit to fight"), fit))
    return facts


def division_march(campaign: Campaign, theater: Theater, formation: Formation, received: int = 0) -> Facts:
    column = formation.column
    unit = campaign.distances
    forecast = planner.forecast(theater, formation, received)
    if not (column.route or column.tail):
        return []
    if not forecast:
        return [(phrase("Arrives"), phrase("its way is barred"))]
    ready = moment(campaign, forecast.assembled) if column.assemble else phrase("not until it is ordered to assemble")
    if not column.route:
        return [
            (phrase("Column"), distances.length(marches.length(theater, formation) * column.tail, unit)),
            (phrase("Assembled, fit to fight"), ready),
        ]
    return [
        (phrase("To"), theater.hex_map.name_of(column.route[-1])),
        (phrase("Distance"), (distances.length(forecast.km, unit), duration(forecast.marching))),
        (phrase("The head arrives"), moment(campaign, forecast.arrives)),
        (phrase("Column"), distances.length(forecast.length, unit)),
        (phrase("Assembled, fit to fight"), ready),
        *fatigue_facts(theater, forecast),
    ]


def activity(theater: Theater, formation: Formation) -> Text:
    """Describe what a division is doing now."""
    column = formation.column
    if formation.engaged:
        state = phrase("in a battle")
    elif theater.minute < column.busy_until:
        state = phrase("in a battle until {time}", time=clock(column.busy_until))
    elif column.route and (column.marched >= column.hours * HOUR or (theater.is_night and not column.by_night)):
        state = phrase("resting on the way to {place}", place=theater.hex_map.name_of(column.route[-1]))
    elif column.route:
        state = phrase("marching to {place}", place=theater.hex_map.name_of(column.route[-1]))
    elif column.tail:
        state = phrase("assembling") if column.assemble else phrase("strung out along the road")
    else:
        state = phrase("assembled")
    parts: list[Text] = [state]
    if column.screens:
        parts.append(phrase("with a screen"))
    if formation.is_shaken(theater.numbers):
        parts.append(phrase("shaken"))
    return tuple(parts)
