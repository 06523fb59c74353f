"""Matching of tactics, resources, abilities and boons, as people write them, to the catalogue's references."""

import re
from difflib import get_close_matches
from typing import Any, NamedTuple

from armies.formats.normalize import fold, outside_brackets, split_outside_brackets, stem
from armies.formats.reading import ParsedArmy, Remark, excerpt
from rulesets.core.text import Refusal, Text, phrase
from rulesets.kingdom.catalogue.catalogue import Catalogue
from rulesets.kingdom.catalogue.entries import Entry

_ALIASES = {
    "tactic:withdraw": "withdrawal, retreat, battre en retraite, repli",
    "tactic:cavalry-experts": "expert cavalry, experts en cavalerie",
    "tactic:defensive-wall": "shield wall, mur défensif",
    "tactic:dirty-fighters": "dirty fighting, coups bas",
    "tactic:expert-flankers": "expert flanking, flankers, experts en prise en tenaille",
    "tactic:false-retreat": "feigned retreat, retraite feinte",
    "tactic:full-defense": "full defence, total defense",
    "tactic:relentless-brutality": "brutalité implacable",
    "tactic:sniper-support": "snipers, soutien de tireurs",
    "tactic:taunt": "provocation",
    "boon:bonus-tactic": "extra tactic, tactique bonus",
    "boon:live-off-the-land": "living off the land, vivre sur le pays",
    "resource:healing-potions": "potions, potions of healing, heal pots, potions de guérison",
    "resource:mounts": "mounted, horses, warhorses, heavy horses, light horses, chevaux, destriers",
    "resource:ranged-weapons": "bows, longbows, shortbows, crossbows, slings, missile weapons, arcs, arcs longs, arbalètes, armes de jet",
    "resource:siege-engines": "siege weapons, catapults, trebuchets, ballistas, ballistae, armes de siège, machines de siège, catapultes, balistes",
    "ability:ability-damage": "ability drain, ability damage drain, affaiblissement",
    "ability:bravery": "bravoure",
    "ability:challenge": "challange",
    "ability:channel-positive-energy": "channel positive",
    "ability:channel-negative-energy": "channel negative",
    "ability:damage-reduction": "DR, RD, réduction des dégâts",
    "ability:fear": "peur",
    "ability:flight": "fly, flying",
    "ability:judgment": "judgement",
    "ability:low-light-vision": "LLV, low light",
    "ability:mobility": "mobility advantage, avantage de mobilité",
    "ability:poison-resistance": "resistance to poison, resist poison",
    "ability:spell-resistance": "SR, RM, magic resistance",
    "ability:spellcasting": "spells, spellcaster, sorts, lanceur de sorts",
    "ability:significant-defense": "significant defence",
    "ability:undead": "undead traits",
    "ability:weapon-specialization": "weapon specialisation, weapon spec",
}
_GEAR = {"weapons": {"weapon", "arme", "wpn", "weap"}, "armor": {"armor", "armure"}}
_MAGIC = re.compile(r"(?<!non-)(?<!non )\b(magic|magiq|enchant)")
_GRADES = {
    *stem(
        "improved imp masterwork mwk mw master work amélioré améliorée maître magic magical magique enchanted"
    ).split()
}
_IMMUNE = re.compile(r"immun\w*:? (?:(?:to|a|au|aux|contre) )?(?:(?:la|le|les) |l')?")
_IMMUNE_AFTER = re.compile(r"([^(]{1,40}?) \(?immun\w*\)?")
_NOT_HELD = re.compile(
    r"[(\[:\- x]*(?:0\)?$|(?:no|non|none|not|lost|sold|planned|pending|destroyed|wanted|pas|aucun|perdu|vendu|prevu|detruit)(?:e?s?)\b(?!-))"
)
_HARMS = {
    *("ability-damage", "bleed", "disease", "energy-drain", "fear", "paralysis", "petrification", "poison", "burn"),
    *("sneak-attack", "stunning-fist", "trip", "breath-weapon"),
}
"""After "immune to", the list of immunities goes on for as long as it names one of these abilities."""
_NONE = {"", "none", "n a", "na", "nil", "no", "nothing", "aucun", "aucune", "rien", "neant", "non"}
MOST_ENTRIES = 200
LIST_OF = {"tactic": "tactics", "resource": "resources", "ability": "abilities", "boon": "boons"}
KIND_OF: dict[str, Any] = {field: kind for kind, field in LIST_OF.items()}


def is_nothing(text: str) -> bool:
    """Say whether the text is blank, or a way of writing "none"."""
    return " ".join(re.findall(r"[^\W_]+|[?½⅓¼⅙⅛]", fold(text))) in _NONE


def _tight(text: str) -> str:
    return stem(text).replace(" ", "")


class Parts(NamedTuple):
    """The parts of an item such as "2 siege engines (catapults)": a name, a number before it, and the rest."""

    head: str
    number: str
    detail: str


def _parts(item: str) -> Parts:
    leading = re.match(r"\+?(\d{1,3}) ?[x×]? (?=\D)", item)
    rest = item[leading.end() :] if leading else item
    end = re.search(r"[(\[:]| - | x ?\d| ?[+-]?\d", fold(rest))
    head, detail = (rest[: end.start()], rest[end.start() :]) if end else (rest, "")
    return Parts(head.strip(), leading[1] if leading else "", detail.strip())


class EntryMatcher:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self._names: dict[str, dict[str, Entry]] = {kind: {} for kind in LIST_OF}
        self._close: dict[tuple[str, str], list[str]] = {}
        entries = [entry for entry in catalogue.entries if entry.kind in LIST_OF]
        for entry in entries:
            self._names[entry.kind] |= dict.fromkeys(map(_tight, _ALIASES.get(entry.key, "").split(",")), entry)
        for entry in entries:
            self._names[entry.kind] |= dict.fromkeys(map(_tight, (entry.name.en, entry.name.fr, entry.slug)), entry)
        for names in self._names.values():
            names.pop("", None)

    def named(self, kind: str, item: str) -> list[Entry]:
        """Return the entries that an item names.

        Entries of the given kind are tried first, since "mount" is an ability and "mounts" a resource.
        """
        head = _parts(item).head
        if gear := self._gear(item, head):
            return gear
        found = (self._names[each].get(_tight(name)) for each in (kind, *LIST_OF) for name in (item, head))
        return [entry for entry in found if entry][:1]

    def starts_list(self, kind: str, text: str) -> bool:
        """Say whether the text begins with an immunity, or with the name of an entry of this kind."""
        words = text[:80].split()
        starts = (" ".join(words[:count]).strip(",;") for count in range(1, 5))
        return bool(_IMMUNE.match(fold(text[:40]))) or any(
            entry.kind == kind for each in starts for entry in self.named(kind, each)
        )

    def list_named_by(self, line: str) -> str:
        """Return the field of the list that a line with no label is, if most of it names entries."""
        if len(line) > 300:
            return ""
        items = [
            item for item, _separator in split_outside_brackets(line.rstrip("."), r"[,;•·]| (?:and|et|&) ") if item
        ]
        kinds = [
            entry.kind
            for item in items
            for entry in self.named("resource", item)[:1]
            # "Order: hold the ford" and "Hex 14" are no abilities.
            if entry.kind != "ability" or entry.takes == "number" or _parts(item).detail[:1] in ("", "(")
        ]
        is_list = len(kinds) == len(items) or (len(kinds) > len(items) / 2 and not line.endswith("."))
        return LIST_OF[kinds[0]] if kinds and is_list else ""

    def _gear(self, item: str, head: str) -> list[Entry]:
        words = set(stem(head).split())
        pieces = [piece for piece, names in _GEAR.items() if words & names]
        others = words - _GEAR["weapons"] - _GEAR["armor"]
        if not pieces or not (others & _GRADES or (not others and (item != head))):
            return []
        if others & {"ranged", "distance", "siege"}:
            return []
        magic = _MAGIC.search(fold(item)) or (not others and re.fullmatch(r"\+1 \D+|\D+ \+1", item))
        return [self.catalogue.by_key[f"resource:{'magic' if magic else 'improved'}-{piece}"] for piece in pieces]

    def _like(self, kind: str, head: str) -> Entry | None:
        """Return the entry whose name is close enough to be a misspelling, if any."""
        if (kind, head) not in self._close and 5 < len(head) < 40 and len(self._close) < 2000:
            self._close[kind, head] = get_close_matches(_tight(head), self._names[kind], 1, 0.88)
        return next((self._names[kind][name] for name in self._close.get((kind, head), ())), None)

    def read(self, army: ParsedArmy, kind: str, text: str, place: Text, *, immune: bool = False) -> None:
        """Add what the list names to the army's lists, and the rest to its notes."""
        for line in text.split("\n"):
            if immune or not self._read_reference(army, kind, line):
                self._read_line(army, kind, line, place, immune=immune)

    def _read_reference(self, army: ParsedArmy, kind: str, text: str) -> bool:
        """Add the entry if the text is a reference as a battle file writes it, and say whether it is."""
        slug, _colon, value = text.partition(":")
        entry = self.catalogue.by_key.get(f"{kind}:{slug}")
        if not (entry and value == value.strip() and self._fits(entry, value)) or re.search(
            r"[,;] ?[a-z-]+(:|,|$)", value
        ):
            return False
        _add(army, entry, value)
        return True

    def _read_line(self, army: ParsedArmy, kind: str, text: str, place: Text, *, immune: bool) -> None:
        run = immune
        for written, separator in split_outside_brackets(text, r"[,;•·|]|\.(?: |$)| / "):
            item = re.sub(r"(?i)^(?:(?:and|et|or|ou|&) |[-*–] ?(?=\D))", "", written).strip()
            if is_nothing(item):
                continue
            opening = _IMMUNE.match(fold(item))
            if opening and not self._is_one_reference(item):
                run = True
                item = item[opening.end() :]
            elif run and not immune and any(entry.slug not in _HARMS for entry in self.named(kind, item)):
                run = False
            elif run and not immune and not re.search(r"(?i);|\b(and|et)\b", text[:2000]) and self.named(kind, item):
                army.remark(
                    place, phrase("“{text}” follows “immune to”, and was read as an immunity.", text=excerpt(item))
                )
            if run:
                self._read_immunities(army, item, place)
            else:
                self._read_item(army, kind, item, place)
            run = immune or (run and separator == "," and not re.search(r"(?i)\b(and|et) ", written))

    def _is_one_reference(self, item: str) -> bool:
        return bool(re.match(r"immunit(y|e) ?\(|immunity:[a-z-]+$", fold(item)))

    def _read_immunities(self, army: ParsedArmy, text: str, place: Text) -> None:
        for harm, _separator in split_outside_brackets(text.strip("()"), r",|&| (?:and|et) (?:(?:a|au|aux|to) )?"):
            if entry := self._names["ability"].get(_tight(harm)):
                _add(army, self.catalogue.by_key["ability:immunity"], entry.slug)
            elif harm:
                army.keep(
                    place,
                    f"immune: {harm}",
                    phrase(
                        "Immunity to “{text}” is not in the catalogue, and is kept in the notes.", text=excerpt(harm)
                    ),
                )

    def _read_item(self, army: ParsedArmy, kind: str, item: str, place: Text) -> None:
        if self._read_reference(army, kind, item):
            return
        if harm := _IMMUNE_AFTER.fullmatch(fold(item)):
            self._read_immunities(army, item[: harm.end(1)], place)
            return
        if _NOT_HELD.match(fold(_parts(item).detail)) or re.search(
            r" o[ru] (?!drain)|\? \(", outside_brackets(fold(item))
        ):
            army.keep(
                place,
                item,
                phrase("It is not clear that the army has “{text}”. It is kept in the notes.", text=excerpt(item)),
            )
            return
        entries = self.named(kind, item)
        joined = list(split_outside_brackets(item, r" (?:and|et|&|\+) "))
        # The name in "ranged weapons and 3 siege engines" seems to end at the number.
        if re.search(r" (?:and|et|&)$", _parts(item).head):
            entries = []
        if not entries and len(joined) > 1 and any(self.named(kind, part) for part, _and in joined):
            for part, _and in joined:
                self._read_item(army, kind, part, place)
            return
        if not entries and (like := self._like(kind, _parts(item).head)):
            army.remark(place, phrase("“{text}” was read as {entry}.", text=excerpt(item), entry=like.name))
            entries = [like]
        if not entries:
            army.keep(
                place, item, phrase("“{text}” is not in the catalogue, and is kept in the notes.", text=excerpt(item))
            )
        for entry in entries:
            self._read_value(army, entry, item, place)

    def _fits(self, entry: Entry, value: str) -> bool:
        try:
            return bool(self.catalogue.held(entry.kind, f"{entry.slug}:{value}")) and bool(value or not entry.takes)
        except Refusal:
            return False

    def _read_value(self, army: ParsedArmy, entry: Entry, item: str, place: Text) -> None:
        parts = _parts(item)
        if not entry.takes:
            _add(army, entry)
            if (parts.detail or parts.number) and _tight(item) not in map(_tight, (entry.name.en, entry.name.fr)):
                army.kept.append(item)
            return
        values = [value for value in self._values(entry, parts) if self._fits(entry, value)]
        for value in values:
            _add(army, entry, value)
        if values and len(re.findall(r"[^\W\d]+", parts.detail)) > 1 and entry.takes in ("number", "signed"):
            army.kept.append(item)
        if not values and entry.default:
            _add(army, entry)
            army.remark(
                place,
                phrase(
                    "“{text}” gives no value, so it counts as {entry}.",
                    text=excerpt(item),
                    entry=self.catalogue.term(entry.kind, entry.slug).name,
                ),
            )
            if parts.detail:
                army.kept.append(item)
        elif not values:
            _add(army, entry)
            if parts.detail:
                army.kept.append(item)
            army.remarks.append(
                Remark(
                    place,
                    phrase("“{text}” needs a value in brackets. Add one, or remove it.", text=excerpt(item)),
                    LIST_OF[entry.kind],
                )
            )

    def _values(self, entry: Entry, parts: Parts) -> list[str]:
        if entry.takes in ("number", "signed"):
            # In "(2/battle)" and "(DC 13)" the number is not the entry's own.
            number = re.search(r"(?<![\d/])(?<!dc )(?<!dd )(-?\d{1,3})(?!\d| ?/| ?ft| ?per)", fold(parts.detail))
            return [str(int(parts.number or number[1]))] if number or parts.number else []  # type: ignore[index]
        names = {
            _tight(name): value
            for value, words in self.catalogue.values(entry).items()
            for name in (value, words.en, words.fr)
        }
        listed = [each.strip(" :-") for each in re.split(r"[,;()\[\]]", parts.detail) if each.strip(" :-")]
        if not all(_tight(each) in names for each in listed):
            listed = [part.strip() for each in listed for part in re.split(r" (?:and|et|&) |/", each)]
        found = []
        for each in listed if entry.repeatable else listed[:1]:
            name = re.sub(r" ?\+\d$", "", each)
            found.append(names.get(_tight(name)) or (name.lower() if entry.takes == "creature" else ""))
        return found if all(found) else []


def _add(army: ParsedArmy, entry: Entry, value: str = "") -> None:
    listed = army.stated.setdefault(LIST_OF[entry.kind], [])
    reference = f"{entry.slug}:{value}" if value else entry.slug
    existing = next((each for each in listed if each.partition(":")[0] == entry.slug), None)
    if (existing and existing != reference and not entry.repeatable) or len(listed) >= MOST_ENTRIES:
        army.kept.append(reference)
    elif reference not in listed:
        listed.append(reference)
