"""The recap of a battle, of a turn or of any span, for an audience."""

from django.utils.text import Truncator

from battles.engine.recap import recap
from battles.models import Battle
from campaigns.models import Campaign, Passage
from campaigns.web.prose import first_words
from rulesets.core.highlights import DECISIVE, MAJOR
from rulesets.core.recap import Item, Recap, Section
from rulesets.core.text import Text, phrase
from theater.story import annals, sections
from theater.story.annals import Annals
from theater.story.audience import Audience

MOST_BATTLES = 12
EXCERPT = 240


def of_battle(audience: Audience, battle: Battle) -> Recap:
    """Tell a battle, with what its aftermath did to a town."""
    told = recap(battle, audience.viewer)
    passages = Passage.objects.filter(entry__battle_key=battle.key, entry__campaign=audience.campaign)
    news = annals.news_in(audience, passages.filter(entry__retired=False))
    return told.followed_by([each.event.line.headline for each in news if each.event.kind in sections.FALLS])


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
        Item(recap(each.battle, audience.viewer).in_brief, weight=DECISIVE + 5)
        for each in known.battles[-MOST_BATTLES:]
    ]
    if earlier := len(known.battles) - len(battles):
        battles.insert(0, Item(phrase("Earlier battles: {count}.", count=earlier), weight=DECISIVE + 10))
    journal = [
        Item(Truncator(first_words(entry.text)).chars(EXCERPT), entry.signature, MAJOR + 5 - rank)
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
