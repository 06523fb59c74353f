"""The campaign at a glance: each side's today and armies, and what needs the GM."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from armies.models import Army
from armies.payroll.day import LoadedDay
from campaigns.access import Seat
from campaigns.i18n import translate
from campaigns.models import ChronicleEntry, Faction
from campaigns.models.faction import SCORES
from commanders.models import Commander
from rulesets.core.modifiers import Breakdown, break_down
from rulesets.core.text import phrase
from rulesets.kingdom.campaign import upkeep
from rulesets.kingdom.glossary import Glossary
from theater.change_types import TIME_PASSED
from theater.chronicle.formatting import Day, EntryFormatter
from theater.map.meetings import Meeting, on_the_map

FORECAST_WEEKS = 104
WEEKS_CHARTED = 16
CHART_HEIGHT = 64
ROWS = 15
MOST_NAMED = 5
"""When more armies than this have the same alert, they share one line."""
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

    @property
    def listed_armies(self) -> list[Army]:
        return self.armies[:ROWS]

    @property
    def unlisted_count(self) -> int:
        return len(self.armies[ROWS:])


class Alert(NamedTuple):
    words: str
    url: str
    urgent: bool = False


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
        spends = forecast and (forecast.weekly or forecast.each_turn)
        armies = [army for army, _troop in loaded.forces_of(faction)]
        found.append(
            SideSummary(
                faction,
                {name: break_down(faction.score(name), words, seat.viewer) for name in SCORES},
                armies,
                forecast,
                chart([faction.treasury, *forecast.balances[: WEEKS_CHARTED - 1]]) if forecast and spends else None,
                sum(army.arrears for army in armies),
            )
        )
    return found


class Overview(NamedTuple):
    """The parts of the GM's first page that depend on every army."""

    sides: list[SideSummary]
    alerts: list[Alert]
    meetings: list[Meeting]
    news: dict[str, Any]


def build_overview(seat: Seat) -> Overview:
    """Gather the GM's first page: each side, what needs attention, meetings on the map, and the latest news."""
    loaded = LoadedDay(seat.campaign)
    meetings = on_the_map(seat.campaign, loaded)
    sides = summarize_sides(seat, loaded)
    return Overview(sides, _alerts(seat, loaded), meetings, news(seat))


def news(seat: Seat) -> dict[str, Any]:
    """Return the news if time has just passed: the armies that deserted, and the last few other events."""
    latest = ChronicleEntry.current(seat.campaign).first()
    if not latest or latest.deed != TIME_PASSED.slug:
        return {}
    formatter = EntryFormatter(seat)
    desertions = list(latest.passages.filter(events__icontains='"deserted"'))
    for passage in desertions:
        passage.events = [event for event in passage.events if event["kind"] == "deserted"]
    lost = [(day.date, line) for day in formatter.days(desertions) for line in day.lines]
    days = formatter.days(list(latest.passages.reverse()[:NEWS_PASSAGES])[::-1])
    dated = ((day.date, line) for day in days for line in day.lines if line.tone in ("hit", "turn", ""))
    others = [each for each in dated if each not in lost]
    shown = sorted(others[-NEWS_LINES:] + lost[:ROWS], key=lambda each: each[0].day)
    by_day = [Day(date, [line for _date, line in group]) for date, group in groupby(shown, key=lambda each: each[0])]
    return {"latest": latest, "news": by_day, "more_lost": len(lost[ROWS:])}


def _alerts(seat: Seat, loaded: LoadedDay) -> list[Alert]:
    """List what needs the GM's attention, most urgent first.

    This runs the books on to the next upkeep, so read whatever else is wanted from them first.
    """
    campaign = seat.campaign
    today = campaign.today
    coming = upkeep.preview_days(loaded.today, today.days_to_upkeep)
    fates = {(event.reveals.force, event.kind) for _date, events in coming for event in events if event.reveals}
    troubled: dict[tuple[str, bool], list[Army]] = defaultdict(list)
    for army in loaded.armies:
        for trouble in _army_alerts(army, loaded.factions[army.faction_id], fates):
            troubled[trouble].append(army)
    found = []
    for (words, urgent), armies in troubled.items():
        if len(armies) > MOST_NAMED:
            many = translate(phrase("{number} armies", number=len(armies)))
            found.append(Alert(words % {"army": many}, reverse("armies", args=[campaign.key]), urgent))
        else:
            found += [Alert(words % {"army": army.name}, army.get_absolute_url(), urgent) for army in armies]
    for commander in campaign.commander_set.filter(retired=False).exclude(status=Commander.Status.KILLED):
        if commander.status == Commander.Status.CAPTURED:
            found.append(
                Alert(_("%(commander)s is a captive.") % {"commander": commander}, commander.get_absolute_url())
            )
        if commander.boons_owed:
            found.append(
                Alert(_("%(commander)s has earned a boon.") % {"commander": commander}, commander.get_absolute_url())
            )
    for faction in loaded.factions.values():
        if faction.is_kingdom and max(1, faction.reported_in) < today.turn:
            words = _("%(kingdom)s: enter this turn’s figures from the kingdom sheet.") % {"kingdom": faction}
            found.append(Alert(words, reverse("faction-act", args=[campaign.key, faction.key, "report"])))
    return sorted(found, key=lambda alert: not alert.urgent)


def _army_alerts(army: Army, faction: Faction, fates: set[tuple[str, str]]) -> Iterator[tuple[str, bool]]:
    """Yield each of an army's alerts, with a placeholder for its name, and whether the alert is urgent."""
    if (army.key, "deserted") in fates:
        yield _("%(army)s: will disband by the next upkeep."), True
    if army.arrears:
        yield (
            _("%(army)s: owed %(money)s.") % {"army": "%(army)s", "money": translate(faction.price(army.arrears))},
            True,
        )
    elif (army.key, "unpaid") in fates:
        yield _("%(army)s: cannot be paid at the next upkeep."), False
    if faction.keeps_books and not army.commander:
        yield _("%(army)s: no commander."), False
    elif (army.key, "leaderless") in fates:
        yield _("%(army)s: will lose Morale, led for under 3 days."), False
    if army.status == Army.Status.ROUTED:
        yield _("%(army)s: routed."), False
    if army.infected:
        yield _("%(army)s: sick."), False
    if army.tactics_owed:
        yield _("%(army)s: a tactic to choose."), False
