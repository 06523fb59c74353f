"""From labelled text to an army's fields, whether a stat block or a spreadsheet gave it."""

import re
from collections.abc import Callable, Sequence

from armies.exchange import figures
from armies.exchange.entries import Lexicon, is_nothing
from armies.exchange.labels import LABELS, LISTS, field_of
from armies.exchange.plain import fold, stem
from armies.exchange.reading import COMMANDER, NEEDED, Cell, Found, excerpt
from rulesets.kingdom import muster
from rulesets.kingdom.tables import HIGHEST_MORALE, HIT_DICE, LOWEST_MORALE, SIZES
from rulesets.words import Text, signed
from rulesets.words import phrase as _

RANGES = {
    "hp": (0, muster.HIGHEST_FIGURE),
    "hp_max": (1, muster.HIGHEST_FIGURE),
    "dv": (-99, 999),
    "om": (-99, 999),
    "morale": (LOWEST_MORALE, HIGHEST_MORALE),
    "speed": (0, 99),
    "consumption": (0, 9999),
    "xp": (0, 10**11),
    "level": muster.LEVELS,
    "charisma": muster.CHARISMA,
    "ranks": muster.RANKS,
    "leadership": (-9, 99),
    "arrears": (0, 10**6),
    "ransom": (0, 10**6),
}
_UNITS = re.compile(
    r"(?:(?:bp|pc|build points?|points? de construction|hex(?:es|s|agones?)?|cases?|hp|pv|xp|px|ranks?|rangs?|base|de base)\b"
    r"|(?:per|a|par) (?=[wdsj])|weeks?|wk|weekly|day|semaine|sem|jour|[ /().,;:|])*"
)
_OTHER_UNITS = re.compile(
    r"\(?(?:gp|po|gold|rp|ft|feet|'|miles?|km|m|metres?)\b|(?:bp|pc)? ?\(?(?:(?:/|per|a|par|each) ?(?:turn|tour|\d)|(?:(?:/|per|a|par|each) ?)?(?:month|mois|mensuel))"
)
_SHOOTS = re.compile(r"(?<!no )(?<!not )(?<!non )\b(?:ranged|(?:a )?distance)\b")
_FRENCH = {"pv", "fpa", "ma", "vdef", "taille", "vitesse", "nom", "fp", "tactique", "consommation", "moral"}
_SIZE = "|".join(figures.SIZE_WORDS)
DESCRIPTION = re.compile(
    rf"(?<![\w'])(?:(?P<alignment>[lnc][gne]|n|any) )?(?P<size>{_SIZE})(?:[- ]sized?)? (?:army|armee)\b(?: of | de | d')?"
    rf"|(?<![\w'])armee (?:(?P<after>{_SIZE})\b|(?=[^;]{{0,120}}\btaille\b))(?: ?de (?!taille)| ?d')?"
)
"""How the line that says what an army is made of begins, in folded text."""


def understand(cells: Sequence[Cell], lexicon: Lexicon) -> Found:
    return _Understanding(cells, lexicon).found


class _Understanding:
    def __init__(self, cells: Sequence[Cell], lexicon: Lexicon) -> None:
        self.found, self.lexicon = Found(cells[0].place), lexicon
        self.stated, self.fields = self.found.stated, {cell.field for cell in cells}
        self.french = any(stem(cell.label) in _FRENCH for cell in cells)
        self.places: dict[str, Cell] = {}
        readers: dict[str, Callable[[Cell], None]] = {
            "": self._unread,
            "kept": lambda cell: self.found.kept.append(_written(cell)),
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
            "commander": self._commander,
            **dict.fromkeys(("name", "side", "creature", "reserve", "captor"), self._text),
            **dict.fromkeys(("cr", "acr", "mount_cr"), self._rating),
            **dict.fromkeys(("ranged", "leadership_feat", "player_character"), self._flag),
            **dict.fromkeys(figures.CHOICES, self._choice),
            **dict.fromkeys(LISTS, self._list),
        }
        for cell in cells:
            is_text = cell.exact and cell.field in ("name", "side", "creature", "notes", "reserve", "captor")
            if (cell.text or cell.field == "notes") if is_text else not is_nothing(cell.text):
                readers.get(cell.field, self._number)(cell)
            elif cell.field == "commander" and cell.exact and cell.text and self.fields & {"level", "charisma"}:
                self._commander(cell)
        self._finish()

    def _set(self, name: str, value: object, cell: Cell) -> None:
        if name in RANGES and isinstance(value, int) and not RANGES[name][0] <= value <= RANGES[name][1]:
            lowest, highest = RANGES[name]
            self._ask(
                name,
                cell,
                _(
                    "“{text}” is not from {lowest} to {highest}. What is it?",
                    text=excerpt(_written(cell)),
                    lowest=lowest,
                    highest=highest,
                ),
            )
        elif self.stated.setdefault(name, value) != value:
            self.found.keep(
                cell.place,
                _written(cell),
                _(
                    "“{text}” differs from what was given before. The first counts, and this is kept in the notes.",
                    text=excerpt(_written(cell)),
                ),
            )
        self.places.setdefault(name, cell)

    def _ask(self, name: str, cell: Cell, words: Text = "") -> None:
        self.found.kept.append(_written(cell))
        self.found.ask(
            name, cell.place, words or _("“{text}” could not be read. What is it?", text=excerpt(_written(cell)))
        )

    def _leftover(self, cell: Cell, rest: str) -> None:
        """A unit is dropped. An aside in brackets is kept without a word, and anything else with one."""
        if not _UNITS.fullmatch(fold(rest[:200])):
            if rest.startswith(("(", "[")) and rest.rstrip(" .;,").endswith((")", "]")):
                self.found.kept.append(_written(cell))
            else:
                self.found.keep(
                    cell.place,
                    _written(cell),
                    _(
                        "Only the start of “{text}” was read. It is kept whole in the notes.",
                        text=excerpt(_written(cell)),
                    ),
                )

    def _unread(self, cell: Cell) -> None:
        self.found.keep(cell.place, _written(cell))

    def _notes(self, cell: Cell) -> None:
        self.stated["notes"] = f"{self.stated['notes']}\n{cell.text}" if "notes" in self.stated else cell.text

    def _text(self, cell: Cell) -> None:
        self._set(cell.field, _one_line(cell.text), cell)

    def _list(self, cell: Cell) -> None:
        self.lexicon.read(self.found, LISTS[cell.field], cell.text, cell.place, immune=cell.field == "immunities")

    def _flag(self, cell: Cell) -> None:
        flag = figures.yes_or_no(cell.text)
        if flag is None:
            self._unread(cell)
        elif flag:
            self.stated[cell.field] = True

    def _choice(self, cell: Cell) -> None:
        if value := figures.CHOICES[cell.field].get(stem(cell.text)):
            self._set(cell.field, value, cell)
        else:
            self._unread(cell)

    def _number(self, cell: Cell, name: str = "") -> None:
        name, taken = name or cell.field, figures.whole_number(cell.text)
        if (
            not taken
            or (figures.as_date(cell.text) and not cell.text.isdigit())
            or re.match(r"(?i)d\d|-\d|-$|e[+-]?\d|[+*=%→]|->", taken[1])
        ):
            self._ask(name, cell)
        elif name in ("speed", "consumption", "arrears", "ransom") and _OTHER_UNITS.match(fold(taken[1])):
            unit = _("hexes a day") if name == "speed" else _("BP a week") if name == "consumption" else _("BP")
            self._ask(
                name, cell, _("“{text}” is not in {unit}. How many is it?", text=excerpt(_written(cell)), unit=unit)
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
                _(
                    "“{text}” looks like {fraction} turned into a date, and was read as that.",
                    text=cell.text,
                    fraction=fraction,
                ),
            )
        elif not dated and (taken := figures.rating(cell.text)):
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
            self.found.kept.append(_written(cell))
        elif bare := re.fullmatch(r"(\d{1,9}) ?\((\d{1,9})\)", plain):
            numbers = sorted(map(int, bare.groups()))
            self._set("hp_max", numbers[1], cell)
            self._set("hp", numbers[0], cell)
            self.found.remark(
                cell.place,
                _("“{text}” was read as {hp} hp of {hp_max}.", text=_written(cell), hp=numbers[0], hp_max=numbers[1]),
            )
        else:
            self._number(cell, "hp" if "hp_max" in self.fields and "hp" not in self.fields else "hp_max")

    def _defense(self, cell: Cell) -> None:
        """In French, DV is the hit die."""
        taken = figures.whole_number(cell.text)
        if re.match(r"(?i)\d{0,3} ?d ?\d", cell.text) or (self.french and "dv" in self.fields):
            self._hit_die(cell)
        elif self.french and taken and taken[0] in HIT_DICE and "hit_die" not in self.fields:
            self._ask(
                "dv",
                cell,
                _("In French, “{text}” may be the hit die. What is the Defense Value?", text=excerpt(_written(cell))),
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
            self.stated["ranged"], self.found.shoots_somehow = True, "ranged" not in self.fields
            self._set("om", taken[0], cell)
            self._leftover(cell, re.sub(r"melee|and|et|or|ou", "", _SHOOTS.sub("", fold(taken[1]))).strip(" ,;"))
        else:
            self._number(cell._replace(text=re.sub(r"(?i),? m[eê]l[eé]e$", "", cell.text)))

    def _morale(self, cell: Cell) -> None:
        taken, plain = figures.whole_number(cell.text), fold(cell.text[:200])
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
                _(
                    "“{text}” is beyond ±4, or has the commander’s bonus in it. What is the army’s own Morale?",
                    text=excerpt(_written(cell)),
                ),
            )
        else:
            self._number(cell)
            self.places["plain morale"] = cell

    def _charisma(self, cell: Cell) -> None:
        score = re.fullmatch(r"(\d\d?)(?: ?\(([+-]\d\d?)\))?", fold(cell.text))
        if score and (score[2] or (int(score[1]) > 7 and "mod" not in fold(cell.label))):
            self._set("charisma", modifier := int(score[2] or int(score[1]) // 2 - 5), cell)
            self.found.remark(
                cell.place,
                _(
                    "“{text}” was read as a score, whose modifier is {modifier}.",
                    text=_written(cell),
                    modifier=signed(modifier),
                ),
            )
        else:
            self._number(cell)

    def _commander(self, cell: Cell) -> None:
        name, details = cell.text, ""
        if not (cell.exact and (self.fields & {"level", "charisma"} or "(" not in name)) and (
            start := re.search(r" ?[(\[,;]", name)
        ):
            name, details = name[: start.start()], name[start.start() :]
        self._set("commander", _one_line(name), cell)
        details, _label, boons = re.sub(
            r"(?i)\b(boons?|bienfaits?|faveurs?|avantages?)\b ?:?", "\0", details, count=1
        ).partition("\0")
        for detail in filter(None, (each.strip(" ()[].") for each in re.split(r"[,;]", details[:500]))):
            self._commander_detail(cell._replace(text=detail, label="", exact=False))
        boons = boons.strip()
        self.lexicon.read(self.found, "boon", boons[:-1] if boons.count(")") > boons.count("(") else boons, cell.place)

    def _commander_detail(self, cell: Cell) -> None:
        number = re.search(r"[+\-−–]?\d+(?: ?\([+-]\d+)?", cell.text)
        words = re.sub(r"[+\-−–]?\d+(?:st|nd|rd|th)?", "", cell.text).strip(" :(")
        name = field_of(words) or ("ranks" if re.search(r"(?i)\bprof|\bran[kg]", words) else "")
        if number and name in ("level", "charisma", "ranks", "leadership"):
            value = number[0] + ")" * ("(" in number[0])
            (self._charisma if name == "charisma" else self._number)(Cell(name, value, cell.place, words))
        elif name in ("leadership_feat", "player_character") and not number:
            self.stated[name] = True
        elif stem(cell.text) in figures.CHOICES["role"]:
            self._choice(cell._replace(field="role"))
        elif any(entry.kind == "boon" for entry in self.lexicon.named("boon", cell.text)):
            self._list(cell._replace(field="boons"))
        else:
            self._unread(cell)

    def _size(self, cell: Cell) -> None:
        taken = figures.size(cell.text, french=self.french)
        if taken:
            self._set("size", taken[0], cell)
            if not re.fullmatch(rf"(?:army|armee)?\W*(?:{SIZES[taken[0]].heads}\W*)?", fold(taken[1])):
                self._leftover(cell, taken[1])
        elif not self._counted(cell):
            self._ask("size", cell)

    def _counted(self, cell: Cell) -> bool:
        taken = figures.whole_number(cell.text)
        if taken and (slug := figures.size_for(taken[0])):
            self._set("size", slug, cell)
        return bool(taken and slug)

    def _heads(self, cell: Cell) -> None:
        if self.fields & {"size", "description"} or not self._counted(cell):
            self.found.kept.append(_written(cell))

    def _makeup(self, cell: Cell) -> None:
        first = re.split(r"[(;,]", cell.text)[0]
        if kind := figures.CHOICES["creature_type"].get(stem(first)):
            self._set("creature_type", kind, cell)
        if not kind or first != cell.text:
            self._set("creature", cell.text, cell)

    def _description(self, cell: Cell) -> None:
        """ "LG Medium army of humans (paladin 4)", or "Armée d'humains (guerrier 2) de taille TG, N"."""
        opening = DESCRIPTION.match(fold(cell.text))
        if not opening:
            self._unread(cell)
            return
        troops, alignment = cell.text[opening.end() :], opening["alignment"] or ""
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
        if troops := re.sub(r"^\(([^()]*)\)$", r"\1", troops.strip(" ,;.")):
            self._set("creature", troops, cell)

    def _finish(self) -> None:
        stated, found = self.stated, self.found
        if stated.get("hp", 0) > stated.get("hp_max", muster.HIGHEST_FIGURE):
            self._ask(
                "hp",
                self.places["hp"],
                _(
                    "{hp} hp is more than its maximum of {hp_max}. How many has it left?",
                    hp=stated["hp"],
                    hp_max=stated["hp_max"],
                ),
            )
        if "leadership" in stated:
            self._leadership(stated.pop("leadership"), self.places["leadership"])
        bonus = stated.get("charisma", 0) + stated.get("ranks", 0) // 5
        cell = self.places.get("plain morale")
        if bonus and cell and stated.get("morale") and not cell.exact:
            found.remark(
                cell.place,
                _(
                    "“{text}” was read as the army’s own. Lower it if it includes the commander’s {bonus}.",
                    text=excerpt(_written(cell)),
                    bonus=signed(bonus),
                ),
            )
        sized = re.search(r"\(([^()]{4,12})\)$", stated.get("name", ""))
        if "size" not in self.fields and "size" not in stated and sized and fold(sized[1]) in figures.SIZE_WORDS:
            stated["size"] = figures.SIZE_WORDS[fold(sized[1])]
        self._ask_for_what_is_missing()

    def _leadership(self, score: int, cell: Cell) -> None:
        level = score - self.stated.get("charisma", 0) - 3 * self.stated.get("leadership_feat", False)
        if "level" not in self.stated and muster.LEVELS[0] <= level <= muster.LEVELS[1]:
            self.stated["level"] = level
            self.found.remark(
                cell.place, _("Leadership {score} was read as a commander of level {level}.", score=score, level=level)
            )
        elif level != self.stated.get("level"):
            self.found.keep(
                cell.place,
                _written(cell),
                _(
                    "“{text}” does not follow from the commander’s level and Charisma, and is kept in the notes.",
                    text=excerpt(_written(cell)),
                ),
            )

    def _ask_for_what_is_missing(self) -> None:
        stated, asked = self.stated, {remark.asks for remark in self.found.remarks}
        needs = list(NEEDED)
        needs += [("commander",)] * any(name in stated for name in COMMANDER)
        for names in needs:
            if not any(name in stated or name in asked for name in names):
                self.found.ask(
                    names[0], self.found.place, _("This is not stated, and is needed: {what}.", what=LABELS[names[0]])
                )


def _one_line(text: str) -> str:
    return re.sub(r"[\0-\x1f]+", " ", text)


def _written(cell: Cell) -> str:
    return f"{cell.label}: {cell.text}" if cell.label else cell.text
