"""Forms for an army and a unit type. Their figures follow from what is typed, and any of them can be overridden."""

from typing import Any, TypeVar

import msgspec
from django import forms
from django.utils.translation import gettext_lazy as _

from armies.fields import FIELDS, of_kind, owned_by
from armies.models import LISTS, UNIT_FIELDS, Army, Troops, UnitType
from campaigns.i18n import choices, translate, translate_lazily
from campaigns.web.forms import RecordForm
from catalogue.models import catalogue_of
from catalogue.picker import EntriesField, in_former_order
from commanders.models import Commander
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom.army import ratings, sheet, validation
from rulesets.kingdom.army.army import SHEET_FIGURES, Adjustment, SheetFigure
from rulesets.kingdom.army.emblems import EMBLEMS
from rulesets.kingdom.glossary import SHEET_LABELS, adjustment_words
from rulesets.kingdom.tables import SIZES

Edited = TypeVar("Edited", bound=Troops)

LIST_LABELS = {"tactics": _("Tactics"), "resources": _("Resources"), "abilities": _("Special abilities")}
TYPED_RANGES = {figure: limits for figure in SHEET_FIGURES if (limits := FIELDS[figure].limits)}
FIRST_TROOP_ROWS = ("size", "cr", "hit_die", "mount_cr", "creature", "creature_fr", "creature_type", "alignment")


def size_choices() -> list[tuple[str, str]]:
    return [(slug, f"{translate(size.name)} ({size.heads})") for slug, size in SIZES.items()]


class RatingField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs | {"required": False, "max_length": 8})
        self.widget.attrs.update({"list": "ratings", "autocomplete": "off"})

    def clean(self, value: Any) -> str:
        rating = ratings.normalize(super().clean(value))
        try:
            if rating:
                ratings.rung(rating)
        except Refusal as refusal:
            raise forms.ValidationError(translate(refusal.reason)) from None
        return rating


class CommanderField(forms.ModelChoiceField[Commander]):
    def __init__(self, army: Army) -> None:
        free = Commander.current(army.campaign).filter(status=Commander.Status.FREE)
        super().__init__(free, label=_("Commander"), required=False, initial=army.commander)
        rows = free.values_list("pk", "name", "faction", "faction__name", "army", "army__name")
        by_side: dict[str, list[tuple[int, str]]] = {}
        for pk, name, side, side_name, led, its_name in sorted(rows, key=lambda row: row[2] != army.faction_id):
            # A closed menu hides its groups, so the side is in the label too.
            label = name if side == army.faction_id else f"{name} · {side_name}"
            if led not in (None, army.pk):
                label = _("%(name)s (now with %(army)s)") % {"name": label, "army": its_name}
            by_side.setdefault(side_name, []).append((pk, label))
        self.widget.choices = [("", _("Nobody")), *by_side.items()]


def cost_fields(*, bought: bool) -> dict[str, forms.Field]:
    hint = _("A military academy then gives it a free tactic. Untick it for an army that already exists.")
    return {
        "bought": forms.BooleanField(
            label=_("Pay for its resources now"), required=False, initial=bought, help_text=hint
        ),
        "price": forms.IntegerField(label=_("Extra price (BP)"), min_value=0, max_value=10**6, required=False),
    }


def costs(cleaned: dict[str, Any]) -> dict[str, Any]:
    return {"bought": cleaned["bought"], "price": cleaned["price"] or 0}


class TroopsForm(RecordForm[Edited]):
    common_ratings = ratings.ladder(10)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.catalogue = catalogue_of(self.campaign)
        self.former_troops = self.instance.in_rules if self.instance.pk else None
        self.fields["size"].choices = size_choices()  # type: ignore[attr-defined]
        self.fields["speed"].help_text = _("1 under 30 ft, 2 under 50 ft, 3 up to 60 ft, then feet / 15.")
        self.fields["notes"].widget.attrs["rows"] = 3
        for name, kind in LISTS.items():
            self.fields[name] = EntriesField(self.catalogue, kind, without=sheet.BASIC_TACTICS, label=LIST_LABELS[name])
        self.fields["typed_acr"] = RatingField(label=translate_lazily(SHEET_LABELS["acr"]))
        for figure, (lowest, highest) in TYPED_RANGES.items():
            self.fields[f"typed_{figure}"] = forms.IntegerField(
                label=translate_lazily(SHEET_LABELS[figure]), min_value=lowest, max_value=highest, required=False
            )
        self.fields["typed_name"] = forms.CharField(
            label=_("Reason"), max_length=60, required=False, help_text=_("Shown in the stat’s breakdown.")
        )
        if own := msgspec.convert(self.instance.adjustments, list[Adjustment]):
            listed = [(str(number), translate(adjustment_words(each))) for number, each in enumerate(own)]
            self.fields["dropped"] = forms.MultipleChoiceField(
                label=_("Go back to the formula"), choices=listed, required=False, widget=forms.CheckboxSelectMultiple
            )

    @property
    def troop_rows(self) -> list[forms.BoundField]:
        """List the inputs that describe the troops, but for the lists of entries."""
        names = dict.fromkeys([*FIRST_TROOP_ROWS, *UNIT_FIELDS])
        return [self[name] for name in names if name in self.fields and name not in LISTS]

    @property
    def typed_rows(self) -> list[forms.BoundField]:
        return [self[f"typed_{figure}"] for figure in SHEET_FIGURES]

    def complete(self) -> None:
        troops = self.instance
        cleaned = self.cleaned_data
        for name in LISTS.keys() & self.fields.keys():
            setattr(troops, name, in_former_order(getattr(troops, name), self.initial[name]))
        troops.adjustments = [
            each for number, each in enumerate(troops.adjustments) if str(number) not in cleaned.get("dropped", ())
        ]
        typed: dict[SheetFigure, int] = {
            figure: cleaned[f"typed_{figure}"]
            for figure in SHEET_FIGURES
            if cleaned[f"typed_{figure}"] not in (None, "")
        }
        if "acr" in typed:
            typed["acr"] = ratings.rung(cleaned["typed_acr"])
        validation.check_makeup(troops.in_rules, self.catalogue)
        inherited = len(troops.inherited_adjustments)
        army = sheet.with_totals(troops.in_rules, self.catalogue, typed, cleaned["typed_name"], inherited)
        troops.adjustments = [msgspec.to_builtins(each) for each in army.adjustments[inherited:]]
        if self.former_troops:
            troops.rescale(self.former_troops, but=typed)
        validation.check_army(troops.in_rules, self.catalogue)


class ArmyForm(TroopsForm[Army]):
    class Meta:
        model = Army
        fields = [
            "name",
            "faction",
            "commander",
            *owned_by("unit", "army"),
            "status",
            "tactics_owed",
            "infected",
            "illness",
            "drained",
            "notes",
        ]
        field_classes = dict.fromkeys(of_kind("rating"), RatingField)
        help_texts = {"creature": _("For example: human pikemen.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        army = self.instance
        self.former_hp = (army.hp, army.hp_max) if army.pk else (1, 1)
        self.fields["hp"] = forms.IntegerField(
            label=_("Current hp"),
            help_text=_("Blank is unhurt."),
            min_value=0,
            required=False,
            initial=army.hp if army.pk and army.hp < army.hp_max else None,
        )
        self.fields["commander"] = CommanderField(army)
        self.fields["emblem"].choices = choices({"": phrase("To suit its troops"), **EMBLEMS})  # type: ignore[attr-defined]
        if army.unit_type:
            for name in UNIT_FIELDS:
                del self.fields[name]
        usual = [each for each in Army.Status.choices if each[0] not in Army.WAITING or each[0] == army.status]
        self.fields["status"].choices = usual  # type: ignore[attr-defined]
        if not army.pk:
            self.fields.update(cost_fields(bought=False))
            for name in ("status", "tactics_owed", "infected", "illness", "drained"):
                del self.fields[name]

    @property
    def own_rows(self) -> list[forms.BoundField]:
        """List the inputs of the army's own declared fields that have no other place on the page."""
        return [self[name] for name in owned_by("army") if name not in (*FIRST_TROOP_ROWS, *LISTS)]

    def extras(self) -> dict[str, Any]:
        return {} if self.instance.pk else costs(self.cleaned_data)

    def _get_validation_exclusions(self) -> set[str]:
        # Choosing another army's commander moves them, so it is no clash.
        return {*super()._get_validation_exclusions(), "commander"}  # type: ignore[misc]

    def complete(self) -> None:
        super().complete()
        army = self.instance
        hp = self.cleaned_data["hp"]
        is_defeated = army.status == Army.Status.DEFEATED
        if "hp" not in self.changed_data:
            wounded = sheet.same_wounds(*self.former_hp, army.hp_max)
            army.hp = validation.hp_for_status(army.as_raised, wounded, is_defeated=is_defeated)
        elif hp is None:
            army.hp = 0 if is_defeated else army.hp_max
        else:
            validation.check_hp(army.as_raised, hp, is_defeated=is_defeated)
            army.hp = hp
        if "faction" in self.changed_data:
            army.leave_posts()
        if self.guarded and army.commander and (other := Army.objects.filter(commander=army.commander).first()):
            other.require_editable()


class UnitTypeForm(TroopsForm[UnitType]):
    class Meta:
        model = UnitType
        fields = ["name", "name_fr", "size", *UNIT_FIELDS, "creature_fr", "tactics", "resources", "notes"]
        field_classes = dict.fromkeys(of_kind("rating"), RatingField)
        labels = {"size": _("Usual size")}
