"""The two steps of an import: choosing its source, and checking its preview."""

from hashlib import sha256
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armies.formats import sources
from armies.formats.labels import LABELS
from armies.formats.normalize import fold
from armies.formats.reading import ParsedArmy, ParsedFile, RosterColumn
from armies.formats.rosters import IGNORED
from armies.importing import services as importing
from armies.importing.army_form import Context, ImportedArmyForm
from armies.importing.creature_form import ImportedCreatureForm
from armies.importing.dry_run import DryRun
from armies.importing.stated_figures import INCLUDES_BOONS
from campaigns.i18n import translate
from campaigns.models import Campaign, Faction
from campaigns.web.date_fields import chosen_date, date_fields
from campaigns.web.forms import UploadField, packed, refusals_on, refuse
from catalogue.models import catalogue_of
from rulesets.core.text import Refusal

BLANK_ROWS = 6


def values_of(form: forms.Form) -> dict[str, Any]:
    """Return what a browser would send for the form as it is shown."""
    return {field.html_name: field.value() for field in form if field.value() is not None}


class SourceForm(forms.Form):
    text = forms.CharField(label=_("Stat blocks"), required=False, strip=False, widget=forms.Textarea({"rows": 12}))
    file = UploadField(
        label=_("Or a file"),
        required=False,
        help_text=_("CSV, TSV, xlsx, text, a saved web page, or JSON from Foundry VTT or another tool."),
    )

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["text"].strip()) == bool(self.cleaned_data["file"]):
            raise forms.ValidationError(_("Paste some stat blocks, or choose a file, but not both."))

    @property
    def source(self) -> tuple[bytes, str]:
        file = self.cleaned_data["file"]
        return (file.read(), file.name) if file else (self.cleaned_data["text"].encode(errors="replace"), "")


class PreviewForm(forms.Form):
    source = forms.CharField(widget=forms.HiddenInput, required=False)
    file_name = forms.CharField(widget=forms.HiddenInput, required=False)
    scores_include_losses = forms.TypedChoiceField(
        label=_("Armies entered as defeated"),
        choices=[(1, _("are already counted in their kingdom’s scores")), (0, _("still lower their kingdom’s scores"))],
        coerce=lambda value: bool(int(value)),
    )

    def __init__(self, data: Any, campaign: Campaign, content: bytes, name: str, mapping: dict[str, str]) -> None:
        self.campaign = campaign
        blank = ParsedFile([ParsedArmy("") for _row in range(BLANK_ROWS)])
        self.reading = sources.read(content, name, catalogue_of(campaign), mapping) if content else blank
        self.is_blank = not content
        self.mapping = mapping
        self.is_reread = False
        self.lost_corrections: list[str] = []
        super().__init__(data, initial={"source": packed(content), "file_name": name, "scores_include_losses": 1})
        context = self.context = Context(campaign, self.reading.armies)
        self.armies_found = [
            (ImportedCreatureForm if found.creature else ImportedArmyForm)(data, number, found, context)
            for number, found in enumerate(self.reading.armies)
        ]
        self.has_only_creatures = bool(self.armies_found) and all(found.creature for found in self.reading.armies)
        if self.has_only_creatures:
            self.fields["scores_include_losses"].widget = forms.HiddenInput()
        self.fields["side"] = forms.ChoiceField(
            label=_("New armies with no side of their own serve"),
            choices=context.side_choices,
            initial=context.likeliest_side,
        )
        # A field is named after its side, so that what was chosen stays with it when the columns are mapped anew.
        self.new_sides = {f"kind-{sha256(side.encode()).hexdigest()[:12]}": side for side in context.new_sides}
        for field, side in self.new_sides.items():
            self.fields[field] = forms.ChoiceField(
                label=_("“%(name)s” is a new side, of this kind") % {"name": side},
                choices=Faction.Kind.choices,
                initial=self._guess_kind(side),
                required=False,
                help_text=_("A kingdom or a party starts with an empty treasury: fill in its page afterwards."),
            )
        asks_date = importing.may_set_date(campaign) and not self.has_only_creatures
        self._date_fields = date_fields(campaign.today, campaign.today) if asks_date else {}
        self.fields.update(self._date_fields)
        self._day: int | None = None

    def _guess_kind(self, side: str) -> str:
        """Return the kind that the side's armies state. Failing that, a side that owes arrears is a kingdom."""
        armies = [each.found.stated for each in self.armies_found if each.initial.get("side") == side]
        owes = any(army.get("arrears") for army in armies)
        stated = (army["side_kind"] for army in armies if "side_kind" in army)
        return str(next(stated, Faction.Kind.KINGDOM if owes else Faction.Kind.FACTION))

    @property
    def kind_fields(self) -> list[forms.BoundField]:
        return [self[field] for field in self.new_sides]

    @property
    def kinds(self) -> dict[str, str]:
        return {side: self[field].value() or self.fields[field].initial for field, side in self.new_sides.items()}

    def run_trials(self) -> None:
        """Find, for the page to show, what each replacement would change and which printed figures are in doubt."""
        dry_run = DryRun(self.campaign, self.context.writer, self.kinds)
        for number, shown in enumerate(self.armies_found):
            if not (shown.namesakes or shown["commander"].value()):
                continue
            filled = type(shown)(values_of(shown), number, shown.found, self.context)
            if not filled.is_valid():
                continue
            side = self["side"].value() or ""
            replaces = bool(shown.namesakes)
            result = dry_run.run(importing.ImportedArmy(filled.stated, replaces, side))
            if result.refusal and result.refusal.field == INCLUDES_BOONS:
                shown.ask(result.refusal)
                result = dry_run.run(importing.ImportedArmy(filled.stated | {INCLUDES_BOONS: "no"}, replaces, side))
            if replaces:
                shown.changes = result.changes
                shown.obstacle = result.refusal

    @property
    def date_rows(self) -> list[forms.BoundField]:
        return [self[name] for name in self._date_fields]

    @property
    def columns(self) -> list[tuple[RosterColumn, list[tuple[str, Any]]]]:
        """List each column with the fields that it can be mapped to.

        An ambiguous label, such as "DV", is offered only to the column that has it.
        """
        fields = sorted(((name, translate(label)) for name, label in LABELS.items()), key=lambda each: fold(each[1]))
        every = [("", _("Keep it in the notes")), (IGNORED, _("Leave it out")), *fields]
        return [
            (
                column,
                [each for each in every if each[0] == column.field or each[0] not in ("defense", "points", "makeup")],
            )
            for column in self.reading.columns
        ]

    @property
    def has_unknown_columns(self) -> bool:
        return any(not column.field for column in self.reading.columns)

    @property
    def doubtful(self) -> list[ImportedArmyForm]:
        return [each for each in self.armies_found if each.remarks or each.asked or each.errors]

    @property
    def chosen(self) -> list[ImportedArmyForm]:
        return [each for each in self.armies_found if not each.is_left_out]

    def clean(self) -> None:
        if self._date_fields and self._date_fields.keys() <= self.cleaned_data.keys():
            with refusals_on(self):
                self._day = chosen_date(self.campaign.today, self.cleaned_data).day
        for each in self.armies_found:
            if each.is_left_out:
                each.errors.clear()
        if faulty := [each for each in self.chosen if each.errors]:
            raise forms.ValidationError(
                _("Nothing was saved. Armies that need an answer: %(number)s.") % {"number": len(faulty)}
            )
        if not self.chosen and not self._date_fields.keys() & self.changed_data:
            raise forms.ValidationError(_("There is nothing to import: every army is left out."))

    def as_arguments(self) -> dict[str, Any]:
        """Return the keyword arguments for `import_armies`."""
        cleaned = self.cleaned_data
        return {
            "armies": [each.as_imported(cleaned["side"]) for each in self.chosen],
            "day": self._day,
            "scores_include_losses": cleaned["scores_include_losses"],
            "kinds": self.kinds,
        }

    def reject(self, rejected: importing.Rejected) -> None:
        field = "reserve" if rejected.field == "settlement" else rejected.field
        refuse(self.chosen[rejected.index], Refusal(rejected.reason, field))
        self.add_error(None, _("Nothing was saved. Armies that need an answer: %(number)s.") % {"number": 1})
