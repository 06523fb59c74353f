"""How times, marches and forecasts read."""

from campaigns.models import Campaign
from rulesets.core.calendar import HOUR, clock
from rulesets.core.hex_map import HexMap
from rulesets.core.text import Text
from rulesets.core.text import phrase as _
from rulesets.divisions.campaign import marches, planner
from rulesets.divisions.campaign.planner import MarchForecast
from rulesets.divisions.campaign.state import Formation, Theater
from rulesets.divisions.tables import LEVELS
from rulesets.kingdom.campaign.marching import Marcher

Facts = list[tuple[Text, Text]]


def moment(campaign: Campaign, minute: int) -> Text:
    date, time = campaign.date_at(minute), clock(minute)
    near: dict[int, Text] = {-1: _("yesterday, {time}", time=time), 0: time, 1: _("tomorrow, {time}", time=time)}
    return near.get(date.day - campaign.today.day, date.at(minute))


def duration(minutes: float) -> Text:
    hours, rest = divmod(round(minutes), HOUR)
    return _("{hours} h {minutes}", hours=hours, minutes=f"{rest:02}") if rest else _("{hours} h", hours=hours)


def km(length: float) -> Text:
    return _("{km} km", km=round(float(length), 2))


def army_march(campaign: Campaign, hex_map: HexMap, marcher: Marcher) -> Facts:
    route, days = marcher.march.route, marcher.days_to_go(hex_map)
    if not route:
        return []
    arrival: Facts = [(_("Arrives"), _("its way is barred"))]
    if days:
        arrival = [(_("Days on the march"), days), (_("Arrives at the end of"), campaign.today.after(days - 1).words)]
    return [(_("To"), hex_map.name_of(route[-1])), (_("Distance"), km(len(route) * hex_map.km)), *arrival]


def weariness(theater: Theater, forecast: MarchForecast) -> Facts:
    """As its head arrives. Artillery is counted in guns, so it is left out of the men."""
    numbers, worst = theater.numbers, max(forecast.then, key=lambda each: each.fatigue)
    level = _("{entry} ({value})", entry=LEVELS[worst.level(numbers)], value=float(worst.fatigue))
    fit = sum(each.fit(numbers) for each in forecast.then if not each.is_artillery)
    return [(_("Fatigue on arriving"), level), *[(_("Men fit to fight"), fit)] * bool(fit)]


def division_march(campaign: Campaign, theater: Theater, formation: Formation, received: int = 0) -> Facts:
    column, forecast = formation.column, planner.forecast(theater, formation, received)
    if not (column.route or column.tail):
        return []
    if not forecast:
        return [(_("Arrives"), _("its way is barred"))]
    ready = moment(campaign, forecast.assembled) if column.assemble else _("not until it is ordered to assemble")
    if not column.route:
        return [
            (_("Column"), km(marches.length(theater, formation) * column.tail)),
            (_("Assembled, fit to fight"), ready),
        ]
    return [
        (_("To"), theater.hex_map.name_of(column.route[-1])),
        (_("Distance"), (km(forecast.km), duration(forecast.marching))),
        (_("The head arrives"), moment(campaign, forecast.arrives)),
        (_("Column"), km(forecast.length)),
        (_("Assembled, fit to fight"), ready),
        *weariness(theater, forecast),
    ]


def doing(theater: Theater, formation: Formation) -> Text:
    column = formation.column
    if formation.engaged:
        state = _("in a battle")
    elif theater.minute < column.busy_until:
        state = _("in a battle until {time}", time=clock(column.busy_until))
    elif column.route and (column.marched >= column.hours * HOUR or (theater.is_night and not column.by_night)):
        state = _("resting on the way to {place}", place=theater.hex_map.name_of(column.route[-1]))
    elif column.route:
        state = _("marching to {place}", place=theater.hex_map.name_of(column.route[-1]))
    elif column.tail:
        state = _("assembling") if column.assemble else _("strung out along the road")
    else:
        state = _("assembled")
    return (state, *[_("with a screen")] * column.screens, *[_("shaken")] * formation.is_shaken(theater.numbers))
