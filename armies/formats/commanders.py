"""Reading what a stat block says of a commander."""

import re
from collections.abc import Sequence

from armies.formats import figures
from armies.formats.entries import is_nothing
from armies.formats.field_results import one_line, written
from armies.formats.labels import field_of
from armies.formats.normalize import fold, stem
from armies.formats.reading import COMMANDER, Cell, excerpt
from armies.formats.scores import ScoreParser
from rulesets.core.text import phrase, signed
from rulesets.kingdom.army import validation

_VACANCY = re.compile(
    r"(?:(?:currently|still|position|post|actuellement|poste) )?"
    r"(?:|x+|0|none|n a|na|nil|null|nothing|no|no ?one|nobody|vacante?|vacancy|empty|open|pending"
    r"|needed|wanted|leaderless"
    r"|un(?:assigned|filled|known|named|decided|led)|t ?b ?[adc]|to ?do"
    r"|to be \w+|not (?:yet )?(?:\w+ed|set|chosen|yet)"
    r"|(?:no|needs? an?|needs?|without an?|sans|pas de|aucun) (?:commander|leader|one|commandant|chef)"
    r"|(?:insert )?name(?: here)?"
    r"|aucune?|personne|neant|rien|non|libre|inconnue?|en attente|pas encore(?: \w+)?"
    r"|non (?:attribue|pourvu|designe|assigne|defini)e?"
    r"|a (?:pourvoir|definir|determiner|nommer|designer|choisir|recruter|venir))"
    r"(?: (?:yet|assigned|appointed|currently|for now|at present|at the moment|since .*"
    r"|pour l instant|pour le moment|depuis .*))*"
)
_RANKS = r"(?:ranks?|rangs?|rks?)\b"


def _is_vacancy(name: str) -> bool:
    """Say whether a commander's name, with or without a comment after it, is a way of writing that there is none."""
    head = re.split(r"(?<=\S) ?[(\[,;]| - ", fold(name[:200]))[0]
    return bool(_VACANCY.fullmatch(" ".join(re.findall(r"[^\W_]+", head))))


class CommanderParser(ScoreParser):
    def _without_vacancy(self, cells: Sequence[Cell]) -> Sequence[Cell]:
        """Drop a commander such as "vacant" or "TBD", and the figures that would be theirs."""
        names = [cell for cell in cells if cell.field == "commander"]
        if not names or not all(_is_vacancy(cell.text) for cell in names):
            return [cell for cell in cells if not (cell.field == "commander" and _is_vacancy(cell.text))]
        theirs = [cell for cell in cells if cell.field in (*COMMANDER, "leadership") and cell.field != "commander"]
        filled = [cell for cell in theirs if not is_nothing(cell.text) and not _is_vacancy(cell.text)]
        name = names[0]
        # An export gives every commander's level, Charisma and ranks, and anyone may be called Nobody.
        if (
            name.exact
            and name.text
            and {"level", "charisma", "ranks"} <= self.fields
            and any(cell.field == "level" for cell in filled)
        ):
            self.found.remark(name.place, phrase("“{text}” was read as the commander’s name.", text=excerpt(name.text)))
            return cells
        if filled and not name.text:
            return cells
        if re.search(r"\w.*[(,;-] ?\w|\? \(", name.text[:200]):
            self.found.kept.append(written(name))
        for cell in filled:
            words = phrase("It has no commander, so “{text}” is kept in the notes.", text=excerpt(written(cell)))
            self.found.keep(cell.place, written(cell), words)
        return [cell for cell in cells if cell.field not in (*COMMANDER, "leadership")]

    def _ranks(self, cell: Cell) -> None:
        """Parse Profession (soldier), which a character sheet gives as a bonus, with more than ranks in it."""
        plain = fold(cell.text[:200])
        whole = fold(written(cell)[:300])
        if counted := re.search(rf"(?<![+\d-])(\d{{1,3}}) ?{_RANKS}|\b{_RANKS}[ :=]{{0,3}}(\d{{1,3}})", plain):
            self._set("ranks", int(counted[1] or counted[2]), cell)
        elif (plain.startswith(("+", "-")) or re.search("bonus|mod|skill|total", whole)) and not re.search(
            _RANKS, whole
        ):
            self._warn_of_bonus(cell)
        else:
            self._number(cell)

    def _warn_of_bonus(self, cell: Cell) -> None:
        self.found.keep(
            cell.place,
            written(cell),
            phrase(
                "“{text}” looks like the skill’s bonus, and is kept in the notes. Fill in the commander’s ranks.",
                text=excerpt(written(cell)),
            ),
        )

    def _check_ranks(self) -> None:
        """Warn of more ranks than levels, and drop them unless the source plainly calls them ranks."""
        stated = self.stated
        if not {"level", "ranks"} <= stated.keys():
            return
        cell = self.places["ranks"]
        for warning in validation.rank_warnings(stated["ranks"], stated["level"]):
            if re.search(_RANKS, fold(written(cell))) and not re.match(rf"\+(?!.*\d ?{_RANKS}.)", cell.text[:200]):
                self.found.remark(cell.place, warning)
            else:
                del stated["ranks"]
                self._warn_of_bonus(cell)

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
        if number and name == "ranks":
            label = cell.text[: number.start()].strip(" :")
            self._ranks(Cell(name, cell.text[number.start() :] if label else cell.text, cell.place, label))
        elif number and name in ("level", "charisma", "leadership"):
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
