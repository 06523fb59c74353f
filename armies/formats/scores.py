"""Reading an army's figures: its ratings, hp, DV, OM and Morale."""

import re

from armies.formats import figures
from armies.formats.field_results import FieldResults, written
from armies.formats.normalize import fold
from armies.formats.reading import Cell, excerpt
from rulesets.core.text import phrase
from rulesets.kingdom.tables import HIGHEST_MORALE, HIT_DICE

_OTHER_UNITS = re.compile(
    r"\(?(?:gp|po|gold|rp|ft|feet|'|miles?|km|m|metres?)\b|(?:bp|pc)? ?\(?(?:(?:/|per|a|par|each) ?(?:turn|tour|\d)|(?:(?:/|per|a|par|each) ?)?(?:month|mois|mensuel))"
)
_SHOOTS = re.compile(r"(?<!no )(?<!not )(?<!non )\b(?:ranged|(?:a )?distance)\b")


class ScoreParser(FieldResults):
    def _number(self, cell: Cell, name: str = "") -> None:
        name = name or cell.field
        taken = figures.whole_number(cell.text)
        if (
            not taken
            or (figures.as_date(cell.text) and not cell.text.isdigit())
            or re.match(r"(?i)d\d|-\d|-$|e[+-]?\d|[+*=%→]|->", taken[1])
        ):
            self._ask(name, cell)
        elif name in ("speed", "consumption", "arrears", "ransom") and _OTHER_UNITS.match(fold(taken[1])):
            units = {"speed": phrase("hexes a day"), "consumption": phrase("BP a week")}
            unit = units.get(name, phrase("BP"))
            self._ask(
                name, cell, phrase("“{text}” is not in {unit}. How many is it?", text=excerpt(written(cell)), unit=unit)
            )
        elif name != "xp" and re.fullmatch(r"\d{1,3}[.,]\d{3}", cell.text):
            self._ask(name, cell)
        else:
            self._set(name, taken[0], cell)
            self._leftover(cell, taken[1])

    def _rating(self, cell: Cell) -> None:
        dated = figures.as_date(cell.text)
        if dated and (fraction := figures.fraction_in(dated)):
            self._set(cell.field, fraction, cell)
            self.found.remark(
                cell.place,
                phrase(
                    "“{text}” looks like {fraction} turned into a date, and was read as that.",
                    text=cell.text,
                    fraction=fraction,
                ),
            )
        elif not dated and (taken := figures.rating(cell.text)) and not re.match(r"(?i)e[+-]?\d", taken[1]):
            self._set(cell.field, taken[0], cell)
            if die := re.fullmatch(r"\(?(d\d\d?)(?: hd)?\)?", fold(taken[1])):
                self._hit_die(Cell("hit_die", die[1], cell.place))
            else:
                self._leftover(cell, taken[1])
        else:
            self._ask(cell.field, cell)

    def _points(self, cell: Cell) -> None:
        plain = fold(cell.text[:200])
        pair = re.fullmatch(r"(\d{1,9}) ?(?:/|of|out of|sur) ?(\d{1,9})\b(?!/)(.*)", plain)
        pair = pair or re.fullmatch(
            r"(\d{1,9}) ?[(\[,] ?(?:(?:max\w*|of|sur|out of|full)[ .:]*(\d{1,9})|(\d{1,9}) ?(?:max\w*|full|total))[)\]]?()",
            plain,
        )
        present = re.fullmatch(
            r"(\d{1,9}) ?[(\[,] ?(?:(?:current\w*|now|actuel\w*)[ :]*(\d{1,9})|(\d{1,9}) (?:left|remaining|current|restants?))[)\]]?",
            plain,
        )
        if both := pair or present:
            numbers = [int(each) for each in both.groups()[:3] if each and each.isdigit()][:2]
            self._set("hp_max", max(numbers), cell)
            self._set("hp", min(numbers), cell)
            self._leftover(cell, both[3] if both.re.groups == 3 and pair else "")
        elif result := re.fullmatch(r"\d[\d .]*[x*+][\d x*+/.]*(?:\(|= ?)(\d{1,9})\)?", plain):
            self._set("hp_max", int(result[1]), cell)
            self.found.kept.append(written(cell))
        elif bare := re.fullmatch(r"(\d{1,9}) ?\((\d{1,9})\)", plain):
            numbers = sorted(map(int, bare.groups()))
            self._set("hp_max", numbers[1], cell)
            self._set("hp", numbers[0], cell)
            self.found.remark(
                cell.place,
                phrase(
                    "“{text}” was read as {hp} hp of {hp_max}.", text=written(cell), hp=numbers[0], hp_max=numbers[1]
                ),
            )
        else:
            self._number(cell, "hp" if "hp_max" in self.fields and "hp" not in self.fields else "hp_max")

    def _defense(self, cell: Cell) -> None:
        """Parse "DV", which is the Defense Value in English, but may be the hit die in French."""
        taken = figures.whole_number(cell.text)
        if re.match(r"(?i)\d{0,3} ?d ?\d", cell.text) or (self.french and "dv" in self.fields):
            self._hit_die(cell)
        elif self.french and taken and taken[0] in HIT_DICE and "hit_die" not in self.fields:
            self._ask(
                "dv",
                cell,
                phrase(
                    "In French, “{text}” may be the hit die. What is the Defense Value?", text=excerpt(written(cell))
                ),
            )
        else:
            self._number(cell, "dv")

    def _hit_die(self, cell: Cell) -> None:
        found = re.match(r"(?:(\d{0,3}) ?d ?)?(\d{1,2})(?:\.0)?\b(.*)", fold(cell.text))
        if found and int(found[2]) in HIT_DICE:
            self._set("hit_die", int(found[2]), cell)
            self._leftover(cell, found[3].strip())
        else:
            self._unread(cell)

    def _om(self, cell: Cell) -> None:
        taken = figures.whole_number(cell.text)
        if taken and _SHOOTS.search(fold(taken[1])):
            self.stated["ranged"] = True
            self.found.om_says_ranged = "ranged" not in self.fields
            self._set("om", taken[0], cell)
            self._leftover(cell, re.sub(r"melee|and|et|or|ou", "", _SHOOTS.sub("", fold(taken[1]))).strip(" ,;"))
        else:
            self._number(cell._replace(text=re.sub(r"(?i),? m[eê]l[eé]e$", "", cell.text)))

    def _morale(self, cell: Cell) -> None:
        taken = figures.whole_number(cell.text)
        plain = fold(cell.text[:200])
        base = re.search(r"([+-]?\d{1,3}) \(?(?:de )?base|base:? ([+-]?\d{1,3})", plain)
        if base:
            self._set("morale", int(base[1] or base[2]), cell)
            self._leftover(cell, taken[1] if taken else cell.text)
        elif taken and re.match(r"\(?[+-]\d+\)? (?:with|avec)\b", fold(taken[1])):
            self._number(cell)
        elif taken and (
            abs(taken[0]) > HIGHEST_MORALE or re.search(r"command|cmdr|cha|incl|compris|total|leader", plain)
        ):
            self._ask(
                "morale",
                cell,
                phrase(
                    "“{text}” is beyond ±4, or has the commander’s bonus in it. What is the army’s own Morale?",
                    text=excerpt(written(cell)),
                ),
            )
        else:
            self._number(cell)
            self.places["plain morale"] = cell
