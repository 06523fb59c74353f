"""Forms for making the map, and for painting it."""

from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext_lazy as _

from armies.models import Army, Division
from campaigns.models import Settlement
from campaigns.web.forms import RecordForm, UploadField
from rulesets.core import limits
from rulesets.core.hex_map import LAYERS, MOST_KM, USUAL_KM, WIDEST, HexMap, Town
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom.campaign.marching import March
from theater.models import Map


def _hexes_ahead(force: Army | Division) -> list[str]:
    """List the hexes that a force and its patrols have yet to cross."""
    if isinstance(force, Army):
        return msgspec.convert(force.march, March).route
    column = force.on_the_road
    ridden = (each.route[: each.step + 1] if each.is_returning else each.route for each in column.patrols)
    return [*(label for route in ridden for label in route), *column.route]


class SizeForm(RecordForm[Map]):
    width = forms.IntegerField(label=_("Columns"), min_value=2, max_value=WIDEST)
    height = forms.IntegerField(label=_("Rows"), min_value=1, max_value=WIDEST)
    km = forms.IntegerField(
        label=_("Kilometers from one hex to the next"),
        min_value=1,
        max_value=MOST_KM,
        help_text=_("20 for kingdom armies. From 2 to 5 for divisions."),
    )
    field_order = ["width", "height", "km"]

    class Meta:
        model = Map
        fields = ["is_shown"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        km = 4 if Division.current(self.campaign).exists() else USUAL_KM
        self.hex_map = self.instance.hex_map if self.instance.pk else HexMap.blank(24, 16, km)
        self.initial.update(width=self.hex_map.width, height=self.hex_map.height, km=self.hex_map.km)

    def complete(self) -> None:
        hex_map = self.hex_map.resized(*(self.cleaned_data[name] for name in ("width", "height", "km")))
        forces: list[Army | Division] = [*Army.standing(self.campaign), *Division.standing(self.campaign)]
        for force in forces:
            if self.instance.pk and self.hex_map.locate(force.place) and not hex_map.locate(force.place):
                raise Refusal(
                    phrase("{name} would be off the map, at {hex}. Move it first.", name=force.name, hex=force.place)
                )
            if lost := [each for each in _hexes_ahead(force) if self.hex_map.locate(each) and not hex_map.locate(each)]:
                reason = phrase(
                    "{name} has orders for {hex}, which would be off the map. Halt it, or place it anew, first.",
                    name=force.name,
                    hex=lost[-1],
                )
                raise Refusal(reason)
        self.instance.painted = msgspec.to_builtins(hex_map)


class PaintForm(RecordForm[Map]):
    """The form behind the map's painter, which writes the layers into hidden fields."""

    class Meta:
        model = Map
        fields = ["picture_width", "picture_x", "picture_y"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.hex_map = self.instance.hex_map
        self.settlements = list(Settlement.current(self.campaign))
        for name in LAYERS:
            self.fields[name] = forms.CharField(widget=forms.HiddenInput, initial=getattr(self.hex_map, name))
        self.fields["towns"] = forms.CharField(
            widget=forms.HiddenInput, initial=msgspec.json.encode(self.hex_map.towns).decode()
        )

    def complete(self) -> None:
        try:
            towns = msgspec.json.decode(self.cleaned_data["towns"], type=dict[str, Town])
        except msgspec.DecodeError:
            raise Refusal(phrase("The form was damaged on its way. Start again.")) from None
        layers = {name: self.cleaned_data[name] for name in LAYERS}
        self.instance.painted = msgspec.to_builtins(msgspec.structs.replace(self.hex_map, towns=towns, **layers))


class PictureForm(forms.Form):
    file = UploadField(
        limits.PICTURE_BYTES, label=_("A picture to paint over"), help_text=_("PNG, JPEG or WebP, up to 20 MB.")
    )
