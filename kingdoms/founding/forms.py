"""The forms that found a kingdom, and that build a typed one."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.i18n import choices
from campaigns.models import Faction
from campaigns.web.actions import Action
from campaigns.web.forms import ExplainedRadios, RecordForm
from kingdoms.founding import services
from kingdoms.sheet.edits import ALIGNMENT_NAMES, RENOWN

STARTING_TREASURY = 50


def _alignment() -> forms.Field:
    return forms.ChoiceField(label=_("Alignment"), choices=choices(ALIGNMENT_NAMES), initial="neutral")


def on_map_field() -> forms.Field:
    return forms.BooleanField(
        label=_("Its hexes are those of the campaign’s map"),
        help_text=_("Otherwise they are kept as a list."),
        required=False,
        initial=True,
    )


class FoundingForm(RecordForm[Faction]):
    alignment = _alignment()
    renown = forms.ChoiceField(label=_("It starts with 1 point of"), choices=choices(RENOWN))
    start = forms.ChoiceField(label=_("Where does it stand?"), widget=ExplainedRadios, initial="new")

    class Meta:
        model = Faction
        fields = ["name", "color", "emblem", "treasury"]
        labels = {"treasury": _("Treasury (BP)")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["treasury"] = STARTING_TREASURY
        new = ExplainedRadios.label(_("It is founded now"), _("Its first turn opens: claim a hex, and found a town."))
        running = ExplainedRadios.label(
            _("It is running already"), _("Setup mode lets you enter its land and buildings without paying.")
        )
        self.fields["start"].choices = [("new", new), ("running", running)]  # type: ignore[attr-defined]
        if services.has_map(self.campaign):
            self.fields["on_map"] = on_map_field()

    def extras(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        chosen = {name: cleaned[name] for name in ("alignment", "renown")}
        return chosen | {"on_map": cleaned.get("on_map", False), "in_setup": cleaned["start"] == "running"}


class BuildKingdom(Action[Faction]):
    title = _("Build this kingdom here")
    about = _(
        "Its scores will come from its leaders, land and buildings, and you can play its turns. It keeps its "
        "settlements and its commanders’ roles. While you enter the rest, a modifier keeps its scores as typed."
    )

    alignment = _alignment()

    @classmethod
    def is_offered(cls, subject: Faction) -> bool:
        return subject.is_kingdom and not subject.is_built

    def prepare(self) -> None:
        if services.has_map(self.seat.campaign):
            self.fields["on_map"] = on_map_field()

    def perform(self, version: int) -> None:
        alignment, on_map = self.cleaned_data["alignment"], self.cleaned_data.get("on_map", False)
        services.convert(seat=self.seat, faction=self.subject, version=version, alignment=alignment, on_map=on_map)

    def back(self) -> str:
        return self.subject.page_url
