"""The preview of an import: what was understood of each army, ready to be corrected."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armies import enlisting
from armies.exchange import sources
from armies.exchange.entries import KIND_OF
from armies.exchange.labels import LABELS
from armies.exchange.noting import RANGES
from armies.exchange.plain import fold
from armies.exchange.reading import COMMANDER, NEEDED, Column, Found, Reading
from armies.exchange.rosters import IGNORED
from armies.exchange.writing import Writer
from armies.forms.troops import RatingField, size_choices
from armies.models import Army
from campaigns.forms import Upload, packed, refuse
from campaigns.models import Campaign, Faction
from campaigns.speech import choices, say, voice
from catalogue.models import catalogue_of
from commanders.models import Commander
from rulesets.kingdom.campaign.calendar import DAYS_A_WEEK
from rulesets.kingdom.tables import ALIGNMENTS, CREATURE_TYPES, HIT_DICE, ROLES
from rulesets.words import Refusal, Text

ADD, REPLACE, SKIP = "add", "replace", "skip"
BLANK_ROWS = 6
GROUPS: dict[str, tuple[Any, tuple[str, ...]]] = {
    "who": ("", ("name", "side", "size")),
    "figures": ("", ("acr", "hp_max", "hp", "dv", "om", "morale", "speed", "consumption")),
    "lists": ("", ("tactics", "resources", "abilities")),
    "troops": (_("Troops"), ("creature", "creature_type", "alignment", "cr", "hit_die", "mount_cr", "xp", "ranged")),
    "commander": (_("Commander"), (*COMMANDER, "captor", "ransom")),
    "standing": (_("Where it stands"), ("status", "arrears", "reserve")),
    "notes": (_("Notes"), ("notes",)),
}


class SourceForm(forms.Form):
    text = forms.CharField(label=_("Stat blocks"), required=False, strip=False, widget=forms.Textarea({"rows": 12}))
    file = Upload(
        label=_("Or a file"), required=False, help_text=_("CSV, TSV, xlsx, text, or an army exported from Foundry VTT.")
    )

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["text"].strip()) == bool(self.cleaned_data["file"]):
            raise forms.ValidationError(_("Paste some stat blocks, or choose a file, but not both."))

    @property
    def source(self) -> tuple[bytes, str]:
        file = self.cleaned_data["file"]
        return (file.read(), file.name) if file else (self.cleaned_data["text"].encode(errors="replace"), "")


class Context:
    """What all the armies' forms share, read once."""

    def __init__(self, campaign: Campaign, found: list[Found]) -> None:
        self.writer = Writer(catalogue_of(campaign), voice())
        self.armies = {fold(name): name for name in Army.current(campaign).values_list("name", flat=True)}
        self.commanders = {fold(name): name for name in Commander.current(campaign).values_list("name", flat=True)}
        self.sides = {fold(name): name for name in Faction.current(campaign).values_list("name", flat=True)}
        self.side_choices: list[tuple[str, Any]] = [(name, name) for name in self.sides.values()]
        for name in (army.stated[field][:80] for army in found for field in ("side", "captor") if field in army.stated):
            if fold(name) not in self.sides:
                self.sides[fold(name)] = name
                self.side_choices.append((name, _("%(name)s (new)") % {"name": name}))


def _choice(listed: Any, blank: Any = "—") -> forms.ChoiceField:
    return forms.ChoiceField(choices=[("", blank), *listed])


def _field(name: str, context: Context) -> forms.Field:
    if name in RANGES:
        return forms.IntegerField(min_value=RANGES[name][0], max_value=RANGES[name][1])
    if name in KIND_OF or name == "notes":
        return forms.CharField(max_length=10_000, widget=forms.Textarea({"rows": 2}))
    match name:
        case "acr" | "cr" | "mount_cr":
            return RatingField()
        case "ranged" | "leadership_feat" | "player_character":
            return forms.BooleanField()
        case "side" | "captor":
            return _choice(context.side_choices, _("As chosen above") if name == "side" else _("Nobody"))
        case "hit_die":
            return forms.TypedChoiceField(choices=[("", "—"), *((die, f"d{die}") for die in HIT_DICE)], coerce=int)
        case "status":
            return _choice(
                [each for each in Army.Status.choices[1:] if each[0] != Army.Status.MERGED], Army.Status.READY.label
            )
        case "size" | "alignment" | "creature_type" | "role":
            names = {
                "alignment": ALIGNMENTS,
                "creature_type": CREATURE_TYPES,
                "role": {slug: role.name for slug, role in ROLES.items()},
            }
            return _choice(size_choices() if name == "size" else choices(names[name]))
    return forms.CharField(max_length=120 if name == "creature" else 80)


class RecruitForm(forms.Form):
    def __init__(self, data: Any, number: int, found: Found, context: Context) -> None:
        self.found, self.context = found, context
        super().__init__(data, prefix=f"army{number}", initial=self._initial(), use_required_attribute=False)
        self.is_there = fold(found.stated.get("name", "")) in context.armies
        actions = [
            (ADD, _("Import it")),
            *[(REPLACE, _("Replace the one that is there"))] * self.is_there,
            (SKIP, _("Leave it out")),
        ]
        self.fields["action"] = forms.ChoiceField(
            label=_("What to do"), choices=actions, initial=SKIP if self.is_there else ADD
        )
        self.asked = {remark.asks: say(remark.text) for remark in found.remarks if remark.asks}
        for name in (name for _title, names in GROUPS.values() for name in names):
            field = self.fields[name] = _field(name, context)
            field.label, field.required = say(LABELS[name])[:1].upper() + say(LABELS[name])[1:], False
            field.help_text = _("See “To check”.") if name in self.asked else ""
            if name in self.asked:
                field.widget.attrs["data-asked"] = True
        self.fields["dv"].label = _("DV")
        if fold(found.stated.get("commander", "")) in context.commanders:
            self.fields["commander"].help_text = _(
                "Already in the campaign. What is filled in here replaces their figures."
            )

    def _initial(self) -> dict[str, Any]:
        stated, context = self.found.stated, self.context
        initial = stated | {"notes": self.found.notes}
        initial |= {
            field: context.writer.listed(KIND_OF[field], stated[field]) for field in KIND_OF.keys() & stated.keys()
        }
        initial |= {field: context.sides[fold(stated[field][:80])] for field in ("side", "captor") if field in stated}
        if stated.get("status") == Army.Status.READY:
            del initial["status"]
        if self.found.shoots_somehow and "ranged-weapons" in stated.get("resources", ()):
            del initial["ranged"]
        return initial

    @property
    def groups(self) -> list[tuple[str, Any, list[forms.BoundField], str, bool]]:
        """Each with its class, its title if it folds, its fields, a summary, and whether it must be open."""
        found = []
        for kind, (title, names) in GROUPS.items():
            fields = [self[name] for name in names]
            summary = ", ".join(_shown(each) for each in fields if each.value() not in (None, "", False))
            found.append((kind, title, fields, summary, any(each.errors or each.help_text for each in fields)))
        return found

    @property
    def remarks(self) -> list[Text]:
        return [remark.text for remark in self.found.remarks if not remark.asks]

    @property
    def is_left_out(self) -> bool:
        is_blank = not self.found.stated and not any(
            self.data.get(self.add_prefix(name)) for name in self.fields if name != "action"
        )
        return is_blank or self.data.get(self.add_prefix("action")) == SKIP

    def clean(self) -> None:
        cleaned = self.cleaned_data
        stated = self.stated = {
            name: value for name, value in cleaned.items() if value is not False and value not in (None, "")
        }
        self._read_lists()
        needs = list(NEEDED)
        needs += [("commander",)] * any(name in stated for name in (*COMMANDER, "captor"))
        for names in needs:
            if not any(name in stated or name in self.errors for name in names):
                self.add_error(names[0], _("This is needed."))
        # Otherwise a question could be passed over, and its figure would silently take a default.
        settled = {"hp_max", *["dv"] * ("hit_die" in stated and "hit_die" not in self.found.stated)}
        for name in self.asked.keys() & RANGES.keys() - stated.keys() - self.errors.keys() - settled:
            self.add_error(name, _("This needs an answer."))
        if "adjustments" in self.found.stated:
            stated["adjustments"] = self.found.stated["adjustments"]
        if cleaned.get("action") == REPLACE:
            stated["name"] = self.context.armies.get(fold(stated.get("name", "")), stated.get("name"))
        if "commander" in stated:
            stated["commander"] = self.context.commanders.get(fold(stated["commander"]), stated["commander"])

    def _read_lists(self) -> None:
        lists = Found("")
        for field in (field for field in KIND_OF if field in self.stated):
            told = len(lists.remarks)
            self.context.writer.lexicon.read(lists, KIND_OF[field], self.stated.pop(field).replace("\r\n", "\n"), "")
            for remark in lists.remarks[told:]:
                if remark.asks or remark.unread:
                    unknown = _("“%(text)s” is not in the catalogue. Correct it, or move it to the notes.")
                    self.add_error(field, say(remark.words) if remark.asks else unknown % {"text": remark.unread})
        self.stated |= lists.stated


def _shown(field: forms.BoundField) -> str:
    value = field.value()
    if field.widget_type == "checkbox":
        return str(field.label)
    named = {str(key): str(label) for key, label in getattr(field.field, "choices", ())}
    return named.get(str(value), f"{field.label} {value}" if field.name in (*RANGES, "cr", "mount_cr") else str(value))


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
        blank = Reading([Found("") for _row in range(BLANK_ROWS)])
        self.reading = sources.read(content, name, catalogue_of(campaign), mapping) if content else blank
        self.is_blank, self.mapping = not content, mapping
        super().__init__(data, initial={"source": packed(content), "file_name": name})
        context = Context(campaign, self.reading.armies)
        self.recruits = [RecruitForm(data, number, found, context) for number, found in enumerate(self.reading.armies)]
        self.fields["side"] = forms.ChoiceField(
            label=_("Armies with no side of their own serve"), choices=context.side_choices
        )
        if enlisting.may_set_date(campaign):
            self._add_date()

    def _add_date(self) -> None:
        today = self.campaign.today
        week, day = divmod(today.day % today.days_a_turn, DAYS_A_WEEK)
        self.fields.update(
            turn=forms.IntegerField(label=_("Turn"), min_value=1, max_value=10_000, initial=today.turn),
            week=forms.IntegerField(label=_("Week"), min_value=1, max_value=today.weeks_a_turn, initial=week + 1),
            day=forms.IntegerField(label=_("Day"), min_value=1, max_value=DAYS_A_WEEK, initial=day + 1),
        )

    @property
    def columns(self) -> list[tuple[Column, list[tuple[str, Any]]]]:
        """A label that can mean two things is offered only to the column that has it."""
        fields = sorted(((name, say(label)) for name, label in LABELS.items()), key=lambda each: fold(each[1]))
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
    def chosen(self) -> list[RecruitForm]:
        return [each for each in self.recruits if not each.is_left_out]

    def clean(self) -> None:
        for each in self.recruits:
            if each.is_left_out:
                each.errors.clear()
        if faulty := [each for each in self.chosen if each.errors]:
            raise forms.ValidationError(
                _("Nothing was saved. Armies that need an answer: %(number)s.") % {"number": len(faulty)}
            )
        if not self.chosen and not {"turn", "week", "day"} & set(self.changed_data):
            raise forms.ValidationError(_("There is nothing to import: every army is left out."))

    def as_arguments(self) -> dict[str, Any]:
        cleaned, today = self.cleaned_data, self.campaign.today
        recruits = [
            enlisting.Recruit({"side": cleaned["side"]} | each.stated, each.stated["action"] == REPLACE)
            for each in self.chosen
        ]
        day = (
            (cleaned["turn"] - 1) * today.days_a_turn + (cleaned["week"] - 1) * DAYS_A_WEEK + cleaned["day"] - 1
            if "turn" in cleaned
            else None
        )
        return {"recruits": recruits, "day": day, "scores_include_losses": cleaned["scores_include_losses"]}

    def reject(self, rejected: enlisting.Rejected) -> None:
        refuse(self.chosen[rejected.place], Refusal(rejected.reason, rejected.field))
        self.add_error(None, _("Nothing was saved. Armies that need an answer: %(number)s.") % {"number": 1})
