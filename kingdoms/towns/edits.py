"""The GM's changes to a settlement and to its buildings."""

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext
from msgspec.structs import replace

from campaigns.history import chronicle
from campaigns.i18n import choices, translate
from campaigns.names import DIRECTION_CONTROLS
from kingdoms.editing import Edit, amount_field
from kingdoms.models import Kingdom
from kingdoms.towns.grid import BORDER_NAMES
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom_building import land, state, towns
from rulesets.kingdom_building.glossary import GRADE_NAMES
from rulesets.kingdom_building.orders.trading import items_of, with_items
from rulesets.kingdom_building.play import Play


class TownEdit(Edit):
    def town(self, kingdom: state.Kingdom) -> state.Town:
        return kingdom.town(self.asked.get("town", ""))

    def building_number(self) -> int:
        """Return the id of the building that the address names, or 0 for the settlement's unexpected finds."""
        return self.number("building", self.town(self.state).last_id + 1)

    def back(self) -> str:
        return self.kingdom.record.url("town", self.town(self.state).key)


class EditTown(TownEdit):
    title = _("Edit the settlement")

    name = forms.CharField(label=_("Name"), max_length=80)

    def prepare(self) -> None:
        town = self.town(self.state)
        self.subject_name = town.name
        self.initial = {"name": town.name, "hex": town.hex, "capital": town.key == self.state.capital}
        taken = {each.hex for each in self.state.towns if each is not town}
        free = dict.fromkeys([town.hex, *(name for name in land.claimed(self.state) if name not in taken)])
        self.fields["hex"] = forms.ChoiceField(
            label=pgettext("kingdom", "Hex"), choices=[(name, name or "—") for name in free], required=False
        )
        self.fields["capital"] = forms.BooleanField(label=_("It is the capital"), required=False)
        for number, district in enumerate(town.districts):
            self.fields[f"water-{number}"] = forms.MultipleChoiceField(
                label=_("District %(number)s: borders on water") % {"number": number + 1},
                choices=choices(BORDER_NAMES),
                initial=district.water,
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )
        if len(town.districts) > 1:
            self.fields["shrink"] = forms.BooleanField(label=_("Remove the last district"), required=False)

    def apply(self, record: Kingdom, play: Play) -> None:
        cleaned = self.cleaned_data
        kingdom = play.kingdom
        town = self.town(kingdom)
        districts = tuple(
            replace(each, water=tuple(cleaned.get(f"water-{number}", each.water)))
            for number, each in enumerate(town.districts)
        )
        if cleaned.get("shrink"):
            if districts[-1].squatted or any(each.district == len(districts) - 1 for each in town.buildings):
                raise Refusal(phrase("That district is not empty."), "shrink")
            districts = districts[:-1]
        name = self.fields["name"].clean(DIRECTION_CONTROLS.sub("", cleaned["name"]) or town.name)
        kingdom.put_town(replace(town, name=name, hex=cleaned["hex"], districts=districts))
        if cleaned["capital"] or kingdom.capital == town.key:
            kingdom.capital = town.key if cleaned["capital"] else ""


class EditBuilding(TownEdit):
    title = _("Edit the building")

    def prepare(self) -> None:
        town = self.town(self.state)
        number = self.building_number()
        self.subject_name = town.name
        self.items = list(items_of(town, number))
        if number:
            building = town.building(number)
            entry = self.state.catalogue.buildings[building.slug]
            self.subject_name = f"{translate(entry.name)}, {town.name}"
            self.fields["damaged"] = forms.BooleanField(label=_("Damaged"), required=False, initial=building.damaged)
            if entry.discounts:
                is_used = bool(building.discounted)
                self.fields["used"] = forms.BooleanField(
                    label=_("Its discount is used"), required=False, initial=is_used
                )
            if building.slug == "menagerie":
                self.fields["creature_cr"] = amount_field(_("CR of its best creature"), building.creature_cr, 0, 99)
            if building.slug == "museum":
                self.fields["exhibits"] = amount_field(_("Exhibits (gp)"), building.exhibits, 0, 10**9)
            empty = (grade for each, grade in towns.empty_slots(self.state, town) if each is building)
            self.items += [state.Item(grade, grade) for grade in empty]
        for place, item in enumerate(self.items):
            label = _("Magic item (%(grade)s)") % {"grade": translate(GRADE_NAMES[item.grade])}
            self.fields[f"name-{place}"] = forms.CharField(
                label=label, max_length=80, required=False, initial=item.name
            )
            self.fields[f"price-{place}"] = amount_field(_("Its price (gp)"), item.price or None, 0, 10**9)

    def apply(self, record: Kingdom, play: Play) -> None:
        cleaned = self.cleaned_data
        town = self.town(play.kingdom)
        number = self.building_number()
        filled = len(items_of(town, number))
        items = tuple(
            replace(item, name=cleaned[f"name-{place}"], price=cleaned[f"price-{place}"] or 0)
            for place, item in enumerate(self.items)
            if place < filled or cleaned[f"name-{place}"]
        )
        town = with_items(town, number, items)
        if number:
            building = town.building(number)
            changes = {name: cleaned[name] or 0 for name in ("creature_cr", "exhibits") if name in cleaned}
            if "used" in self.changed_data:
                changes["discounted"] = (
                    play.kingdom.catalogue.buildings[building.slug].discounts if cleaned["used"] else ()
                )
            town = towns.with_building(town, replace(building, damaged=cleaned["damaged"], **changes))
        play.kingdom.put_town(town)


class RemoveBuilding(TownEdit):
    title = _("Remove")

    def apply(self, record: Kingdom, play: Play) -> None:
        town = self.town(play.kingdom)
        if not (number := self.building_number()):
            raise chronicle.Stale
        play.kingdom.put_town(towns.without_building(town, town.building(number)))
