from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armies.forms import cost_fields, costs, size_choices
from armies.models import Army, UnitType
from armies.raising import services as raising
from campaigns.web.forms import RecordForm
from rulesets.core.text import Refusal


class NewArmyForm(RecordForm[Army]):
    """The base of the forms that raise an army of given troops. Its instance must already have its campaign."""

    class Meta:
        model = Army
        fields = ["faction", "size"]

    name = forms.CharField(label=_("Name"), max_length=80, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["size"].choices = size_choices()  # type: ignore[attr-defined]
        self.fields.update(cost_fields(bought=True))

    def extras(self) -> dict[str, Any]:
        return costs(self.cleaned_data)

    def build(self, chosen: Army, name: str) -> Army:
        """Return the whole army, of the side and the size that `chosen` has."""
        raise NotImplementedError

    def complete(self) -> None:
        chosen = self.instance
        try:
            self.instance = self.build(chosen, self.cleaned_data["name"])
        except Refusal as refusal:
            raise Refusal(refusal.reason, "size") from None
        self.instance.key = chosen.key


class RaiseForm(NewArmyForm):
    """The form for raising an army from the unit type that its instance has."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].widget.attrs["placeholder"] = self.unit_type.army_name

    @property
    def unit_type(self) -> UnitType:
        assert self.instance.unit_type
        return self.instance.unit_type

    def build(self, chosen: Army, name: str) -> Army:
        return raising.of_type(self.unit_type, chosen.faction, chosen.size, name)
