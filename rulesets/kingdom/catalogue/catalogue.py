"""A set of entries, and the reading of `slug:value` references to them."""

from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import Struct

from rulesets.core.modifiers import Term
from rulesets.core.text import Bilingual, Refusal, Text, phrase, require_one_of, signed
from rulesets.kingdom.catalogue.entries import Entry, Kind
from rulesets.kingdom.tables import CREATURE_TYPES, TERRAINS

KINDS: dict[Kind, Text] = {
    "tactic": phrase("tactic"),
    "boon": phrase("boon"),
    "resource": phrase("resource"),
    "ability": phrase("special ability"),
    "field": phrase("battlefield condition"),
    "position": phrase("condition of one army"),
}
HIGHEST_VALUE = 99
LONGEST_VALUE = 40


class Held(NamedTuple):
    """An entry as an army has it."""

    entry: Entry
    value: str
    key: str

    @property
    def number(self) -> int:
        return int(self.value) if self.entry.takes in ("number", "signed") else 1


class Catalogue(Struct, frozen=True, dict=True):
    entries: tuple[Entry, ...] = ()

    @cached_property
    def by_key(self) -> dict[str, Entry]:
        return {entry.key: entry for entry in self.entries}

    @cached_property
    def _held(self) -> dict[tuple[str, str], Held]:
        return {}

    @cached_property
    def holdings_cache(self) -> dict[Hashable, Any]:
        """Return the cache in which `holdings` keeps what it has worked out under this catalogue."""
        return {}

    @cached_property
    def outward(self) -> frozenset[str]:
        """Return the figures that some entry changes in an army other than its holder."""
        return frozenset(each.figure for entry in self.entries for each in entry.effects if each.on != "self")

    def of_kind(self, kind: Kind) -> dict[str, Entry]:
        return {entry.slug: entry for entry in self.entries if entry.kind == kind}

    def merged(self, entries: Iterable[Entry]) -> "Catalogue":
        """Return this catalogue with these entries added or replaced."""
        return Catalogue(tuple((self.by_key | {entry.key: entry for entry in entries}).values()))

    def held(self, kind: Kind, reference: str) -> Held:
        """Read `slug` or `slug:value`, or refuse it."""
        if (kind, reference) not in self._held:
            slug, _colon, value = reference.partition(":")
            if f"{kind}:{slug}" not in self.by_key:
                require_one_of(slug, sorted(self.of_kind(kind)), KINDS[kind])
            entry = self.by_key[f"{kind}:{slug}"]
            value = value or entry.default
            self._check_value(entry, value)
            self._held[kind, reference] = Held(entry, value, f"{entry.key}:{value}" if value else entry.key)
        return self._held[kind, reference]

    def check(self, kind: Kind, references: Iterable[str], field: str = "") -> None:
        """Refuse references that are not valid, or that name an entry twice."""
        seen = set()
        for reference in references:
            try:
                held = self.held(kind, reference)
            except Refusal as refusal:
                raise Refusal(refusal.reason, field) from None
            identity = held.key if held.entry.repeatable else held.entry.key
            if identity in seen:
                raise Refusal(phrase("{entry} is listed twice.", entry=held.entry.name), field)
            seen.add(identity)

    def values(self, entry: Entry) -> Mapping[str, Bilingual]:
        """Return the values that an entry can take, with their names, where they make a list."""
        match entry.takes:
            case "tactic" | "ability" as kind:
                return {slug: other.name for slug, other in self.of_kind(kind).items()}
            case "terrain":
                return TERRAINS
            case "creature":
                return CREATURE_TYPES
        return entry.choices

    def term(self, kind: Kind, reference: str) -> Term:
        entry, value, _key = self.held(kind, reference)
        if not value:
            return Term(entry.name, entry.about)
        shown = signed(int(value)) if entry.takes == "signed" else self.values(entry).get(value, value)
        about: Text = entry.about
        if entry.takes == "tactic" and (tactic := self.by_key.get(f"tactic:{value}")):
            about = phrase("{about} The tactic: {tactic}", about=about, tactic=tactic.about)
        return Term(phrase("{entry} ({value})", entry=entry.name, value=shown), about)

    def _check_value(self, entry: Entry, value: str) -> None:
        if not entry.takes:
            if value:
                raise Refusal(phrase("{entry} takes no value, but has “{value}”.", entry=entry.name, value=value))
        elif entry.takes in ("number", "signed"):
            lowest = -HIGHEST_VALUE if entry.takes == "signed" else 0
            if value.removeprefix("+") not in map(str, range(lowest, HIGHEST_VALUE + 1)):
                raise Refusal(
                    phrase(
                        "{entry} needs a whole number from {lowest} to {highest}, not “{value}”.",
                        entry=entry.name,
                        lowest=lowest,
                        highest=HIGHEST_VALUE,
                        value=value,
                    )
                )
        elif entry.takes == "creature":
            if not 0 < len(value) <= LONGEST_VALUE:
                raise Refusal(phrase("{entry} needs a kind of creature, such as undead or orc.", entry=entry.name))
        else:
            require_one_of(value, self.values(entry), phrase("value for {entry}", entry=entry.name))
