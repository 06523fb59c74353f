"""Grouping the cells of a text into armies: where one ends, where the next begins, and what belongs to none."""

import re
from collections.abc import Iterable, Iterator

from armies.formats import titles
from armies.formats.entries import EntryMatcher
from armies.formats.normalize import fold
from armies.formats.reading import HEADING, NEXT, TITLE, TITLES, Cell

COMBAT = {"points", "hp_max", "defense", "dv", "om"}
ONCE = {*COMBAT, "acr", "cr", "description", "size", "name", "speed", "consumption", "xp", "commander"}
"""An army has each of these fields once, so a second occurrence may begin the next army."""
FIGURES = ONCE - {"name", "commander"}
_SIZES = {"size", "description"}
_RATINGS = {"cr", "acr"}
_UNLABELLED = ("", *TITLES)
MOST_TEXT_KEPT = 2000
"""How many characters of the prose after a stat block go into its army's notes."""


def with_bare_lists(cells: list[Cell], matcher: EntryMatcher) -> list[Cell]:
    """Make a list of each line in a stat block that has no label and names entries, such as "Improved Armor"."""
    first = next((number for number, cell in enumerate(cells) if cell.field in FIGURES), len(cells))
    opening = {"description", "xp", *(cell.field for cell in cells[first : first + 1])}
    found = cells[: first + 1]
    for number, cell in enumerate(cells[first + 1 :], first + 1):
        following = cells[number + 1] if number + 1 < len(cells) else Cell("", "", "")
        is_name = cell.field == TITLE and (following.field in opening or following.place == cell.place)
        may_list = cell.field in ("", TITLE) and not is_name and found[-1].field != HEADING
        field = matcher.list_named_by(cell.text) if may_list else ""
        # "Undead", alone above a name, heads a section.
        heads_section = field == "abilities" and cell.exact and following.field in TITLES and "," not in cell.text
        found.append(cell._replace(field=field, exact=False) if field and not heads_section else cell)
    return found


class _Army:
    """The cells of the army that is being gathered, and the title from which the next one would begin."""

    def __init__(self, cells: Iterable[Cell] = ()) -> None:
        self.cells: list[Cell] = []
        self.seen: dict[str, str] = {}
        self.title: int | None = None
        self._before_title: dict[str, str] = {}
        for cell in cells:
            self.cells.append(cell)
            self.seen.setdefault(cell.field, cell.text)

    @property
    def _is_named(self) -> bool:
        return bool(self.seen.keys() & {*TITLES, "name"})

    def add(self, cell: Cell) -> None:
        if cell.field in TITLES:
            if _is_whole(self.seen) or (self._is_named and self.seen.keys() & (_SIZES | _RATINGS)):
                if self.title is None or cell.field == HEADING or self._ends_a_run_of_titles(cell):
                    self.title = len(self.cells)
                    self._before_title = dict(self.seen)
            else:
                # A description above the name is a caption.
                self.seen.pop("description", None)
        elif cell.field in COMBAT and not (self.title is not None and self.cells[self.title].exact):
            self.title = None
        self.cells.append(cell)
        self.seen.setdefault(cell.field, cell.text)

    def _ends_a_run_of_titles(self, cell: Cell) -> bool:
        """Say whether a title begins afresh, and is not the name under a section's title or a subtitle."""
        last = self.cells[-1]
        if self.title is not None and self.cells[self.title].field == HEADING and not last.field:
            return cell.exact
        return last.field not in TITLES or (cell.exact and not self.cells[self.title or 0].exact)

    def start_of_next(self, cell: Cell) -> int | None:
        """Return the index from which the cells are the next army's, if this cell shows that there is one."""
        end = len(self.cells)
        if cell.field == NEXT:
            return end or None
        if cell.field not in ONCE:
            return None
        if self.title is not None and self._repeats_after_title(cell):
            return end if cell.field == "name" else self.title
        is_complete = _is_whole(self.seen) or (cell.field == "name" and self.seen.keys() & FIGURES)
        return end if is_complete and cell.field in self.seen and self._begins_anew(cell) else None

    def _repeats_after_title(self, cell: Cell) -> bool:
        before = self._before_title
        follows_title = self.cells[-1].field in TITLES
        if follows_title and cell.field in _SIZES and before.keys() & _SIZES and before.keys() & (_RATINGS | COMBAT):
            return True
        if _is_whole(before):
            return cell.field in self.seen
        # The entries of a short list have only a figure or two, but a heading's rating may be repeated below it.
        return cell.field in before and (follows_title or before[cell.field] != cell.text)

    def _begins_anew(self, cell: Cell) -> bool:
        first = next(field for field in self.seen if field in ONCE)
        if cell.field in (*_RATINGS, "xp") and self._is_named:
            return False
        return cell.field in ("name", "description", first) and cell.text != self.cells[-1].text


def _is_whole(seen: dict[str, str]) -> bool:
    return bool(seen.keys() & {*COMBAT, "hit_die"} or (seen.keys() & _SIZES and seen.keys() & _RATINGS))


def _split(cells: list[Cell]) -> Iterator[list[Cell]]:
    """Split the cells into armies. A repeated figure begins another army, from the last title before it."""
    army = _Army()
    for cell in cells:
        if (start := army.start_of_next(cell)) is not None:
            yield army.cells[:start]
            army = _Army(army.cells[start:])
        if cell.field != NEXT:
            army.add(cell)
    if army.cells:
        yield army.cells


def _without_fragments(armies: Iterable[list[Cell]]) -> list[list[Cell]]:
    """Merge a stray figure, such as a total, into the army before it, since it is no army itself."""
    found: list[list[Cell]] = []
    in_short_list = False
    for cells in armies:
        fields = {cell.field for cell in cells}
        is_entry = (
            cells[0].field == TITLE
            and (in_short_list or cells[0].exact or "description" in fields)
            and fields & (_SIZES | _RATINGS)
            and not re.match(r"totals?\b|average\b|moyenne\b", fold(cells[0].text))
        )
        if found and len(fields & ONCE) == 1 and not fields & {"name", HEADING} and not is_entry:
            found[-1] += [cell._replace(field="") for cell in cells]
        else:
            found.append(cells)
            in_short_list = not fields & COMBAT
    return found


def _with_captions_as_titles(cells: list[Cell]) -> list[Cell]:
    captions = [number for number, cell in enumerate(cells) if cell.field == "description"][:-1][:9]
    return [cell._replace(field=TITLE) if number in captions else cell for number, cell in enumerate(cells)]


def _named(cells: list[Cell], left_out: list[Cell], *, titles_name_others: bool) -> list[Cell]:
    """Make one title the army's name and any other plain text, and leave out the page around the stat block."""
    first = next((number for number, cell in enumerate(cells) if cell.field in COMBAT), len(cells))
    start = next((number for number, cell in enumerate(cells) if cell.field == "name"), None)
    if start is None:
        start = titles.choose_name(cells, first, titles_name_others=titles_name_others)
    end = _end_of_block(cells)
    kept = []
    for number, cell in enumerate(cells):
        is_above = start is not None and number < start and cell.field not in (*FIGURES, "side")
        if number == start:
            kept.append(cell._replace(field="name"))
        elif number >= end or (
            is_above and (cell.field in _UNLABELLED or cell.paragraph < cells[start or 0].paragraph)
        ):
            left_out.append(cell)
        elif cell.field == TITLE and number - 1 == start and titles.describes_troops(cell):
            kept += [cell._replace(field=field, text=text) for field, text in titles.trait_of(cell.text)]
        else:
            kept.append(cell._replace(field="") if cell.field in TITLES else cell)
    return kept


def _end_of_block(cells: list[Cell]) -> int:
    """Return the index at which the text after the last label stops being about the army."""
    last = max(number for number, cell in enumerate(cells) if cell.field not in _UNLABELLED)
    length = 0
    for number, cell in enumerate(cells[last + 1 :], last + 1):
        length += len(cell.text)
        if cell.field == HEADING or (length > MOST_TEXT_KEPT and number > last + 1):
            return number
    return len(cells)


def armies_in(cells: list[Cell], left_out: list[Cell]) -> Iterator[list[Cell]]:
    """Yield the cells of each army, and add to `left_out` those that belong to none."""
    groups = [_with_captions_as_titles(group) for group in _without_fragments(_split(cells))]
    titles_name_others = any(group[0].field == TITLE for group in groups[1:])
    for group in groups:
        if any(cell.field in FIGURES for cell in group):
            yield _named(group, left_out, titles_name_others=titles_name_others)
        else:
            left_out += group
