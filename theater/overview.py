"""The campaign at a glance: each side's treasury and armies, and the latest news."""

from itertools import groupby
from typing import Any, NamedTuple

from armies.models import Army
from armies.payroll.day import LoadedDay
from campaigns.access import Seat
from campaigns.models import ChronicleEntry, Faction
from campaigns.models.faction import SCORES
from kingdoms.access import KingdomView
from kingdoms.sheet import figures
from kingdoms.sieges.front import Front
from rulesets.core.modifiers import Breakdown, break_down
from rulesets.kingdom.campaign import upkeep
from rulesets.kingdom.glossary import Glossary
from theater.alerts import Alert, alerts_of, appointment_alerts
from theater.change_types import TIME_PASSED
from theater.chronicle.formatting import Day, EntryFormatter
from theater.discord.alerts import discord_alerts
from theater.map.meetings import Meeting, on_the_map
from theater.models import Appointment
from theater.war.alerts import war_alerts

FORECAST_WEEKS = 104
WEEKS_CHARTED = 16
CHART_HEIGHT = 64
ROWS = 15
COMING = 5
NEWS_PASSAGES = 28
NEWS_LINES = 5


class TreasuryBar(NamedTuple):
    """One bar of a treasury's chart. Its measures are whole numbers, so that no language writes a decimal comma."""

    x: int
    y: int
    height: int
    week: int
    balance: int


class TreasuryChart(NamedTuple):
    bars: list[TreasuryBar]
    zero: int


class SideSummary(NamedTuple):
    faction: Faction
    scores: dict[str, Breakdown]
    armies: list[Army]
    forecast: upkeep.PayForecast | None
    chart: TreasuryChart | None
    arrears: int
    built: dict[str, object]
    """For a built kingdom, the context of its main figures."""

    @property
    def listed_armies(self) -> list[Army]:
        return self.armies[:ROWS]

    @property
    def unlisted_count(self) -> int:
        return len(self.armies[ROWS:])


def chart(balances: list[int]) -> TreasuryChart:
    top, bottom = max(1, *balances), min(0, *balances)
    zero = CHART_HEIGHT * top // (top - bottom)
    bars = []
    for week, balance in enumerate(balances):
        height = max(1, CHART_HEIGHT * abs(balance) // (top - bottom))
        bars.append(TreasuryBar(20 * week, zero if balance < 0 else zero - height, height, week, balance))
    return TreasuryChart(bars, zero)


def summarize_sides(seat: Seat, loaded: LoadedDay) -> list[SideSummary]:
    found = []
    for pk, faction in loaded.factions.items():
        realm = loaded.realms[pk]
        words = Glossary(loaded.today.catalogue)
        forecast = upkeep.forecast(loaded.today, realm, faction.income, FORECAST_WEEKS) if realm else None
        # A built kingdom has a forecast of its own, with its taxes.
        spends = forecast and (forecast.weekly or forecast.each_turn) and not faction.is_built
        armies = [army for army, _troop in loaded.forces_of(faction)]
        found.append(
            SideSummary(
                faction,
                {name: break_down(faction.score(name), words, seat.viewer) for name in SCORES},
                armies,
                forecast,
                chart([faction.treasury, *forecast.balances[: WEEKS_CHARTED - 1]]) if forecast and spends else None,
                sum(army.arrears for army in armies),
                figures.summary(KingdomView(seat, faction.kingdom)) if faction.is_built else {},
            )
        )
    return found


class Overview(NamedTuple):
    """The parts of the GM's first page that depend on every army."""

    sides: list[SideSummary]
    alerts: list[Alert]
    meetings: list[Meeting]
    news: dict[str, Any]
    coming: list[Appointment]


def build_overview(seat: Seat) -> Overview:
    """Gather the GM's first page: each side, what needs attention, meetings on the map, and the latest news."""
    loaded = LoadedDay(seat.campaign)
    meetings = on_the_map(seat.campaign, loaded)
    sides = summarize_sides(seat, loaded)
    appointments = list(Appointment.waiting(seat.campaign))
    alerts = [
        *appointment_alerts(seat.campaign, appointments),
        *war_alerts(seat, Front(loaded)),
        *alerts_of(seat, loaded),
        *discord_alerts(seat.campaign),
    ]
    alerts.sort(key=lambda alert: not alert.urgent)
    coming = [each for each in appointments if each.day > seat.campaign.today.day]
    return Overview(sides, alerts, meetings, news(seat), coming)


def news(seat: Seat) -> dict[str, Any]:
    """Return the news if time has just passed: the armies that deserted, and the last few other events."""
    latest = ChronicleEntry.current(seat.campaign).first()
    if not latest or latest.deed != TIME_PASSED.slug:
        return {}
    formatter = EntryFormatter(seat)
    desertions = list(latest.passages.filter(kinds__contains=" deserted "))
    for passage in desertions:
        passage.events = [event for event in passage.events if event["kind"] == "deserted"]
    lost = [(day.date, line) for day in formatter.days(desertions) for line in day.lines]
    days = formatter.days(list(latest.passages.reverse()[:NEWS_PASSAGES])[::-1])
    dated = ((day.date, line) for day in days for line in day.lines if line.tone in ("hit", "turn", ""))
    others = [each for each in dated if each not in lost]
    shown = sorted(others[-NEWS_LINES:] + lost[:ROWS], key=lambda each: each[0].day)
    by_day = [Day(date, [line for _date, line in group]) for date, group in groupby(shown, key=lambda each: each[0])]
    return {"latest": latest, "news": by_day, "more_lost": len(lost[ROWS:])}
