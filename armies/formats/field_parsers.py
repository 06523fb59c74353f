"""Parsers that turn labelled text into an army's fields, whether it came from a stat block or a spreadsheet."""

import re
from collections.abc import Callable, Sequence

from armies.fields import of_kind
from armies.formats import army_rating, figures
from armies.formats.commanders import CommanderParser
from armies.formats.entries import EntryMatcher, is_nothing
from armies.formats.field_results import written
from armies.formats.labels import DESCRIPTION, LABELS, LISTS
from armies.formats.normalize import fold, stem
from armies.formats.reading import COMMANDER, NEEDED, Cell, ParsedArmy, excerpt
from rulesets.core.text import phrase, signed
from rulesets.kingdom.army import validation
from rulesets.kingdom.tables import SIZES


def parse_fields(cells: Sequence[Cell], matcher: EntryMatcher) -> ParsedArmy:
    return _FieldParsers(cells, matcher).found


class _FieldParsers(CommanderParser):
    def __init__(self, cells: Sequence[Cell], matcher: EntryMatcher) -> None:
        super().__init__(cells, matcher)
        parsers: dict[str, Callable[[Cell], None]] = {
            **dict.fromkeys(of_kind("text"), self._text),
            **dict.fromkeys(of_kind("rating"), self._rating),
            **dict.fromkeys(of_kind("flag"), self._flag),
            **dict.fromkeys(of_kind("choice"), self._choice),
            **dict.fromkeys(LISTS, self._list),
            "": self._unread,
            "kept": lambda cell: self.found.kept.append(written(cell)),
            "notes": self._notes,
            "description": self._description,
            "makeup": self._makeup,
            "size": self._size,
            "heads": self._heads,
            "points": self._points,
            "defense": self._defense,
            "hit_die": self._hit_die,
            "om": self._om,
            "morale": self._morale,
            "charisma": self._charisma,
            "ranks": self._ranks,
            "commander": self._commander,
        }
        for cell in self._without_vacancy(army_rating.with_bracketed_figures(cells, self.found)):
            is_text = cell.exact and cell.field in of_kind("text")
            has_value = bool(cell.text or cell.field == "notes") if is_text else not is_nothing(cell.text)
            if has_value:
                parsers.get(cell.field, self._number)(cell)
        self._finish()

    def _size(self, cell: Cell) -> None:
        taken = figures.size(cell.text, french=self.french)
        if taken:
            self._set("size", taken[0], cell)
            if not re.fullmatch(rf"(?:army|armee)?\W*(?:{SIZES[taken[0]].heads}\W*)?", fold(taken[1])):
                self._leftover(cell, taken[1])
        elif not self._counted(cell):
            self._ask("size", cell)

    def _counted(self, cell: Cell) -> bool:
        """Set the size from a number of soldiers, and say whether the cell gave one."""
        taken = figures.whole_number(cell.text)
        if taken and (slug := figures.size_for(taken[0])):
            self._set("size", slug, cell)
        return bool(taken and slug)

    def _heads(self, cell: Cell) -> None:
        if self.fields & {"size", "description"} or not self._counted(cell):
            self.found.kept.append(written(cell))

    def _makeup(self, cell: Cell) -> None:
        first = re.split(r"[(;,]", cell.text)[0]
        if kind := figures.CHOICES["creature_type"].get(stem(first)):
            self._set("creature_type", kind, cell)
        if not kind or first != cell.text:
            self._set("creature", cell.text, cell)

    def _description(self, cell: Cell) -> None:
        """Parse the line that says what an army is made of.

        Examples: "LG Medium army of humans (paladin 4)", "Armée d'humains (guerrier 2) de taille TG, N".
        """
        opening = DESCRIPTION.match(fold(cell.text))
        if not opening:
            self._unread(cell)
            return
        troops = cell.text[opening.end() :]
        alignment = opening["alignment"] or ""
        if ending := re.search(r", ?([A-Z]{1,2})\.?$", troops):
            troops, alignment = troops[: ending.start()], ending[1]
        if sized := re.search(r",? ?(?:de )?taille:? ", fold(troops)):
            self.french = True
            size, *after = re.split(r" (?:de |d['’])", troops[sized.end() :], maxsplit=1)
            self._size(Cell("size", size, cell.place))
            troops = " ".join([troops[: sized.start()], *after])
        if word := opening["size"] or opening["after"]:
            self._set("size", figures.SIZE_WORDS[word], cell)
        if alignment not in ("", "any"):
            self._choice(Cell("alignment", alignment, cell.place))
        troops = re.sub(
            r"(?:[,;]| [-–—])? (?:ACR|FPA):? ?[\d/½]+(?=\))| ?[(\[](?:ACR|FPA):? ?\d[^()\]]{0,60}[)\]]", "", troops
        )
        if troops := re.sub(r"^\(([^()]*)\)$", r"\1", troops.strip(" ,;.")):
            self._set("creature", troops, cell)

    def _finish(self) -> None:
        stated = self.stated
        found = self.found
        if stated.get("hp", 0) > stated.get("hp_max", validation.HIGHEST_FIGURE):
            self._ask(
                "hp",
                self.places["hp"],
                phrase(
                    "{hp} hp is more than its maximum of {hp_max}. How many has it left?",
                    hp=stated["hp"],
                    hp_max=stated["hp_max"],
                ),
            )
        if "leadership" in stated:
            self._leadership(stated.pop("leadership"), self.places["leadership"])
        self._check_ranks()
        if "cr" in self.places and not any(remark.asks == "acr" for remark in found.remarks):
            army_rating.tell_cr_from_acr(found, self.places["cr"], self.matcher.catalogue)
        bonus = stated.get("charisma", 0) + stated.get("ranks", 0) // 5
        cell = self.places.get("plain morale")
        if bonus and cell and stated.get("morale") and not cell.exact:
            found.remark(
                cell.place,
                phrase(
                    "“{text}” was read as the army’s own. Lower it if it includes the commander’s {bonus}.",
                    text=excerpt(written(cell)),
                    bonus=signed(bonus),
                ),
            )
        if re.search(r"^\d\d? ?[x×] | [x×] ?\d\d?$", stated.get("name", "")):
            words = phrase("“{text}” may be several armies. It was read as one.", text=excerpt(stated["name"]))
            found.remark(found.place, words)
        sized = re.search(r"\(([^()]{4,12})\)$", stated.get("name", ""))
        if "size" not in self.fields and "size" not in stated and sized and fold(sized[1]) in figures.SIZE_WORDS:
            stated["size"] = figures.SIZE_WORDS[fold(sized[1])]
        self._ask_for_what_is_missing()

    def _ask_for_what_is_missing(self) -> None:
        stated = self.stated
        asked = {remark.asks for remark in self.found.remarks}
        needs = list(NEEDED)
        if any(name in stated for name in COMMANDER):
            needs.append(("commander",))
        for names in needs:
            if not any(name in stated or name in asked for name in names):
                self.found.ask(
                    names[0],
                    self.found.place,
                    phrase("This is not stated, and is needed: {what}.", what=LABELS[names[0]]),
                )
