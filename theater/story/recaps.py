"""The recap of a battle, of a turn or of any span, for an audience."""

from collections.abc import Iterator, Sequence

from django.utils.text import Truncator

from armies.models import Casualties
from battles.change_types import SETTLED
from battles.engine.recap import recap
from battles.models import Battle
from campaigns.models import Campaign, ChronicleEntry, Faction
from campaigns.web.prose import plain
from commanders.models import Commander
from rulesets.core.highlights import DECISIVE, MAJOR
from rulesets.core.recap import Item, Recap, Section
from rulesets.core.text import Phrase, Text, phrase, plural
from theater.story import annals, sections
from theater.story.annals import Annals
from theater.story.audience import Audience

MOST_BATTLES = 12
EXCERPT = 240


def of_battles(audience: Audience, battles: Sequence[Battle]) -> Iterator[Recap]:
    """Tell these battles, each with the town and the captives that its aftermath gave to the winner."""
    keys = [battle.key for battle in battles]
    entries = ChronicleEntry.current(audience.campaign).filter(deed=SETTLED.slug, battle_key__in=keys)
    aftermaths = {entry.battle_key: entry for entry in entries} if audience.campaign.war_rules.is_on else {}
    for battle in battles:
        told = recap(battle, audience.readers)
        if entry := aftermaths.get(battle.key):
            news = annals.news_in(audience, entry.passages.all())
            falls = [each.event.line.headline for each in news if each.event.kind in sections.FALLS]
            told = told.followed_by([*falls, *_captives(audience, entry, told), *_dead(audience, entry)])
        yield told


def of_battle(audience: Audience, battle: Battle) -> Recap:
    return next(of_battles(audience, [battle]))


def _captives(audience: Audience, aftermath: ChronicleEntry, told: Recap) -> Iterator[Text]:
    """Name the captives whom the log does not. Their own side and their captors know of them from the War page."""
    named = [
        each.blanks.get("commander") for item in told.sequels for each in item.sentences if isinstance(each, Phrase)
    ]
    changed = aftermath.changes_to("commanders.commander")
    captors = {key: fields["captor"][1] for key, fields in changed.items() if "captor" in fields}
    taken = Commander.within(audience.campaign).filter(key__in=captors).select_related("faction")
    for each in taken if audience.campaign.war_rules.captives else ():
        if each.name not in named and audience.is_on_either(each.faction.key, captors[each.key]):
            yield phrase("{commander} is a captive.", commander=each.name)


def _dead(audience: Audience, aftermath: ChronicleEntry) -> Iterator[Text]:
    """Count each side's dead, for readers who are on that side and know all of its armies that had any."""
    keys = aftermath.changes_to("armies.casualties")
    by_side: dict[Faction, list[Casualties]] = {}
    for each in Casualties.within(audience.campaign).filter(key__in=keys, dead__gt=0).select_related("faction"):
        by_side.setdefault(each.faction, []).append(each)
    for side, losses in by_side.items():
        if audience.is_on_either(side.key) and all(audience.viewer.knows(each.army_key) for each in losses):
            count = sum(each.dead for each in losses)
            yield plural(
                "{side} buried {count} soldier.", "{side} buried {count} soldiers.", count=count, side=side.name
            )


def days_of_turn(campaign: Campaign, turn: int) -> range:
    """Return a turn's days, up to today."""
    today = campaign.today
    return range(today.first_day_of(turn), min(today.first_day_of(turn + 1), today.day + 1))


def span_words(campaign: Campaign, days: range) -> Text:
    first = campaign.date_of(days.start)
    if days == days_of_turn(campaign, first.turn):
        is_over = first.turn < campaign.today.turn
        return first.turn_words if is_over else phrase("{turn}, so far", turn=first.turn_words)
    if len(days) == 1:
        return first.words
    return phrase("From {first} to {last}", first=first.words, last=campaign.date_of(days[-1]).words)


def of_span(audience: Audience, days: range) -> Recap:
    """Tell what happened on these days. It has no sections if the audience knows of nothing."""
    known = annals.of_span(audience, days)
    battles = [
        Item(recap(each.battle, audience.readers).in_brief, weight=DECISIVE + 5)
        for each in known.battles[-MOST_BATTLES:]
    ]
    if earlier := len(known.battles) - len(battles):
        battles.insert(0, Item([phrase("Earlier battles: {count}.", count=earlier)], weight=DECISIVE + 10))
    journal = [
        Item([Truncator(plain(entry.text)).chars(EXCERPT)], entry.signature, MAJOR + 5 - rank)
        for rank, entry in enumerate(known.journal)
    ]
    found = [Section(phrase("Battles"), battles), *state_of_affairs(known), Section(phrase("Journal"), journal)]
    found = [section for section in found if section.items]
    title = phrase("{place} — {words}", place=audience.campaign.name, words=span_words(audience.campaign, days))
    return Recap(title, [] if found else [phrase("There is nothing to tell.")], found)


def state_of_affairs(known: Annals) -> list[Section]:
    """Return the sections on sieges, land, buildings, events, armies and treasuries that have anything in them."""
    return [
        section for section in (*sections.of_news(known.news), sections.of_treasuries(known.payments)) if section.items
    ]
