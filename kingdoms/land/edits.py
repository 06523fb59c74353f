"""The GM's changes to hexes: what is there, what is known of it, and whose it is."""

from itertools import count, islice
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict, replace

from campaigns.history import chronicle
from campaigns.i18n import choices
from kingdoms.editing import Edit
from kingdoms.models import Kingdom
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom_building import descriptions, land, state
from rulesets.kingdom_building.orders.carrying_out import note_milestones
from rulesets.kingdom_building.play import Play
from rulesets.kingdom_building.tables import FEATURES, TERRAINS

MOST_AT_ONCE = 200


def _boxes(label: Any, names: Any, help_text: Any = "") -> forms.Field:
    return forms.MultipleChoiceField(
        label=label, choices=choices(names), widget=forms.CheckboxSelectMultiple, required=False, help_text=help_text
    )


def _put(play: Play, place: state.Hex) -> None:
    """Replace or add a hex. A settlement there is the kingdom's for as long as the hex is."""
    kingdom = play.kingdom
    is_claimed = place.status == "claimed"
    if is_claimed and place.name in kingdom.foreign and place.name not in land.claimed(kingdom):
        raise Refusal(phrase("{hex} has been claimed already.", hex=place.name), "status")
    was_claimed = place.name in land.claimed(kingdom)
    kingdom.put_hex(place)
    if (town := kingdom.town_in(place.name)) and is_claimed != was_claimed:
        kingdom.put_town(replace(town, is_free=not is_claimed))
    note_milestones(play)


class HexEdit(Edit):
    returns_to = "land"

    def place(self, kingdom: state.Kingdom) -> state.Hex:
        return land.hex_named(kingdom, self.asked.get("hex", ""))

    def back(self) -> str:
        return f"{super().back()}?{urlencode({'hex': self.asked.get('hex', '')})}"


class EditHex(HexEdit):
    title = _("Edit the hex")

    def prepare(self) -> None:
        place = self.place(self.state)
        self.subject_name = place.name
        self.add_fields()
        self.initial = asdict(place) | {"known_as": place.title}
        if self.state.map:
            label = _("A leader stays here, so that it is not lost while cut off")
            self.fields["has_leader"] = forms.BooleanField(label=label, required=False, initial=place.has_leader)

    def add_fields(self) -> None:
        fields = self.fields
        if self.state.map:
            self.about = _("Its terrain and its river are painted on the map.")
        else:
            fields["name"] = forms.CharField(label=_("Name"), max_length=70)
            terrains = {slug: each.name for slug, each in TERRAINS.items()}
            fields["terrain"] = forms.ChoiceField(label=_("Terrain"), choices=choices(terrains))
        fields["status"] = forms.ChoiceField(label=_("Status"), choices=choices(descriptions.STATUSES))
        fields["known_as"] = forms.CharField(label=_("Known as"), max_length=80, required=False)
        if not self.state.map:
            fields["river"] = forms.BooleanField(label=_("River"), required=False)
        improvements = {slug: each.name for slug, each in self.state.catalogue.improvements.items()}
        fields["improvements"] = _boxes(_("Improvements"), improvements)
        fields["features"] = _boxes(_("Features"), FEATURES)
        fields["hidden"] = _boxes(
            _("Hidden features"), FEATURES, _("They count for nothing until you mark them found.")
        )
        fields["notes"] = forms.CharField(
            label=_("Your notes"), max_length=2000, required=False, widget=forms.Textarea({"rows": 3})
        )

    def described(self, place: state.Hex) -> state.Hex:
        values = {name: tuple(each) if isinstance(each, list) else each for name, each in self.cleaned_data.items()}
        values["title"] = values["known_as"]
        values["hidden"] = tuple(each for each in values["hidden"] if each not in values["features"])
        return replace(place, **{name: value for name, value in values.items() if name in place.__struct_fields__})

    def apply(self, record: Kingdom, play: Play) -> None:
        before = self.place(play.kingdom)
        place = self.described(before)
        if place.name != before.name:
            _rename(play.kingdom, before.name, place.name)
            self.asked = {"hex": place.name}
        _put(play, place)


def _rename(kingdom: state.Kingdom, old: str, new: str) -> None:
    if new in land.by_name(kingdom):
        raise Refusal(phrase("The name “{name}” is already taken.", name=new), "name")
    kingdom.hexes = tuple(replace(each, name=new) if each.name == old else each for each in kingdom.hexes)
    kingdom.towns = tuple(replace(each, hex=new) if each.hex == old else each for each in kingdom.towns)
    kingdom.ongoing = tuple(
        replace(each, hexes=tuple(new if name == old else name for name in each.hexes)) for each in kingdom.ongoing
    )
    kingdom.blighted = {new if name == old else name: saves for name, saves in kingdom.blighted.items()}


class AddHexes(EditHex):
    title = _("Add a hex")

    def prepare(self) -> None:
        if self.state.map:
            raise chronicle.Stale
        about = _("Several alike are numbered after the name.")
        self.fields["copies"] = forms.IntegerField(
            label=_("How many"), min_value=1, max_value=MOST_AT_ONCE, help_text=about
        )
        self.add_fields()
        self.order_fields(["name", "copies"])
        self.initial = {"copies": 1, "status": "claimed" if self.kingdom.record.in_setup else "cleared"}

    def apply(self, record: Kingdom, play: Play) -> None:
        place = self.described(state.Hex(""))
        taken = set(land.by_name(play.kingdom))
        names = [place.name]
        if (copies := self.cleaned_data["copies"]) > 1:
            names = list(islice((name for n in count(1) if (name := f"{place.name} {n}") not in taken), copies))
        elif place.name in taken:
            raise Refusal(phrase("The name “{name}” is already taken.", name=place.name), "name")
        for name in names:
            _put(play, replace(place, name=name))
        self.asked = {"hex": names[0]}


class RemoveHex(HexEdit):
    title = _("Remove")

    def apply(self, record: Kingdom, play: Play) -> None:
        place = self.place(play.kingdom)
        if town := play.kingdom.town_in(place.name):
            raise Refusal(phrase("{town} stands in {hex} already.", town=town.name, hex=place.name))
        play.kingdom.hexes = tuple(each for each in play.kingdom.hexes if each.name != place.name)


class SetStatus(HexEdit):
    """Marks each hex that the address names as explored, cleared, claimed or unexplored."""

    title = _("Status")

    def perform(self, version: int) -> None:
        # It does the same whatever has changed meanwhile, so a run of quick presses is never stale.
        super().perform(self.kingdom.record.version)

    def apply(self, record: Kingdom, play: Play) -> None:
        status = self.data.get("status")
        if status not in descriptions.STATUSES:
            raise chronicle.Stale
        for name in self.asked.getlist("hex")[:MOST_AT_ONCE]:
            _put(play, replace(land.hex_named(play.kingdom, name), status=status))


class FindFeatures(HexEdit):
    title = _("Mark as found")

    def apply(self, record: Kingdom, play: Play) -> None:
        place = self.place(play.kingdom)
        _put(play, replace(place, features=(*place.features, *place.hidden), hidden=()))
