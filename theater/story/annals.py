"""All that an audience knows of a span of days, read in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import msgspec
from django.db.models import Max, QuerySet, Sum

from armies.models import Army
from battles.change_types import SETTLED
from battles.models import Battle
from campaigns.fog import LEDGER
from campaigns.models import ChronicleEntry, Faction, LedgerLine, Passage
from catalogue.models import catalogue_of
from kingdoms import log, treasury
from kingdoms.models import catalogue_of as kingdom_catalogue
from rulesets.core.calendar import MINUTES_A_DAY
from rulesets.core.events import Event, SeenEvent
from rulesets.core.visibility import SecretTag
from rulesets.kingdom.glossary import Glossary
from rulesets.kingdom_building.glossary import Glossary as KingdomGlossary
from theater.chronicle.formatting import WORDINGS
from theater.models import JournalEntry
from theater.story.audience import Audience
from theater.story.sections import KINGDOM_NEWS, WAR_NEWS, News, Payment

PASSAGES_AT_A_TIME = 50
# Most days hold only healing and pay. The database passes over them, so that they are never decoded.
_HAS_NEWS = f" ({'|'.join([*KINGDOM_NEWS, *WAR_NEWS])}) "


class Fought(NamedTuple):
    day: int
    battle: Battle


@dataclass
class Annals:
    battles: list[Fought] = field(default_factory=list)
    news: list[News] = field(default_factory=list)
    payments: list[Payment] = field(default_factory=list)
    journal: list[JournalEntry] = field(default_factory=list)


def _minutes(days: range) -> dict[str, int]:
    return {"minute__gte": days.start * MINUTES_A_DAY, "minute__lt": days.stop * MINUTES_A_DAY}


def of_span(audience: Audience, days: range) -> Annals:
    campaign = audience.campaign
    passages = Passage.objects.filter(entry__campaign=campaign, entry__retired=False, **_minutes(days))
    journal = JournalEntry.read_by(campaign, audience.viewer, audience.user)
    return Annals(
        list(_battles(audience, days)),
        list(news_in(audience, passages)),
        list(_payments(audience, days)),
        list(journal.filter(day__gte=days.start, day__lt=days.stop)),
    )


def by_turn(audience: Audience) -> dict[int, Annals]:
    """Return the whole campaign's annals, by the number of each turn in which the audience knows of anything."""
    campaign = audience.campaign
    # An entry of the journal stays where it is when the days before it are undone.
    last = JournalEntry.current(campaign).aggregate(last=Max("day", default=0))["last"]
    whole = of_span(audience, range(max(last, campaign.today.day) + 1))
    turn_of = cache(lambda day: campaign.date_of(day).turn)
    turns: dict[int, Annals] = defaultdict(Annals)
    for name, dated in vars(whole).items():
        for each in dated:
            getattr(turns[turn_of(each.day)], name).append(each)
    return dict(sorted(turns.items()))


def _battles(audience: Audience, days: range) -> Iterator[Fought]:
    entries = ChronicleEntry.current(audience.campaign).filter(deed=SETTLED.slug, **_minutes(days))
    minutes = dict(entries.order_by("pk").values_list("battle_key", "minute"))
    battles = {battle.key: battle for battle in Battle.listed(audience.campaign).filter(key__in=minutes)}
    for key, minute in minutes.items():
        if key in battles and battles[key].is_seen_by(audience.viewer):
            yield Fought(minute // MINUTES_A_DAY, battles[key])


def news_in(audience: Audience, passages: QuerySet[Passage]) -> Iterator[News]:
    """Yield the events of these passages that a recap tells of. Armies have their present names, as for players."""
    campaign = audience.campaign
    sides = cache(lambda: dict(Faction.within(campaign).values_list("key", "name")))
    of_kingdoms = cache(lambda: KingdomGlossary(kingdom_catalogue(campaign)))
    of_armies = cache(
        lambda: Glossary(catalogue_of(campaign), armies=dict(Army.within(campaign).values_list("key", "name")))
    )
    rows = passages.filter(kinds__regex=_HAS_NEWS).values_list("pk", "minute", "events")
    for passage, minute, stored in rows.iterator(PASSAGES_AT_A_TIME):
        wanted = [each for each in stored if each["kind"] in KINGDOM_NEWS or each["kind"] in WAR_NEWS]
        events = msgspec.convert(wanted, list[Event])
        seen: list[SeenEvent] = []
        kingdom = ""
        if events and events[0].reveals and log.is_of_kingdom(events[0]):
            seen = audience.seen(events, log.WORDINGS, of_kingdoms())
            kingdom = sides().get(events[0].reveals.force, "")
        elif events:
            seen = audience.seen(events, WORDINGS, of_armies().lookup_or_slug)
        yield from (News(minute // MINUTES_A_DAY, passage, kingdom, event) for event in seen)


def _payments(audience: Audience, days: range) -> Iterator[Payment]:
    """Yield what each ledger that the audience may read gained or paid, by day and purpose."""
    sides = {
        side.pk: side
        for side in Faction.current(audience.campaign)
        if side.keeps_books and audience.viewer.sees(SecretTag(side.key, LEDGER))
    }
    lines = LedgerLine.objects.filter(faction__in=sides, entry__retired=False).order_by()

    def by_side(found: QuerySet[LedgerLine], value: Any) -> dict[int, int]:
        return dict(found.values_list("faction").annotate(value))

    balances = by_side(lines.filter(minute__lt=days.start * MINUTES_A_DAY), Sum("amount"))
    # Before a treasury was converted, its sums were in another unit.
    converted = by_side(lines.filter(purpose__in=treasury.CONVERSIONS), Max("minute"))
    rows = lines.filter(**_minutes(days)).values_list("minute", "faction", "purpose").annotate(Sum("amount"))
    for minute, side, purpose, amount in rows.order_by("minute", "purpose"):
        balances[side] = balances.get(side, 0) + amount
        if minute >= converted.get(side, 0):
            yield Payment(minute // MINUTES_A_DAY, sides[side], purpose, amount, balances[side])
