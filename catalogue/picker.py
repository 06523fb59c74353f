"""A form field for a list of catalogue entries, each with its explanation and, where it takes one, its value."""

from collections.abc import Collection, Mapping
from typing import Any

from django import forms

from campaigns.i18n import translate
from campaigns.names import natural, unaccented
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom.catalogue.catalogue import Catalogue
from rulesets.kingdom.catalogue.entries import Entry, Kind
from rulesets.kingdom.tables import CREATURE_TYPES

SEARCH_FROM = 13
"""A list with this many entries gets a search box."""


class Picker(forms.Widget):
    template_name = "forms/picker.html"
    use_fieldset = True

    def __init__(self, catalogue: Catalogue, entries: Mapping[str, Entry], *, with_values: bool) -> None:
        super().__init__()
        self.catalogue = catalogue
        self.entries = entries
        self.with_values = with_values

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        references = []
        for slug in data.getlist(name):
            values = [value.strip() for value in data.getlist(f"{name}.{slug}") if value.strip()]
            references += [f"{slug}:{value}" for value in dict.fromkeys(values)] or [slug]
        return references

    def value_omitted_from_data(self, data: Any, files: Any, name: str) -> bool:
        return False

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        held: dict[str, list[str]] = {}
        for slug, _colon, its_value in (reference.partition(":") for reference in value or ()):
            held.setdefault(slug, []).append(its_value)
        rows = [self._row(entry, held.get(entry.slug)) for entry in self.entries.values()]
        rows.sort(key=lambda row: (not row["checked"], natural(row["name"])))
        return {"name": name, "attrs": attrs or {}, "rows": rows, "searchable": len(rows) >= SEARCH_FROM}

    def _row(self, entry: Entry, values: list[str] | None) -> dict[str, Any]:
        inputs = [value for value in values or () if value] or [entry.default]
        if entry.repeatable and inputs != [""]:
            inputs.append("")
        has_values = entry.takes and self.with_values
        options = {value: translate(name) for value, name in self.catalogue.values(entry).items()} if has_values else {}
        return {
            "slug": entry.slug,
            "name": translate(entry.name),
            # A list without values only refers to entries that its page explains elsewhere.
            "about": translate(entry.about) if self.with_values else "",
            "default": entry.default,
            "checked": values is not None,
            "values": inputs if has_values else [],
            "options": sorted(options.items(), key=lambda option: natural(option[1]))
            if entry.repeatable
            else list(options.items()),
            "free_text": entry.takes == "creature",
        }


class EntriesField(forms.Field):
    def __init__(
        self,
        catalogue: Catalogue,
        kind: Kind,
        *,
        without: Collection[str] = (),
        with_values: bool = True,
        **kwargs: Any,
    ) -> None:
        entries = {slug: entry for slug, entry in catalogue.of_kind(kind).items() if slug not in without}
        super().__init__(widget=Picker(catalogue, entries, with_values=with_values), required=False, **kwargs)
        self.catalogue = catalogue
        self.kind = kind
        self.with_values = with_values

    def clean(self, value: Any) -> list[str]:
        references = [self._normalize(reference) for reference in value or ()]
        try:
            if any("\x00" in reference for reference in references):
                raise Refusal(phrase("A value holds a character that cannot be stored."))
            self.catalogue.check(self.kind, references)
        except Refusal as refusal:
            raise forms.ValidationError(translate(refusal.reason)) from None
        return references

    def _normalize(self, reference: str) -> str:
        """Replace a creature type that was typed in words, in either language, with its slug."""
        slug, _colon, value = reference.partition(":")
        entry = self.catalogue.by_key.get(f"{self.kind}:{slug}")
        if entry and entry.takes == "creature":
            for kind, name in CREATURE_TYPES.items():
                if unaccented(value) in (unaccented(name.en), unaccented(name.fr)):
                    return f"{slug}:{kind}"
        return reference

    def has_changed(self, initial: Any, data: Any) -> bool:
        return set(initial or ()) != set(data or ())


def in_former_order(references: list[str], former: Collection[str]) -> list[str]:
    """Put the references back in their former order, new ones last, so that the picker's sorting is no edit."""
    return [each for each in former if each in references] + [each for each in references if each not in former]
