"""Forms for making the map, and for painting it."""

from typing import Any, Self

import msgspec
from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from armies.models import Division
from campaigns.models import Settlement
from campaigns.web.forms import RecordForm, UploadField
from rulesets.core import distances, limits
from rulesets.core.hex_map import LAYERS, MOST_KM, USUAL_KM, WIDEST, HexMap, Town
from rulesets.core.land.generator import LONGEST_SEED
from rulesets.core.text import Refusal, phrase
from theater.map import land
from theater.models import Map


def _seed_field() -> forms.CharField:
    return forms.CharField(
        label=_("Seed"),
        max_length=LONGEST_SEED,
        required=False,
        help_text=_("Any word or number. The same seed gives the same land."),
    )


class LandForm(forms.Form):
    seed = _seed_field()
    adds_settlements = forms.BooleanField(label=_("Place the settlements that are not yet on the map"), required=False)

    @classmethod
    def asked(cls, data: QueryDict) -> Self:
        """Bind the form, with a fresh seed if none is given or another is asked for."""
        typed = data.dict()
        if "another" in data or not data.get("seed", "").strip():
            typed["seed"] = land.fresh_seed()
        return cls(typed)


class SizeForm(RecordForm[Map]):
    width = forms.IntegerField(label=_("Columns"), min_value=2, max_value=WIDEST)
    height = forms.IntegerField(label=_("Rows"), min_value=1, max_value=WIDEST)
    km = forms.IntegerField(
        label=_("Kilometers from one hex to the next"),
        min_value=1,
        max_value=MOST_KM,
        help_text=_("20 for kingdom armies. From 2 to 5 for divisions."),
    )
    miles = forms.FloatField(
        label=_("Miles from one hex to the next"),
        min_value=distances.to_miles(1),
        max_value=distances.to_miles(MOST_KM),
        widget=forms.NumberInput({"step": "any"}),
        help_text=_("12 for kingdom armies. From 1.2 to 3 for divisions."),
    )
    start = forms.ChoiceField(
        label=_("Start from"),
        choices=[("generated", _("A generated land")), ("blank", _("Empty plains, to paint"))],
        required=False,
        widget=forms.RadioSelect,
    )
    seed = _seed_field()
    field_order = ["width", "height", "km", "miles", "start", "seed"]

    class Meta:
        model = Map
        fields = ["is_shown"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        km = 4 if Division.current(self.campaign).exists() else USUAL_KM
        self.hex_map = self.instance.hex_map if self.instance.pk else HexMap.blank(24, 16, km)
        self.initial.update(width=self.hex_map.width, height=self.hex_map.height, km=self.hex_map.km)
        self.initial.update(miles=f"{distances.to_miles(self.hex_map.km):g}", start="generated", seed=land.fresh_seed())
        if "divisions" not in self.campaign.rulesets:
            self.fields["km"].help_text = _("Usually 20.")
            self.fields["miles"].help_text = _("Usually 12.")
        del self.fields["km" if self.campaign.distances == distances.HEXES else "miles"]
        if self.instance.pk:
            del self.fields["start"], self.fields["seed"]

    def complete(self) -> None:
        typed = self.cleaned_data
        km = typed["km"] if "km" in typed else distances.to_km(typed["miles"])
        hex_map = self.hex_map.resized(typed["width"], typed["height"], km)
        for force in land.standing_forces(self.campaign):
            if self.instance.pk and self.hex_map.locate(force.place) and not hex_map.locate(force.place):
                raise Refusal(
                    phrase("{name} would be off the map, at {hex}. Move it first.", name=force.name, hex=force.place)
                )
            if lost := [
                each for each in land.hexes_ahead(force) if self.hex_map.locate(each) and not hex_map.locate(each)
            ]:
                reason = phrase(
                    "{name} has orders for {hex}, which would be off the map. Halt it, or place it anew, first.",
                    name=force.name,
                    hex=lost[-1],
                )
                raise Refusal(reason)
        if typed.get("start") == "generated":
            hex_map = land.generated(self.campaign, hex_map, typed["seed"] or land.fresh_seed(), adds_settlements=True)
        self.instance.painted = msgspec.to_builtins(hex_map)


class PaintForm(RecordForm[Map]):
    """The form behind the map's painter, which writes the layers into hidden fields."""

    class Meta:
        model = Map
        fields = ["picture_width", "picture_x", "picture_y"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.hex_map = self.instance.hex_map
        self.settlements = list(Settlement.current(self.campaign).select_related("faction"))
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
