"""The splitting of typed text into cells, each with the field that its label names."""

import re
from itertools import groupby, pairwise

from armies.formats import columns, prose, rewriting, rosters, titles
from armies.formats.entries import EntryMatcher
from armies.formats.label_finding import NOT_LABELS, Label, LabelFinder
from armies.formats.labels import DESCRIPTION, LABEL, LISTS, NUMBERS, SECTIONS, field_of
from armies.formats.normalize import TextLine, fold, stem
from armies.formats.reading import HEADING, NEXT, TITLE, TITLES, Cell, ParsedFile, Remark, excerpt
from rulesets.core.text import Text, phrase

_STUCK_TITLE = re.compile(
    r"([+\-−–]?[\d/½]{1,9})[;.]? (?!(?:BP|PC|GP|RP|PO|Hex\w*|Ranged|Melee|Distance)\b)([A-ZÀ-Ý][^\d()]{3,79})"
)


def _place(line: TextLine) -> Text:
    return phrase("Line {number}", number=line.number)


class _Labelling(LabelFinder):
    """Turns lines into cells."""

    def __init__(self, matcher: EntryMatcher) -> None:
        super().__init__(matcher)
        self._label = ""
        self._is_empty = False
        self._paragraph = 0
        self._has_description = False

    def add(self, line: TextLine, following: str) -> None:
        """Add a line's cells. `following` is the next line with any text."""
        if not line.text:
            self._after_gap = True
            return
        self._paragraph += self._after_gap or line.is_heading
        done = max(0, len(self.cells) - 1)
        text = rewriting.unglued(line.text)
        if stem(text) in SECTIONS:
            pass
        elif named := self._name_above_figures(line, text, following):
            self._add_name(line, *named)
        elif not self._continues(line, text):
            self._add_line(line, text)
        self.cells[done:] = [
            cell._replace(paragraph=cell.paragraph or self._paragraph + 1) for cell in self.cells[done:]
        ]
        self._after_gap = False

    def add_table(self, rows: list[list[Cell]]) -> None:
        """Add a roster's rows as armies. A single row with no name has the figures of the army above it."""
        self._open = ""
        for row in rows:
            if len(rows) > 1 or any(cell.field == "name" for cell in row):
                self.cells.append(Cell(NEXT, "", row[0].place))
            self.cells += [cell._replace(paragraph=self._paragraph + 1) for cell in row]
        if len(rows) > 1:
            self.cells.append(Cell(NEXT, "", rows[-1][0].place))

    def _name_above_figures(self, line: TextLine, text: str, following: str) -> tuple[str, str] | None:
        named = titles.name_above_figures(text, following)
        if not named:
            return None
        if not titles.may_hide_a_name(named[0]):
            # A menu's last word, such as "Resources", has no value.
            is_after_menu = self._is_empty and self._open in (*LISTS, "notes") and not LABEL.search(fold(named[0]))
            return named if is_after_menu and (self._after_gap or not self.matcher.list_named_by(named[0])) else None
        if line.is_heading:
            return named
        label = LABEL.match(fold(text))
        field = field_of(label[0]) if label else ""
        if label and field in LISTS and self.matcher.starts_list(LISTS[field], text[label.end() :].strip()):
            return None
        follows_title = bool(self.cells) and self.cells[-1].field in (*TITLES, "name")
        is_apart = not self.cells or self._after_gap or self._has_description
        return named if is_apart and not (follows_title and field == "commander") else None

    def _add_name(self, line: TextLine, name: str, rest: str) -> None:
        self.cells.append(Cell(HEADING if line.is_heading else TITLE, name, _place(line), exact=True))
        self._open = ""
        if rest:
            self._split(line, rewriting.labels_first(rest).text, is_named=True)

    def _add_line(self, line: TextLine, text: str) -> None:
        done = len(self.cells)
        rewritten = rewriting.labels_first(text)
        labelled = rewriting.from_sentence(rewritten.text, self.matcher)
        if named := titles.name_before_figures(labelled):
            self._add_name(line, *named)
        elif self._is_prose(labelled, labels := list(self._labels(labelled, ""))):
            self.cells.append(Cell("", text, _place(line)))
            self._open = ""
        else:
            self._split_at(labels, line, labelled)
        ratings = [number for number in range(done, len(self.cells)) if self.cells[number].field in ("acr", "cr")]
        if rewritten.has_bracketed_rating and ratings:
            self.cells[ratings[0]] = self.cells[ratings[0]]._replace(is_bracketed=True)

    def _is_prose(self, text: str, labels: list[Label]) -> bool:
        field, start, end = labels[0] if labels else ("", len(text), len(text))
        if _trim(text[:start]):
            is_listed = field == "description" and text[:start].endswith(", ") and prose.may_be_a_name(text[:start])
            return not (is_listed and len(labels) > 1) and prose.leads_into_prose(text[:start], text, len(labels))
        value = text[end:].lstrip(" :=")
        if field == "notes" or (field in LISTS and self.matcher.starts_list(LISTS[field], value)):
            return False
        if self.cells and self.cells[-1].field not in ("", *TITLES) and self._is_commented_value(field, text[end:]):
            return False
        # A paragraph that is wrapped may have a label's word at the start of a line.
        goes_on = text[0].islower() and bool(self.cells) and not self.cells[-1].field and not self._after_gap
        return prose.is_sentence(value) or (goes_on and prose.has_grammar(text))

    def _is_commented_value(self, field: str, after: str) -> bool:
        """Say whether a sentence in a stat block, after a label, is that label's value with a comment."""
        if field in LISTS:
            return any(self.matcher.list_named_by(item.strip()) for item in re.split("[,;]", after[:500].rstrip(".")))
        return not self._after_gap and (field in NUMBERS or after.lstrip().startswith(":"))

    def _continues(self, line: TextLine, text: str) -> bool:
        """Add the line to the list or the label before it if it belongs there, and say whether it did."""
        field = self._open
        if not field or line.is_heading:
            return False
        plain = fold(text)
        if (label := LABEL.match(plain)) and self._is_label(label, plain, text, "") and not NOT_LABELS.match(plain):
            return False
        if self._is_empty and field == "notes" and prose.ends_as_a_sentence(text):
            self.cells[-1] = Cell(field, text, _place(line), self._label)
            self._is_empty = False
            return True
        if self._is_empty and prose.is_sentence(text) and not line.is_bullet:
            return False
        if field in LISTS:
            known = self.matcher.starts_list(LISTS[field], text)
            goes_on = (
                self._is_empty or ((line.is_bullet or known) and not self._after_gap) or (line.is_bullet and known)
            )
            if goes_on and known and (explained := re.match(r"([^:,;]{1,60})(?::| [-–—] )(.+)", text)):
                self.cells.append(Cell(field, f"{explained[1]} ({explained[2].strip()})", _place(line), self._label))
            elif goes_on and not DESCRIPTION.match(fold(text)):
                self._split(line, text, field)
            else:
                return False
        elif self._is_empty:
            self.cells.pop()
            self._split(line, text, field)
        else:
            return False
        self._is_empty = self._is_empty and text.endswith(",")
        return True

    def _add_lead(self, line: TextLine, lead: str, *, has_figures: bool, is_named: bool) -> None:
        """Add what comes before a line's first label: a title, and any size or alignment beside it."""
        place = _place(line)
        goes_on = bool(self.cells) and not self._after_gap
        title, fields = titles.split_lead(lead, has_figures=has_figures)
        own = titles.trait_of(title)
        if is_named or (goes_on and own and own[-1][0] == "size"):
            fields = titles.fields_in([title]) + fields
        # "Army hp 22" names no army.
        elif not (has_figures and goes_on and field_of(title) == "name" and self.cells[-1].field):
            kind = HEADING if line.is_heading else TITLE if titles.is_title(title) else ""
            # Here `exact` marks a title that stands apart from what comes before it.
            self.cells.append(Cell(kind, title, place, exact=line.is_heading or self._after_gap))
        self.cells += [Cell(field, text, place) for field, text in fields]
        self._open = ""

    def _split(self, line: TextLine, text: str, within: str = "", *, is_named: bool = False) -> None:
        self._split_at(list(self._labels(text, within)), line, text, within, is_named=is_named)

    def _split_at(
        self, labels: list[Label], line: TextLine, text: str, within: str = "", *, is_named: bool = False
    ) -> None:
        place = _place(line)
        lead = _trim(text[: labels[0][1] if labels else len(text)])
        if lead and within:
            self.cells.append(Cell(within, lead, place, self._label))
        elif lead:
            self._add_lead(line, lead, has_figures=bool(labels), is_named=is_named)
        self._has_description |= any(field == "description" for field, _start, _end in labels)
        for (field, start, end), (_field, stop, _end) in pairwise([*labels, ("", len(text), 0)]):
            value = re.sub(r"^ ?[:=]? ?", "", text[end:stop])
            self._open = field
            self._label = text[start:end]
            self._is_empty = not value.strip() or value.endswith(",")
            self._is_empty &= field in LISTS or not value
            value = value.strip() if field == "notes" else _trim(value)
            # Where several armies share a line, a name is stuck to the figure before it.
            stuck = field in NUMBERS and stop < len(text) and _STUCK_TITLE.fullmatch(value)
            self.cells.append(Cell(field, stuck[1] if stuck else value, place, self._label))
            if stuck:
                self.cells.append(Cell(TITLE, stuck[2], place))


def _trim(text: str) -> str:
    return re.sub(r"(?: [-–—/]+)$", "", text.strip(" ;,:|•·")).strip()


def cells_of(lines: list[TextLine], matcher: EntryMatcher, parsed: ParsedFile) -> list[Cell]:
    labelling = _Labelling(matcher)
    laid_out = columns.with_aligned_tables(columns.one_under_another(lines))
    for is_table, group in groupby(laid_out, lambda line: bool(line.cells)):
        run = list(group)
        table = rosters.pasted_roster(run, parsed) if is_table else None
        if table is None:
            _add_text(run, labelling, parsed)
        else:
            labelling.add_table(table)
    return labelling.cells


def _add_text(lines: list[TextLine], labelling: _Labelling, parsed: ParsedFile) -> None:
    texts = [columns.row_as_text(line.cells) if line.cells else columns.with_semicolons(line) for line in lines]
    following = iter([*filter(None, texts), ""][1:])
    for line, text in zip(lines, texts, strict=True):
        labelling.add(line._replace(text=text), next(following) if text else "")
        if glued := rewriting.doubtful_rating(text):
            words = phrase(
                "“{text}” was read as “{read}”.", text=excerpt(glued), read=excerpt(rewriting.unglued(glued))
            )
            parsed.remarks.append(Remark(_place(line), words))
