"""An army's name: finding it on its line, even if it has a label's word in it, and choosing among several titles."""

import re

from armies.formats import figures, prose
from armies.formats.labels import DESCRIPTION, FIGURE, LABEL, NUMBERS, field_of
from armies.formats.normalize import fold, outside_brackets, split_outside_brackets, stem
from armies.formats.reading import HEADING, TITLE, TITLES, Cell

LONGEST_TITLE = 80
_SIZE = "|".join(figures.SIZE_WORDS)
_BEFORE_FIGURES = re.compile(
    r"([^:;]{1,80}?)(?:"
    rf"(?: ?: ?| - |[,;] )(?=(?:[lnc][gnebm]?,? )?(?:{_SIZE})(?: ?[,;(]| - | (?:acr|fpa|cr|hp)\b)"
    rf"|{DESCRIPTION.pattern})"
    r"| ?: (?=(?:acr|fpa|cr|fp|hp|pv|xp|px)[ :]{0,3}\d|size|taille))"
)
_TROOPS = re.compile(r"army of |armee (?:de |d')")
_COUNTED = re.compile(r"(\d{2,4}) ([a-zà-ÿ]{3}.{0,80})")
_ABOUT_MANY = re.compile(
    r"\b(?:armies|forces|troops|units|roster|notes?|session|chapter|order of battle|military|enemies|allies|wiki"
    r"|monsters|creatures|bestiary|armees|troupes|unites|seance|chapitre|ennemis|monstres|bestiaire)\b"
)
_OPENING_FIELDS = ("description", "xp", "cr", "acr")


def is_title(text: str) -> bool:
    return (
        len(text) <= LONGEST_TITLE and not re.search(r"\w ?: \S|[a-z]{2}[.!?]$", text) and any(map(str.isalnum, text))
    )


def is_about_many(title: str) -> bool:
    """Say whether a heading is that of a page or a section, such as "Our forces"."""
    return bool(_ABOUT_MANY.search(fold(title)))


def may_hide_a_name(text: str) -> bool:
    """Say whether the text has a label's word in it, and yet is not a label, with or without its figure."""
    plain = fold(text)
    labels = list(LABEL.finditer(plain))
    if not labels or FIGURE.search(plain) or DESCRIPTION.search(plain) or re.search(r" (?:by|par) ", plain):
        return False
    first = field_of(labels[0][0]) if labels[0].start() == 0 else ""
    has_figure = field_of(labels[-1][0]) in NUMBERS and re.fullmatch(r"[ +-]*\d+( [a-z]+)*", text[labels[-1].end() :])
    is_label = field_of(text) not in ("", "reserve", "side")
    return not (has_figure or is_label or first in ("notes", "alignment", "size") or prose.has_grammar(text))


def name_before_figures(text: str) -> tuple[str, str] | None:
    """Split "Reed Garrison: Huge, ACR 5" after its name, which would otherwise be taken for a label."""
    plain = fold(text[:500])
    found = _BEFORE_FIGURES.match(outside_brackets(plain))
    if found and (FIGURE.search(plain) or DESCRIPTION.search(plain)) and may_hide_a_name(text[: found.end(1)]):
        return text[: found.end(1)].strip(), text[found.end() :]
    return None


def name_above_figures(text: str, following: str) -> tuple[str, str] | None:
    """Split "Special Forces XP 400" after its name, if the following line begins a stat block."""
    below = fold(following[:200])
    if len(text) > 2 * LONGEST_TITLE or not (DESCRIPTION.match(below) or re.fullmatch(r"(?:xp|px) [\d ,.]+", below)):
        return None
    rating = re.search(r"[ ;(]+(?=(?:acr|fpa|cr|fp|xp|px)[ :]{0,3}[\d½]|\d[\d ,.]{0,9}(?:xp|px)\b)", fold(text))
    name, rest = (text[: rating.start()], text[rating.end() :]) if rating else (text, "")
    if rating and "(" in rating[0]:
        rest = rest.replace(")", ";", 1)
    name = name.rstrip(" :")
    is_plain = not re.search("[;,]", name) and name.count("(") == name.count(")")
    return (name, rest) if is_title(name) and is_plain else None


def trait_of(text: str) -> list[tuple[str, str]]:
    """Return the fields that a few words give with no label, such as "NE Large" or "Army of dwarves"."""
    plain = fold(text)
    first, _space, rest = text.partition(" ")
    if re.fullmatch(rf"(?:{_SIZE})(?: \(\d+\))?", plain):
        return [("size", text)]
    if first.isupper() and len(first) < 3 and stem(first) in figures.CHOICES["alignment"]:
        if not rest:
            return [("alignment", first)]
        if fold(rest) in figures.SIZE_WORDS:
            return [("alignment", first), ("size", rest)]
    if counted := _COUNTED.fullmatch(text):
        return [("heads", counted[1]), ("creature", counted[2])]
    troops = _TROOPS.match(plain)
    return [("creature", text[troops.end() :])] if troops else []


def split_lead(lead: str, *, has_figures: bool) -> tuple[str, list[tuple[str, str]]]:
    """Split what precedes a line's labels, such as "Wolf Riders: Large, NE", into a title and the fields after it."""
    if len(lead) > 3 * LONGEST_TITLE:
        return lead, []
    pieces = list(split_outside_brackets(lead, r" ?[:;,] | - "))
    start = 0
    for number, (piece, separator) in enumerate(pieces[:-1]):
        start = lead.find(piece, start) + len(piece)
        trait = trait_of(pieces[number + 1][0])
        is_troops = trait and trait[0][0] == "creature"
        if (trait and not is_troops) or ";" in separator or (has_figures and ":" in separator):
            return lead[:start], fields_in([each for each, _separator in pieces[number + 1 :]])
    return lead, []


def fields_in(pieces: list[str]) -> list[tuple[str, str]]:
    return [each for piece in pieces if piece for each in trait_of(piece) or [("", piece)]]


def choose_name(cells: list[Cell], first_figure: int, *, titles_name_others: bool) -> int | None:
    """Return the index of the title that names the army: the one nearest to its figures, or the heading above that."""
    titles = [number for number, cell in enumerate(cells[:first_figure]) if cell.field in TITLES]
    labelled = next((number for number, cell in enumerate(cells) if cell.field not in ("", *TITLES)), len(cells))
    opening = next((number for number, cell in enumerate(cells) if cell.field in _OPENING_FIELDS), 0)
    # A label further up, such as a menu's "Resources", is not the army's.
    if opening - 1 in titles and cells[opening - 1].exact and cells[labelled].paragraph < cells[opening].paragraph:
        labelled = opening
    above = [number for number in titles if number < labelled] or titles[:1]
    if not above:
        return None
    nearest = above[-1]
    if nearest - 1 in above and describes_troops(cells[nearest]):
        nearest -= 1
    heading = next((number for number in reversed(above) if cells[number].field == HEADING), nearest)
    following = cells[nearest + 1 : nearest + 2]
    is_its_own = cells[nearest].field == TITLE and (
        titles_name_others
        or is_about_many(cells[heading].text)
        or any(not cell.field for cell in cells[heading:nearest])
        or any(cell.place == cells[nearest].place and cell.field in ("xp", "cr") for cell in following)
    )
    return nearest if is_its_own else heading


def describes_troops(title: Cell) -> bool:
    """Say whether a title under another is a line such as "100 dwarves" or "Army of Dwarf Warriors 3"."""
    fields = dict(trait_of(title.text))
    is_race_or_class = bool(re.search(r"^[a-z]|\d\)?$", fields.get("creature", "")))
    return "heads" in fields or (is_race_or_class and not title.exact)
