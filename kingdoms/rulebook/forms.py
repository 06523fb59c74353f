"""The form for a building, an improvement or an event, in the app and in the admin."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from campaigns.i18n import choices, translate
from campaigns.names import natural
from campaigns.web.forms import RecordForm
from kingdoms.editing import amount_field
from kingdoms.models import KingdomEntry, catalogue_of
from rulesets.core.text import Bilingual, Refusal, Text, phrase
from rulesets.kingdom_building import entries
from rulesets.kingdom_building.entries import BuildingType, Entry, EventType, ImprovementType, Outcome
from rulesets.kingdom_building.glossary import GRADE_NAMES, STATS
from rulesets.kingdom_building.stock import STOCK
from rulesets.kingdom_building.tables import SCORES, TERRAINS

BLANKS: dict[str, Entry] = {
    "building": BuildingType("", Bilingual("")),
    "improvement": ImprovementType("", Bilingual("")),
    "event": EventType("", Bilingual("")),
}
SITS = {
    "lot": _("On lots of its own"),
    "shared": _("On another building’s lot"),
    "border": _("On a border"),
    "district": _("In the whole district"),
}
ONE_PER = {"": _("Any number"), "settlement": _("One in each settlement"), "district": _("One in each district")}
TABLES = {
    "A": _("Good, for the kingdom"),
    "B": _("Harmful, for the kingdom"),
    "C": _("Good, for a settlement"),
    "D": _("Harmful, for a settlement"),
}
OUTCOMES = {
    "always": _("In any case"),
    "failed0": _("If no check fails"),
    "failed1": _("If one check fails"),
    "failed2": _("If two checks fail"),
}
BUILDING_LISTS = {
    "discounts": _("Halves the cost of"),
    "homes": _("Its homes can be"),
    "not_beside": _("Cannot stand beside"),
}
SPARE_CHANGES = 2


def _optional(label: Any, listed: Iterable[tuple[str, Any]], initial: object) -> forms.Field:
    return forms.ChoiceField(label=label, choices=[("", "—"), *listed], initial=initial, required=False)


class EntryForm(RecordForm[KingdomEntry]):
    """Its instance must have its kind. An entry keeps whatever the form has no field for."""

    class Meta:
        model = KingdomEntry
        fields: list[str] = []

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        row = self.instance
        self.former = row.entry if row.document else BLANKS[row.kind]
        self.catalogue = catalogue_of(row.campaign)
        self.sections: list[tuple[Any, str, list[str]]] = []
        """Each group of fields: its title, its layout, and the fields' names."""
        name, about = self.former.name, self.former.about
        words = {
            "name_en": forms.CharField(label=_("Name in English"), max_length=80, required=False, initial=name.en),
            "name_fr": forms.CharField(label=_("Name in French"), max_length=80, required=False, initial=name.fr),
            "about_en": forms.CharField(
                label=_("Explanation in English"), max_length=400, required=False, initial=about.en
            ),
            "about_fr": forms.CharField(
                label=_("Explanation in French"), max_length=400, required=False, initial=about.fr
            ),
        }
        reset = forms.BooleanField(label=_("Go back to the stock entry"), required=False)
        self._add("", "wide", words | ({"reset": reset} if row.stock and row.edited and not row.campaign else {}))
        match self.former:
            case BuildingType() as building:
                self._add_building(building)
            case ImprovementType() as improvement:
                self._add_improvement(improvement)
            case EventType() as event:
                self._add_event(event)

    def _add(self, title: Any, layout: str, fields: Mapping[str, forms.Field]) -> None:
        self.fields.update(fields)
        self.sections.append((title, layout, list(fields)))

    @property
    def groups(self) -> list[tuple[Any, str, list[forms.BoundField]]]:
        return [(title, layout, [self[name] for name in names]) for title, layout, names in self.sections]

    def _amounts(self, prefix: str, names: Mapping[str, Text], given: Mapping[str, int]) -> dict[str, forms.Field]:
        return {
            f"{prefix}_{slug}": amount_field(translate(name), given.get(slug), -99_999, 99_999)
            for slug, name in names.items()
        }

    def _read(self, prefix: str, *, keeps_zero: bool = False) -> dict[str, int]:
        return {
            name.removeprefix(f"{prefix}_"): value
            for name, value in self.cleaned_data.items()
            if name.startswith(f"{prefix}_") and (value or (keeps_zero and value == 0))
        }

    def _gives(self, entry: BuildingType | ImprovementType, stats: Iterable[str]) -> None:
        gives = self._amounts("gives", {stat: STATS[stat] for stat in stats}, entry.gives)
        self._add(_("It gives"), "numbers", gives | {"unrest": amount_field(_("Unrest, once"), entry.unrest or None)})

    def _add_building(self, entry: BuildingType) -> None:
        def listed(buildings: Iterable[BuildingType]) -> list[tuple[str, str]]:
            return sorted(((each.slug, translate(each.name)) for each in buildings), key=lambda each: natural(each[1]))

        every = listed(self.catalogue.buildings.values())
        basics = {
            "cost": forms.IntegerField(label=_("Cost (BP)"), min_value=0, max_value=9999, initial=entry.cost),
            "lots": forms.TypedChoiceField(
                label=_("Lots"), choices=[(n, n) for n in (0, 1, 2, 4)], coerce=int, initial=entry.lots
            ),
            "sits": forms.ChoiceField(label=_("It stands"), choices=SITS, initial=entry.sits),
            "icon": _optional(_("Drawn like"), listed(STOCK.buildings.values()), entry.icon),
            "upgrade_of": _optional(_("Can replace"), every, entry.upgrade_of),
            "one_per": forms.ChoiceField(label=_("How many"), choices=ONE_PER, initial=entry.one_per, required=False),
            "needs_homes": amount_field(_("Homes beside it"), entry.needs_homes, 0, 4),
            "needs_water": forms.BooleanField(label=_("Needs water"), required=False, initial=entry.needs_water),
        }
        self._add(_("Building it"), "tight", basics)
        self._gives(entry, entries.BUILDING_STATS)
        self._add(_("Slots for magic items"), "numbers", self._amounts("slots", GRADE_NAMES, entry.item_slots))
        for name, label in BUILDING_LISTS.items():
            boxes = forms.MultipleChoiceField(
                label=label,
                choices=every,
                initial=getattr(entry, name),
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )
            self._add(label, "folded", {name: boxes})

    def _add_improvement(self, entry: ImprovementType) -> None:
        terrains = {slug: terrain.name for slug, terrain in TERRAINS.items()}
        self._add(
            _("Cost (BP), on each terrain that can take it"), "numbers", self._amounts("cost", terrains, entry.costs)
        )
        self._gives(entry, entries.IMPROVEMENT_STATS)
        self._add("", "tight", {"least_size": amount_field(_("From Size"), entry.least_size or None, 0)})

    def _add_event(self, entry: EventType) -> None:
        chances = {table: last - first + 1 for table, (first, last) in entry.rolls.items()}
        tables = {f"table_{table}": amount_field(name, chances.get(table), 0, 100) for table, name in TABLES.items()}
        self._add(_("Its chances on each table, against 100 for the stock events"), "tight", tables)
        scores = choices({score: STATS[score] for score in SCORES})
        first, second, *_rest = (*entry.checks, "", "")
        checks = {
            "check0": _optional(_("First check"), scores, first),
            "check1": _optional(_("Second check"), scores, second),
        }
        self._add(_("Checks"), "tight", checks)
        outcomes = (entry.always, *entry.outcomes, Outcome(), Outcome(), Outcome())
        for (name, title), outcome in zip(OUTCOMES.items(), outcomes, strict=False):
            self._add(title, "changes", self._outcome_fields(name, outcome))

    def _outcome_fields(self, name: str, outcome: Outcome) -> dict[str, forms.Field]:
        stats = choices({stat: STATS[stat] for stat in entries.EVENT_STATS})
        rows = [(*each, False) for each in sorted(outcome.changes.items())]
        rows += [(*each, True) for each in sorted(outcome.brief.items())]
        fields: dict[str, forms.Field] = {}
        for number, (stat, amount, is_brief) in enumerate([*rows, *[("", "", False)] * SPARE_CHANGES]):
            fields[f"{name}_{number}_stat"] = _optional(_("Stat"), stats, stat)
            fields[f"{name}_{number}_amount"] = forms.CharField(
                label=_("Amount"), max_length=8, initial=amount, required=False
            )
            fields[f"{name}_{number}_amount"].widget.attrs["placeholder"] = "2, -1d4, d6!"
            fields[f"{name}_{number}_brief"] = forms.BooleanField(
                label=_("Only for a turn"), initial=is_brief, required=False
            )
        if name != "always":
            fields[f"{name}_goes_on"] = forms.BooleanField(
                label=_("It goes on"), initial=outcome.goes_on, required=False
            )
        return fields

    def _outcome(self, name: str) -> Outcome:
        cleaned = self.cleaned_data
        changes: dict[bool, dict[str, str]] = {False: {}, True: {}}
        for row in (
            field.removesuffix("_stat") for field in self.fields if field.startswith(name) and field.endswith("_stat")
        ):
            stat, amount = cleaned[f"{row}_stat"], cleaned[f"{row}_amount"].replace("−", "-").replace(" ", "").lower()
            if amount and not stat:
                raise Refusal(phrase("Choose the stat that this amount changes."), f"{row}_stat")
            if stat and not entries.AMOUNT.fullmatch(amount):
                raise Refusal(
                    phrase("“{value}” is not an amount. Write 2, -1d4 or d6!.", value=amount), f"{row}_amount"
                )
            if stat:
                changes[cleaned[f"{row}_brief"]][stat] = amount
        return Outcome(changes[False], changes[True], cleaned.get(f"{name}_goes_on", False))

    def _event(self, former: EventType) -> EventType:
        checks = tuple(filter(None, (self.cleaned_data["check0"], self.cleaned_data["check1"])))
        outcomes = [self._outcome(f"failed{failures}") for failures in range(3)]
        for failures, outcome in enumerate(outcomes):
            if outcome != Outcome() and (failures > len(checks) or not checks):
                raise Refusal(phrase("This event does not have that many checks."), f"failed{failures}_0_stat")
        kept = (
            outcomes[: len(checks) + 1]
            if checks and (former.outcomes or any(each != Outcome() for each in outcomes))
            else []
        )
        firsts = {table: first for table, (first, _last) in former.rolls.items()}
        rolls = {
            table: (first := firsts.get(table, 101), first + count - 1) for table, count in self._read("table").items()
        }
        if not rolls:
            raise Refusal(phrase("Give it a chance on at least one table."), "table_A")
        if former.slug in STOCK.events and rolls.keys() - STOCK.events[former.slug].rolls.keys():
            raise Refusal(phrase("A stock event stays on its own tables. Write a new event instead."), "table_A")
        return replace(former, rolls=rolls, checks=checks, always=self._outcome("always"), outcomes=tuple(kept))

    def _rules(self) -> Entry:
        cleaned = self.cleaned_data
        match self.former:
            case BuildingType() as former:
                plain = {
                    name: cleaned[name]
                    for name in ("cost", "lots", "sits", "icon", "upgrade_of", "one_per", "needs_water")
                }
                lists = {
                    name: tuple(cleaned[name]) if name in self.changed_data else getattr(former, name)
                    for name in BUILDING_LISTS
                }
                numbers = {name: cleaned[name] or 0 for name in ("unrest", "needs_homes")}
                return replace(
                    former, **plain, **lists, **numbers, gives=self._read("gives"), item_slots=self._read("slots")
                )
            case ImprovementType() as former:
                numbers = {name: cleaned[name] or 0 for name in ("unrest", "least_size")}
                return replace(former, **numbers, gives=self._read("gives"), costs=self._read("cost", keeps_zero=True))
            case EventType() as former:
                return self._event(former)

    def complete(self) -> None:
        row = self.instance
        cleaned = self.cleaned_data
        if not (name := cleaned["name_en"] or cleaned["name_fr"]):
            raise Refusal(phrase("An entry needs a name."), "name_en")
        slug = self.former.slug or slugify(name.replace("_", " "))[:50].strip("-") or row.key
        if not self.former.slug and any(
            (entries.kind_of(each), each.slug) == (row.kind, slug) for each in self.catalogue.entries
        ):
            reason = phrase("There is already an entry of this kind called “{slug}”. Choose another name.", slug=slug)
            raise Refusal(reason, "name_en")
        about = Bilingual(cleaned["about_en"] or cleaned["about_fr"], cleaned["about_fr"])
        edited = replace(self._rules(), slug=slug, name=Bilingual(name, cleaned["name_fr"]), about=about)
        row.entry = row.stock if cleaned.get("reset") and row.stock else edited
        row.edited = bool(row.campaign) or row.entry != row.stock
