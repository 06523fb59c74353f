"""The forms that found a kingdom, and that build a typed one."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.i18n import choices
from campaigns.models import Campaign, Faction, new_key
from campaigns.names import DIRECTION_CONTROLS, numbered
from campaigns.web.actions import Action
from campaigns.web.forms import ExplainedRadios, RecordForm, UploadField, packed
from kingdoms.founding import services
from kingdoms.founding.importing import Upload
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


class UploadForm(forms.Form):
    file = UploadField(label=_("A Kingdom-Manager save, or a kingdom file"))


class ImportForm(forms.Form):
    """The choices of an import's preview. It carries the file, so that nothing is stored before the GM agrees."""

    content = forms.CharField(widget=forms.HiddenInput)
    key = forms.RegexField(r"^[a-z0-9]{10}\Z", widget=forms.HiddenInput)
    name = forms.CharField(label=_("Name"), max_length=80)

    def __init__(self, data: Any, campaign: Campaign, upload: Upload) -> None:
        super().__init__(data)
        if upload.kingdom.map:
            self.fields["on_map"] = on_map_field()
            if not services.has_map(campaign):
                self.fields["on_map"].label = _("Make its map the campaign’s")
        if upload.armies:
            label = _("Import its armies too (%(number)s)") % {"number": len(upload.armies)}
            self.fields["with_armies"] = forms.BooleanField(label=label, required=False)

    @staticmethod
    def suggested(campaign: Campaign, upload: Upload, content: bytes) -> dict[str, Any]:
        """Return the choices to preview first. The hexes go on the campaign's map only if it is the file's land."""
        theirs = upload.kingdom.map
        ours = campaign.map_set.filter(retired=False).first()
        name = numbered(
            upload.kingdom.name[:80] or str(_("Kingdom")), [str(each) for each in Faction.current(campaign)]
        )
        on_map = bool(theirs and (not ours or ours.hex_map.terrain == theirs.terrain))
        return {"content": packed(content), "key": new_key(), "name": name, "on_map": on_map, "with_armies": True}

    def clean_name(self) -> str:
        return str(self.fields["name"].clean(DIRECTION_CONTROLS.sub("", self.cleaned_data["name"])))

    @property
    def chosen(self) -> dict[str, Any]:
        return {name: self.cleaned_data.get(name, False) for name in ("key", "name", "on_map", "with_armies")}
