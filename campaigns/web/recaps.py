"""A recap as marked-up text that fits a chat's message."""

from collections.abc import Sequence

from django.utils.text import Truncator, capfirst

from campaigns.i18n import translate
from campaigns.web.markup import Markup
from rulesets.core.recap import Item, Recap
from rulesets.core.text import Text, phrase

LONGEST = 2000
"""The characters that one Discord message holds."""
MOST_ITEMS = 100


def fitted(recap: Recap, markup: Markup, longest: int = LONGEST) -> str:
    """Write a recap in at most so many characters, leaving out its lightest items until it fits."""
    head = "\n".join(filter(None, [markup.bold(translate(recap.title)), paragraph(recap.opening, markup)]))
    lines = [[item_line(item, markup) for item in section.items] for section in recap.sections]
    places = [(section, rank) for section, written in enumerate(lines) for rank in range(len(written))]
    places.sort(key=lambda place: -recap.sections[place[0]].items[place[1]].weight)

    def text(kept: set[tuple[int, int]]) -> str:
        blocks = [head]
        for number, section in enumerate(recap.sections):
            if shown := [lines[number][rank] for rank in sorted(rank for each, rank in kept if each == number)]:
                heading = [markup.bold(translate(section.heading))] if section.heading else []
                blocks.append("\n".join([*heading, markup.items(shown)]))
        return "\n\n".join(blocks)

    kept: set[tuple[int, int]] = set()
    for place in places[:MOST_ITEMS]:
        if len(text(kept | {place})) <= longest:
            kept.add(place)
    return Truncator(text(kept)).chars(longest)[:longest]


def paragraph(sentences: Sequence[Text], markup: Markup) -> str:
    return markup.escape(" ".join(capfirst(translate(sentence)) for sentence in sentences))


def item_line(item: Item, markup: Markup) -> str:
    words = paragraph(item.sentences, markup)
    label = translate(phrase("{label}:", label=item.label))
    return f"{markup.italic(label)} {words}" if item.label else words
