"""The forms of the barracks."""

from collections import Counter
from typing import Any, ClassVar, TypeVar

import msgspec
from django import forms
from django.utils.translation import gettext_lazy as _

from armies.models import Caster, Character, Fighter, Unit
from campaigns.i18n import translate
from campaigns.web.forms import RecordForm
from rulesets.skirmish import setup as skirmish
from rulesets.skirmish.state import Weapon
from rulesets.zones.deployment import MOST_SPELLS
from rulesets.zones.glossary import spell_term
from rulesets.zones.state import HIGHEST, STOCK_SPELLS, Spell

Edited = TypeVar("Edited", bound=Fighter)
NOTES = {"notes": forms.Textarea(attrs={"rows": 2})}


def _number(label: Any, lowest: int, highest: int) -> forms.Field:
    return forms.IntegerField(label=label, min_value=lowest, max_value=highest, required=False)


class FighterForm(RecordForm[Edited]):
    """The base of a fighter's form. It can hold a list, such as spells or weapons, with a row of fields for each."""

    new_title: ClassVar[Any]
    rows_title: ClassVar[Any] = ""
    rows_help: ClassVar[Any] = ""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._rows: list[list[str]] = []

    def row_fields(self) -> dict[str, forms.Field]:
        """Return new fields for one row of the list."""
        return {}

    def add_rows(self, filled: list[dict[str, Any]], count: int) -> None:
        """Add `count` rows of fields, the first of them with these initial values."""
        for number in range(count):
            fields = {f"row{number}-{name}": field for name, field in self.row_fields().items()}
            self.fields.update(fields)
            self._rows.append(list(fields))
        self.initial.update(
            {f"row{number}-{name}": value for number, row in enumerate(filled) for name, value in row.items()}
        )

    @property
    def plain_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if not field.name.startswith("row") and field.name != "notes"]

    @property
    def rows(self) -> list[list[forms.BoundField]]:
        return [[self[name] for name in row] for row in self._rows]

    def typed_rows(self) -> list[dict[str, Any]]:
        """Return the values of each row that is not blank."""
        rows = (
            {name.partition("-")[2]: self.cleaned_data[name] for name in row if self.cleaned_data.get(name)}
            for row in self._rows
        )
        return list(filter(None, rows))

    def clean(self) -> None:
        super().clean()
        for first, *others in self._rows:
            if not self.cleaned_data.get(first) and any(map(self.cleaned_data.get, others)):
                self.add_error(first, _("Give it a name, or clear its line."))


class UnitForm(FighterForm[Unit]):
    new_title = _("New unit")

    class Meta:
        model = Unit
        fields = ["name", "faction", "force", "morale", "force_left", "morale_left", "lost", "notes"]
        widgets = NOTES
        help_texts = {
            "force": _("Usually 1 to 5."),
            "force_left": _("Blank is full."),
            "morale_left": _("Blank is full."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.pk:
            for name in ("force_left", "morale_left", "lost"):
                del self.fields[name]


class CasterForm(FighterForm[Caster]):
    new_title = _("New caster")
    rows_title = _("Spells of your own")
    rows_help = _("Each can be cast once a battle, on a friend or an enemy. Saving gives you more lines.")

    class Meta:
        model = Caster
        fields = ["name", "faction", "notes"]
        widgets = NOTES

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        known = Counter(self.instance.in_rules)
        for slug, spell in STOCK_SPELLS.items():
            term = spell_term(spell)
            self.fields[slug] = _number(_("%(spell)s: how many") % {"spell": translate(term.name)}, 0, MOST_SPELLS)
            self.fields[slug].help_text = translate(term.about)
            self.initial[slug] = known.pop(spell, 0)
        own = [msgspec.to_builtins(spell) for spell in known.elements()]
        self.add_rows(own, len(own) + 2)

    def row_fields(self) -> dict[str, forms.Field]:
        return {
            "name": forms.CharField(label=_("Name"), max_length=40, required=False),
            "force": _number(_("Change to Force"), -HIGHEST, HIGHEST),
            "morale": _number(_("Change to Morale"), -HIGHEST, HIGHEST),
            "test": forms.BooleanField(label=_("Forces a morale test"), required=False),
        }

    def complete(self) -> None:
        stock = [spell for slug, spell in STOCK_SPELLS.items() for _copy in range(self.cleaned_data[slug] or 0)]
        self.instance.spells = msgspec.to_builtins([*stock, *(Spell(**row) for row in self.typed_rows())])


class CharacterForm(FighterForm[Character]):
    new_title = _("New character")
    rows_title = _("Weapons")
    rows_help = _("A melee weapon has a reach: 1 m, or 2 m for a polearm. A bow has a range, and a thrown weapon both.")

    class Meta:
        model = Character
        fields = [
            "name",
            "faction",
            "hp_max",
            "hp",
            "movement",
            "attack",
            "dodge",
            "block",
            "armor",
            "initiative",
            "notes",
        ]
        widgets = NOTES
        help_texts = {"hp": _("Blank is full.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["hp"].required = False
        if self.instance.hp == self.instance.hp_max:
            self.initial["hp"] = None
        self.add_rows(self.instance.weapons, min(skirmish.MOST_WEAPONS, len(self.instance.weapons) + 2))

    def row_fields(self) -> dict[str, forms.Field]:
        return {
            "name": forms.CharField(label=_("Name"), max_length=40, required=False),
            "damage": forms.CharField(
                label=_("Damage dice"), max_length=12, required=False, widget=forms.TextInput({"placeholder": "1d8+1"})
            ),
            "reach": _number(_("Reach (m)"), 0, skirmish.LONGEST_REACH),
            "range": _number(_("Range (m)"), 0, skirmish.LONGEST_RANGE),
        }

    def clean_hp(self) -> int:
        typed: int | None = self.cleaned_data["hp"]
        return self.cleaned_data.get("hp_max", 0) if typed is None else typed

    def complete(self) -> None:
        self.instance.hp = self.cleaned_data["hp"]
        self.instance.weapons = msgspec.to_builtins([Weapon(**{"damage": ""} | row) for row in self.typed_rows()])
