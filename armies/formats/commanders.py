"""Reading what a stat block says of a commander."""

import re

from armies.formats import figures
from armies.formats.field_results import one_line, written
from armies.formats.labels import field_of
from armies.formats.normalize import fold, stem
from armies.formats.reading import Cell, excerpt
from armies.formats.scores import ScoreParser
from rulesets.core.text import phrase, signed
from rulesets.kingdom.army import validation


class CommanderParser(ScoreParser):
    def _charisma(self, cell: Cell) -> None:
        score = re.fullmatch(r"(\d\d?)(?: ?\(([+-]\d\d?)\))?", fold(cell.text))
        if score and (score[2] or (int(score[1]) > 7 and "mod" not in fold(cell.label))):
            self._set("charisma", modifier := int(score[2] or int(score[1]) // 2 - 5), cell)
            self.found.remark(
                cell.place,
                phrase(
                    "“{text}” was read as a score, whose modifier is {modifier}.",
                    text=written(cell),
                    modifier=signed(modifier),
                ),
            )
        else:
            self._number(cell)

    def _commander(self, cell: Cell) -> None:
        name = cell.text
        details = ""
        is_only_a_name = cell.exact and (self.fields & {"level", "charisma"} or "(" not in name)
        if not is_only_a_name and (start := re.search(r" ?[(\[,;]", name)):
            name, details = name[: start.start()], name[start.start() :]
        self._set("commander", one_line(name), cell)
        details, _label, boons = re.sub(
            r"(?i)\b(boons?|bienfaits?|faveurs?|avantages?)\b ?:?", "\0", details, count=1
        ).partition("\0")
        for detail in filter(None, (each.strip(" ()[].") for each in re.split(r"[,;]", details[:500]))):
            self._commander_detail(cell._replace(text=detail, label="", exact=False))
        boons = boons.strip()
        self.matcher.read(self.found, "boon", boons[:-1] if boons.count(")") > boons.count("(") else boons, cell.place)

    def _commander_detail(self, cell: Cell) -> None:
        number = re.search(r"[+\-−–]?\d+(?: ?\([+-]\d+)?", cell.text)
        words = re.sub(r"[+\-−–]?\d+(?:st|nd|rd|th)?", "", cell.text).strip(" :(")
        name = field_of(words) or ("ranks" if re.search(r"(?i)\bprof|\bran[kg]", words) else "")
        if number and name in ("level", "charisma", "ranks", "leadership"):
            value = f"{number[0]})" if "(" in number[0] else number[0]
            parse = self._charisma if name == "charisma" else self._number
            parse(Cell(name, value, cell.place, words))
        elif name in ("leadership_feat", "player_character") and not number:
            self.stated[name] = True
        elif stem(cell.text) in figures.CHOICES["role"]:
            self._choice(cell._replace(field="role"))
        elif any(entry.kind == "boon" for entry in self.matcher.named("boon", cell.text)):
            self._list(cell._replace(field="boons"))
        else:
            self._unread(cell)

    def _leadership(self, score: int, cell: Cell) -> None:
        feat_bonus = 3 if self.stated.get("leadership_feat") else 0
        level = score - self.stated.get("charisma", 0) - feat_bonus
        if "level" not in self.stated and validation.LEVELS[0] <= level <= validation.LEVELS[1]:
            self.stated["level"] = level
            self.found.remark(
                cell.place,
                phrase("Leadership {score} was read as a commander of level {level}.", score=score, level=level),
            )
        elif level != self.stated.get("level"):
            self.found.keep(
                cell.place,
                written(cell),
                phrase(
                    "“{text}” does not follow from the commander’s level and Charisma, and is kept in the notes.",
                    text=excerpt(written(cell)),
                ),
            )
