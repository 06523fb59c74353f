"""The preview form of an army that is made of a pasted creature, which asks how many there are."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from armies.formats.reading import ParsedArmy
from armies.forms import size_choices
from armies.importing.army_form import Context, ImportedArmyForm
from campaigns.i18n import translate
from rulesets.kingdom.bestiary.soldiers import sizes_for
from rulesets.kingdom.tables import SIZES

MOST_HEADS = max(size.heads for size in SIZES.values())


class ImportedCreatureForm(ImportedArmyForm):
    def __init__(self, data: Any, number: int, found: ParsedArmy, context: Context) -> None:
        assert found.creature
        self.creature = found.creature
        if self.creature.plural:
            found.stated["name"] = self.creature.plural
        super().__init__(data, number, found, context)
        self.asked = {"heads" if name == "size" else name: question for name, question in self.asked.items()}
        self.fields["heads"] = forms.IntegerField(
            label=_("How many?"),
            initial=self.creature.heads,
            min_value=1,
            max_value=MOST_HEADS,
            widget=forms.NumberInput({"data-asked": True, "inputmode": "numeric"}),
            error_messages={"max_value": _("The largest army has %(limit_value)s. Import several.")},
        )
        try:
            heads = self.fields["heads"].clean(self["heads"].value())
        except forms.ValidationError:
            heads = None
        self.sizes = sizes_for(heads) if heads else []
        del self.fields["size"]
        if len(self.sizes) > 1:
            self._ask_which_size(heads)

    def _ask_which_size(self, heads: int) -> None:
        question = _("%(number)s is between two sizes. Which is it?") % {"number": heads}
        self.fields["size"] = forms.ChoiceField(
            label=_("Size"),
            choices=[("", "—"), *(choice for choice in size_choices() if choice[0] in self.sizes)],
            widget=forms.Select({"data-asked": True}),
            error_messages={"required": question, "invalid_choice": question},
        )

    def names_in(self, group: str) -> list[str]:
        return ["name", "side", "heads", "size"] if group == "who" else super().names_in(group)

    def title_of(self, group: str) -> Any:
        return {"figures": _("Stats"), "lists": _("Abilities")}.get(group) or super().title_of(group)

    @property
    def unused_traits(self) -> list[str]:
        return [translate(trait) for trait in self.creature.unused]

    @property
    def needed(self) -> list[tuple[str, ...]]:
        return [names for names in super().needed if names != ("size",)]

    def clean(self) -> None:
        if len(self.sizes) == 1:
            self.cleaned_data["size"] = self.sizes[0]
        super().clean()
