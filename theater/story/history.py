"""The history of the war: the whole chronicle as a story, turn by turn, in Markdown."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaigns.i18n import translate
from campaigns.web.markup import Markdown
from campaigns.web.prose import quoted
from campaigns.web.recaps import item_line, paragraph
from rulesets.core.recap import Section
from rulesets.core.text import Text, phrase
from theater.story import annals, recaps
from theater.story.audience import Audience

MARKDOWN = Markdown()


def as_markdown(audience: Audience) -> str:
    return "\n\n".join(_blocks(audience)) + "\n"


def _blocks(audience: Audience) -> Iterator[str]:
    campaign = audience.campaign
    yield MARKDOWN.title(campaign.name)
    yield MARKDOWN.italic(_("The history of the war (%(date)s)") % {"date": translate(campaign.now_with_era)})
    for turn, known in annals.by_turn(audience).items():
        yield MARKDOWN.heading(translate(campaign.date_of(campaign.today.first_day_of(turn)).turn_words))
        if affairs := recaps.state_of_affairs(known):
            yield _subheading(phrase("The turn in brief"))
            yield from map(_section, affairs)
        told = recaps.of_battles(audience, [each.battle for each in known.battles])
        for fought, recap in zip(known.battles, told, strict=True):
            yield _subheading(recap.title)
            date = translate(campaign.date_of(fought.day).words)
            yield MARKDOWN.lines([MARKDOWN.italic(date), paragraph(recap.opening, MARKDOWN)])
            yield from map(_section, recap.sections)
        if known.journal:
            yield _subheading(phrase("Journal"))
        for entry in known.journal:
            signed = phrase("{entry} ({value})", entry=campaign.date_of(entry.day).words, value=entry.signature)
            yield MARKDOWN.italic(translate(signed))
            yield quoted(entry.text)


def _subheading(words: Text) -> str:
    return f"### {MARKDOWN.escape(translate(words))}"


def _section(section: Section) -> str:
    items = MARKDOWN.items(item_line(item, MARKDOWN) for item in section.items)
    return f"{MARKDOWN.bold(translate(section.heading))}\n\n{items}"
