"""The history of the war: the whole chronicle as a story, turn by turn, in Markdown."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaigns.i18n import translate
from campaigns.web.markup import Markdown
from campaigns.web.prose import quoted
from campaigns.web.recaps import item_line, opening_line
from rulesets.core.recap import Section
from rulesets.core.text import phrase
from theater.models import JournalEntry
from theater.story import annals, recaps
from theater.story.audience import Audience

MARKDOWN = Markdown()


def as_markdown(audience: Audience) -> str:
    return "\n\n".join(_blocks(audience)) + "\n"


def _blocks(audience: Audience) -> Iterator[str]:
    campaign = audience.campaign
    yield MARKDOWN.title(campaign.name)
    yield MARKDOWN.italic(_("The history of the war, up to: %(date)s") % {"date": translate(campaign.now_with_era)})
    for turn, known in annals.by_turn(audience).items():
        yield MARKDOWN.heading(translate(campaign.date_of(campaign.today.first_day_of(turn)).turn_words))
        dated: list[annals.Fought | JournalEntry] = [*known.battles, *known.journal]
        for each in sorted(dated, key=lambda each: each.day):
            date = campaign.date_of(each.day).words
            if isinstance(each, JournalEntry):
                yield MARKDOWN.italic(translate(phrase("{entry} ({value})", entry=date, value=each.signature)))
                yield quoted(each.text)
            else:
                recap = recaps.of_battle(audience, each.battle)
                yield f"### {MARKDOWN.escape(translate(recap.title))}"
                yield MARKDOWN.lines([MARKDOWN.italic(translate(date)), opening_line(recap, MARKDOWN)])
                yield from map(_section, recap.sections)
        if affairs := recaps.state_of_affairs(known):
            yield "### " + MARKDOWN.escape(_("The turn in brief"))
            yield from map(_section, affairs)


def _section(section: Section) -> str:
    items = MARKDOWN.items(item_line(item, MARKDOWN) for item in section.items)
    return f"{MARKDOWN.bold(translate(section.heading))}\n\n{items}"
