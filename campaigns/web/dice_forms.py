"""Forms for typing in the results of real dice."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from msgspec import Struct

from campaigns.i18n import translate
from rulesets.core.dice import Die
from rulesets.core.text import Refusal


class DieSlot(Struct, frozen=True):
    """A die that can be typed, and what it shows so far."""

    turn: str
    die: Die
    value: int | None = None

    @property
    def name(self) -> str:
        return f"die.{self.turn}.{self.die.force}.{self.die.purpose}.{self.die.number}"


class DieField(forms.CharField):
    def __init__(self, die: Die, purpose: str = "", **kwargs: Any) -> None:
        attrs = {"inputmode": "numeric", "autocomplete": "off", "class": "die", "placeholder": die.label}
        super().__init__(required=False, widget=forms.TextInput(attrs), **kwargs)
        self.die = die
        self.purpose = purpose

    def clean(self, value: Any) -> int | None:
        typed = super().clean(value)
        if not typed:
            return None
        if not (typed.isascii() and typed.isdigit() and len(typed) < 9):
            raise forms.ValidationError(
                _("Type a number from %(least)s to %(most)s, or leave it blank.")
                % {"least": self.die.dice, "most": self.die.dice * self.die.sides}
            )
        try:
            return self.die.showing(int(typed), typed=True).value
        except Refusal as refusal:
            raise forms.ValidationError(translate(refusal.reason)) from None


class DiceForm(forms.Form):
    def __init__(
        self, data: Any, slots: Iterable[DieSlot], forces: Mapping[str, str], purposes: Mapping[str, Any]
    ) -> None:
        super().__init__(data)
        self.slots = {slot.name: slot for slot in slots if slot.die.force in forces}
        for name, slot in self.slots.items():
            die = slot.die
            label = _("%(army)s: %(purpose)s") % {
                "army": forces[die.force],
                "purpose": translate(purposes[die.purpose]),
            }
            self.fields[name] = DieField(
                die,
                translate(purposes[die.purpose]),
                label=f"{label} ({die.number + 1})" if die.number else label,
                initial=slot.value,
            )
            self.fields[name].widget.attrs["id"] = name.replace(" ", "_")

    def typed(self) -> dict[str, dict[Die, int | None]]:
        """Return the valid rolls that were sent, by turn and then by die."""
        self.is_valid()
        found: dict[str, dict[Die, int | None]] = {}
        for name, slot in self.slots.items():
            if name in self.data and name in self.cleaned_data:
                found.setdefault(slot.turn, {})[slot.die] = self.cleaned_data[name]
        return found

    def by_die(self) -> dict[Die, int | None]:
        """Return the valid rolls by die, for a form whose dice are all of one turn."""
        return {die: value for dice in self.typed().values() for die, value in dice.items()}
