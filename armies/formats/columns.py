"""Text that is laid out in columns: tables made of spaces, and stat blocks set side by side."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from armies.formats.labels import LABEL, NUMBERS, SECTIONS, field_of
from armies.formats.normalize import TextLine, fold, stem

_CHUNK = re.compile(r"\S+(?: \S+)*")
WIDEST = 500


def _cuts_a_word(text: str, starts: Iterable[int]) -> bool:
    return any(start and text[start - 1 : start].strip() for start in starts)


def one_under_another(lines: list[TextLine]) -> Iterator[TextLine]:
    """Put stat blocks that stand side by side in sequence. They show by the same labels, at the same places."""
    for _is_text, group in groupby(lines, lambda line: bool(line.spaced)):
        paragraph = list(group)
        repeats = Counter(starts for line in paragraph if len(starts := _repeats_of_first_label(line.spaced)) > 1)
        starts, count = repeats.most_common(1)[0] if repeats else ((), 0)
        if count < 2 or any(_cuts_a_word(line.spaced, starts) for line in paragraph):
            yield from paragraph
            continue
        for start, end in zip(starts, [*starts[1:], None], strict=True):
            parts = ((line, line.spaced[start:end]) for line in paragraph)
            yield from (
                TextLine(line.number, " ".join(part.split()), spaced=part) for line, part in parts if part.strip()
            )
            yield TextLine(paragraph[-1].number, "")


def _repeats_of_first_label(text: str) -> tuple[int, ...]:
    if "  " not in text:
        return ()
    chunks = list(_CHUNK.finditer(text[:WIDEST]))
    labels = [found[0] if (found := LABEL.match(fold(chunk[0]))) else "" for chunk in chunks]
    if not (labels and field_of(labels[0]) in NUMBERS):
        return ()
    return (0, *(chunk.start() for chunk, label in zip(chunks[1:], labels[1:], strict=True) if label == labels[0]))


def with_aligned_tables(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    """Split a table laid out with spaces where its header's labels begin, or else at each row's own gaps."""
    starts: list[int] = []
    for line in lines:
        text = line.spaced
        chunks = list(_CHUNK.finditer(text[:WIDEST]))
        if len(chunks) > 2 and all(field_of(chunk[0]) for chunk in chunks[:3]):
            starts = [0, *(chunk.start() for chunk in chunks[1:])]
        elif starts and not line.text:
            continue
        elif starts and len(chunks) == len(starts) and len(text) <= WIDEST:
            yield line._replace(cells=tuple(chunk[0] for chunk in chunks))
            continue
        elif len(chunks) < 2 or _cuts_a_word(text, starts):
            starts = []
        cells = tuple(text[start:end].strip() for start, end in pairwise([*starts, len(text)]))
        yield line._replace(cells=cells) if starts else line


def with_semicolons(line: TextLine) -> str:
    """Return the line's text with a semicolon for each wide gap, unless the gap is between a label and its value."""
    chunks = re.split(r"\s{3,}|\s\s(?=(?i:army of|armée d))", line.spaced.strip())
    first = LABEL.match(fold(line.text[:WIDEST]))
    if len(chunks) < 2 or (first and field_of(first[0]) == "notes"):
        return line.text
    parts = []
    for chunk, following in pairwise([*chunks, ""]):
        is_label = field_of(chunk) or field_of(chunk.rpartition(" ")[2]) in (*NUMBERS, "size")
        goes_on = is_label or not following or chunk[-1] in ":=,;" or following[0] in ":=(/"
        parts.append(chunk if goes_on else f"{chunk};")
    text = " ".join(" ".join(parts).split())
    return text[max(0, text.find(line.text[0])) :] if line.is_bullet and line.text else text


def row_as_text(cells: tuple[str, ...]) -> str:
    """Rewrite a table's row of labels and their values as a line of text."""
    filled = [cell for cell in cells if cell]
    if stem(" ".join(filled)) in SECTIONS:
        return ""
    if len(filled) == 2 and not LABEL.search(fold(filled[1])):
        return f"{filled[0].rstrip(' :')}: {filled[1]}"
    return " ".join(f"{cell.rstrip(' :')}:" if field_of(cell) else f"{cell};" for cell in filled).rstrip(";")
