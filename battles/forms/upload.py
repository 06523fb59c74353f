from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armies.formats.normalize import stem
from armies.models import Army
from battles.engine import uploading
from battles.games.registry import GAMES
from battles.models import Battle
from campaigns.i18n import translate
from campaigns.models import Campaign, Faction, new_key
from campaigns.names import natural, numbered
from campaigns.web.forms import UploadField, packed
from rulesets.core import files
from rulesets.core.text import Refusal, phrase, require_one_of


class FileForm(forms.Form):
    file = UploadField(label=_("Battle file"))


def _read(content: bytes) -> uploading.BattleUpload:
    document = files.parse(content)
    if "records" in document:
        raise Refusal(phrase("This is a backup. Restore it from the first page."))
    require_one_of(document.get("ruleset"), GAMES, phrase("ruleset"))
    return GAMES[document["ruleset"]].upload(document)


class UploadForm(forms.Form):
    """The preview of a battle file."""

    source = forms.CharField(widget=forms.HiddenInput)
    new_key = forms.RegexField(r"^[a-z0-9]{10}\Z", widget=forms.HiddenInput)
    name = forms.CharField(label=_("Name"), max_length=80)
    replays = forms.TypedChoiceField(
        label=_("What to do"),
        choices=[
            (0, _("Prepare it, with the campaign’s forces and rules")),
            (1, _("Start it exactly as written, and play the rounds that it lists")),
        ],
        coerce=lambda value: bool(int(value)),
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Any, campaign: Campaign, content: bytes, file_name: str = "") -> None:
        self.file = file = _read(content)
        name = (file.name or file_name.rpartition(".")[0])[:80]
        name = name and numbered(name, Battle.current(campaign).values_list("name", flat=True))
        super().__init__(
            data,
            initial={"source": packed(content), "new_key": new_key(), "name": name, "replays": int(file.has_rounds)},
        )
        self.differences = file.differences(campaign)
        self.new_entries = file.new_entries(campaign)
        self.standing = {
            model: {each.name: each for each in model.standing(campaign)}
            for model in {each.model for each in file.uploaded_forces}
        }
        # An army's name is free once it has fallen. A character who is down, or a unit that is lost, keeps its own.
        self.taken = {
            model: set(standing) if model is Army else set(model.current(campaign).values_list("name", flat=True))
            for model, standing in self.standing.items()
        }
        self.side_keys = list(
            dict.fromkeys([*(side.key for side in file.start.sides), *(each.side for each in file.uploaded_forces)])
        )
        factions = list(Faction.current(campaign).values_list("name", flat=True))
        for number, side in enumerate(self.side_keys):
            alike = next((name for name in factions if stem(name) == stem(side)), None)
            new = [] if alike else [(side[:80], _("%(name)s (new)") % {"name": side[:80]})]
            listed = [*new, *zip(factions, factions, strict=True)]
            self.fields[f"side{number}"] = forms.ChoiceField(label=side, choices=listed, initial=alike)
        for number, force in enumerate(file.uploaded_forces):
            self.fields[f"name{number}"] = forms.CharField(
                label=force.name,
                max_length=80,
                initial=numbered(force.name[:80], self.taken[force.model]),
                help_text=translate(force.summary),
            )
            if army := self.standing[force.model].get(force.name):
                self.fields[f"there{number}"] = forms.BooleanField(
                    label=_("Use the one of that name that is already there"),
                    required=False,
                    initial=not (army.engaged or file.has_rounds),
                )

    @property
    def sides(self) -> list[tuple[forms.BoundField, list[forms.BoundField]]]:
        def armies(side: str) -> list[forms.BoundField]:
            names = (
                f"{kind}{number}"
                for number, force in enumerate(self.file.uploaded_forces)
                if force.side == side
                for kind in ("name", "there")
            )
            return [self[name] for name in names if name in self.fields]

        return [(self[f"side{number}"], armies(side)) for number, side in enumerate(self.side_keys)]

    def clean(self) -> None:
        for number, force in enumerate(self.file.uploaded_forces):
            name = self.cleaned_data.get(f"name{number}")
            taken = self.taken[force.model]
            if name and not self.cleaned_data.get(f"there{number}"):
                if natural(name) in map(natural, taken):
                    self.add_error(f"name{number}", _("That name is already taken."))
                taken.add(name)
        sides = [self.cleaned_data.get(f"side{number}") for number in range(len(self.side_keys))]
        if len(set(sides)) < len(sides):
            raise forms.ValidationError(_("Each side needs a kingdom or faction of its own."))

    @property
    def choices(self) -> uploading.Choices:
        cleaned = self.cleaned_data
        forces = list(enumerate(self.file.uploaded_forces))
        return uploading.Choices(
            cleaned["name"],
            {side: cleaned[f"side{number}"] for number, side in enumerate(self.side_keys)},
            {
                force.name: self.standing[force.model][force.name]
                for number, force in forces
                if cleaned.get(f"there{number}")
            },
            {force.name: cleaned[f"name{number}"] for number, force in forces},
            cleaned["replays"],
        )
