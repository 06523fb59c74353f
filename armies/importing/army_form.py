"""The preview form of one imported army: what the parser understood, ready to be corrected."""

from collections import defaultdict
from itertools import chain
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from armies.fields import FIELDS, ArmyField, of_kind
from armies.formats.entries import KIND_OF
from armies.formats.field_results import RANGES
from armies.formats.reading import COMMANDER, NEEDED, ParsedArmy
from armies.formats.writing import Writer
from armies.forms import RatingField, size_choices
from armies.importing import services as importing
from armies.importing.dry_run import Change
from armies.importing.stated_figures import INCLUDES_BOONS
from armies.models import Army
from campaigns.i18n import choices, current_translator, translate
from campaigns.models import Campaign, Faction
from campaigns.names import DIRECTION_CONTROLS, natural
from catalogue.models import catalogue_of
from commanders.models import Commander
from rulesets.core.text import Refusal, Text
from rulesets.kingdom.tables import HIT_DICE

ADD = "add"
REPLACE = "replace"
SKIP = "skip"
GROUPS = {
    group: [each.name for each in FIELDS.values() if each.group == group]
    for group in dict.fromkeys(each.group for each in FIELDS.values() if each.group)
}
FOLDED_GROUPS = {
    "troops": _("Troops"),
    "commander": _("Commander"),
    "standing": _("Where it stands"),
    "notes": _("Notes"),
}
"""The titles of the groups of fields that start folded. The other groups are always open."""


class Context:
    """What all the armies' forms share, read once."""

    def __init__(self, campaign: Campaign, found: list[ParsedArmy]) -> None:
        self.writer = Writer(catalogue_of(campaign), current_translator())
        self.armies: dict[str, list[Army]] = defaultdict(list)
        for army in Army.roster(campaign):
            self.armies[natural(army.name)].append(army)
        self.commanders = set(map(natural, Commander.current(campaign).values_list("name", flat=True)))
        self.sides = {natural(name): name for name in Faction.current(campaign).values_list("name", flat=True)}
        self.side_choices: list[tuple[str, Any]] = [(name, name) for name in self.sides.values()]
        self.new_sides: list[str] = []
        # Creatures are most often enemies.
        enemies = Faction.current(campaign).filter(kind=Faction.Kind.FACTION)
        self._enemy = enemies.first() if all(army.creature for army in found) else None
        for stated in (army.stated[field] for army in found for field in ("side", "captor") if field in army.stated):
            if natural(name := _side_name(stated)) not in self.sides:
                self.sides[natural(name)] = name
                self.new_sides.append(name)
                self.side_choices.append((name, _("%(name)s (new)") % {"name": name}))

    @property
    def likeliest_side(self) -> str:
        return self._enemy.name if self._enemy else next(iter(self.sides.values()), "")

    def side_named(self, stated: str) -> str:
        """Return the side's name as the campaign, or else the first army of this import, spells it."""
        return self.sides[natural(_side_name(stated))]


def _side_name(stated: str) -> str:
    return DIRECTION_CONTROLS.sub("", stated)[:80]


def _choice(listed: Any, blank: Any = "—") -> forms.ChoiceField:
    return forms.ChoiceField(choices=[("", blank), *listed])


def _input_for(field: ArmyField, context: Context) -> forms.Field:
    match field.name:
        case "side":
            return _choice(context.side_choices, _("Not stated"))
        case "captor":
            return _choice(context.side_choices, _("Nobody"))
        case "hit_die":
            return forms.TypedChoiceField(choices=[("", "—"), *((die, f"d{die}") for die in HIT_DICE)], coerce=int)
        case "status":
            return _choice([each for each in Army.Status.choices if each[0] in field.choices])
        case "size":
            return _choice(size_choices())
    return _input_by_kind(field)


def _input_by_kind(field: ArmyField) -> forms.Field:
    if field.kind == "list" or field.name == "notes":
        return forms.CharField(max_length=10_000, widget=forms.Textarea({"rows": 2}))
    match field.kind:
        case "number":
            lowest, highest = field.limits or (None, None)
            return forms.IntegerField(min_value=lowest, max_value=highest)
        case "rating":
            return RatingField()
        case "flag":
            return forms.BooleanField()
        case "choice":
            return _choice(choices(field.choices))
    return forms.CharField(max_length=field.longest)


class ImportedArmyForm(forms.Form):
    def __init__(self, data: Any, number: int, found: ParsedArmy, context: Context) -> None:
        self.found = found
        self.context = context
        super().__init__(data, prefix=f"army{number}", initial=self._initial(), use_required_attribute=False)
        self.namesakes = context.armies.get(natural(found.stated.get("name", "")), [])
        self.is_there = importing.is_duplicate(self.namesakes, found.stated)
        self.changes: list[Change] | None = None
        """What replacing the army of the same name would change, once a dry run has found out."""
        self.obstacle: Refusal | None = None
        actions = [(ADD, _("Import it")), (REPLACE, _("Replace the one that is there")), (SKIP, _("Leave it out"))]
        self.fields["action"] = forms.ChoiceField(
            label=_("What to do"),
            choices=[each for each in actions if each[0] != REPLACE or self.namesakes],
            initial=SKIP if self.is_there else ADD,
        )
        self.fields[INCLUDES_BOONS] = forms.ChoiceField(
            label=_("The commander’s boons"),
            required=False,
            choices=[
                ("", "—"),
                ("yes", _("are already in the printed stat")),
                ("no", _("add to the printed stat")),
            ],
        )
        self.asked = {remark.asks: translate(remark.text) for remark in found.remarks if remark.asks}
        for name in chain(*GROUPS.values()):
            field = self.fields[name] = _input_for(FIELDS[name], context)
            field.label = capfirst(translate(FIELDS[name].label))
            field.required = False
            field.help_text = _("See “To check”.") if name in self.asked else ""
            if name in self.asked:
                field.widget.attrs["data-asked"] = True
        self.fields["dv"].label = _("DV")
        self.fields["hp"].label = _("Current hp")
        if natural(found.stated.get("commander", "")) in context.commanders:
            self.fields["commander"].help_text = _(
                "Already in the campaign. What is filled in here replaces their stats."
            )

    def _initial(self) -> dict[str, Any]:
        stated = self.found.stated
        context = self.context
        initial = stated | {"notes": self.found.notes}
        initial |= {
            field: context.writer.listed(KIND_OF[field], stated[field]) for field in KIND_OF.keys() & stated.keys()
        }
        initial |= {field: context.side_named(stated[field]) for field in ("side", "captor") if field in stated}
        if self.found.om_says_ranged and "ranged-weapons" in stated.get("resources", ()):
            del initial["ranged"]
        return initial

    @property
    def groups(self) -> list[tuple[str, Any, list[forms.BoundField], str, bool]]:
        """List the groups of fields: CSS class, title if it folds, fields, summary, and whether it must be open."""
        found = []
        for kind in GROUPS:
            title = self.title_of(kind)
            fields = [self[name] for name in self.names_in(kind) if name in self.fields]
            summary = ", ".join(_shown(each) for each in fields if each.value() not in (None, "", False))
            found.append((kind, title, fields, summary, any(each.errors or each.help_text for each in fields)))
        return found

    def names_in(self, group: str) -> list[str]:
        return GROUPS[group]

    def title_of(self, group: str) -> Any:
        return FOLDED_GROUPS.get(group, "")

    @property
    def needed(self) -> list[tuple[str, ...]]:
        return list(NEEDED)

    @property
    def boons_question(self) -> forms.BoundField | None:
        field = self[INCLUDES_BOONS]
        return field if INCLUDES_BOONS in self.asked or field.value() or field.errors else None

    def ask(self, refusal: Refusal) -> None:
        """Show the reason for which the import would be refused as a question on the form."""
        self.asked[refusal.field] = translate(refusal.reason)
        self.fields[refusal.field].widget.attrs["data-asked"] = True

    def as_imported(self, default_side: str) -> importing.ImportedArmy:
        return importing.ImportedArmy(self.stated, self.stated["action"] == REPLACE, default_side)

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
        for name in cleaned.keys() & set(of_kind("text")) - {"notes"}:
            cleaned[name] = DIRECTION_CONTROLS.sub("", cleaned[name]).strip()
        stated = self.stated = {
            name: value for name, value in cleaned.items() if value is not False and value not in (None, "")
        }
        self._read_lists()
        needs = self.needed
        if any(name in stated for name in (*COMMANDER, "captor", "times_captured")):
            needs.append(("commander",))
        for names in needs:
            if not any(name in stated or name in self.errors for name in names):
                self.add_error(names[0], _("This is needed."))
        # Otherwise a question could be passed over, and its figure would silently take a default.
        optional = {"hp_max"}
        if "hit_die" in stated and "hit_die" not in self.found.stated:
            optional.add("dv")
        for name in self.asked.keys() & RANGES.keys() - stated.keys() - self.errors.keys() - optional:
            self.add_error(name, _("This needs an answer."))
        if "adjustments" in self.found.stated:
            stated["adjustments"] = self.found.stated["adjustments"]

    def _read_lists(self) -> None:
        lists = ParsedArmy("")
        for field in (field for field in KIND_OF if field in self.stated):
            already_seen = len(lists.remarks)
            self.context.writer.matcher.read(lists, KIND_OF[field], self.stated.pop(field).replace("\r\n", "\n"), "")
            for remark in lists.remarks[already_seen:]:
                if remark.asks or remark.unread:
                    unknown = _("“%(text)s” is not in the catalogue. Correct it, or move it to the notes.")
                    self.add_error(field, translate(remark.words) if remark.asks else unknown % {"text": remark.unread})
        self.stated |= lists.stated


def _shown(field: forms.BoundField) -> str:
    value = field.value()
    if field.widget_type == "checkbox":
        return str(field.label)
    named = {str(key): str(label) for key, label in getattr(field.field, "choices", ())}
    return named.get(str(value), f"{field.label} {value}" if field.name in (*RANGES, "cr", "mount_cr") else str(value))
