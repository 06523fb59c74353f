from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext_lazy as _

from armies.barracks.forms import NOTES, FighterForm
from armies.barracks.tables_form import TablesForm
from armies.models import Foe, Knight, KnightTables
from armies.models.knights import Passion
from campaigns.i18n import choices, translate
from campaigns.web.forms import RecordForm
from rulesets.core.scripts import require_distinct
from rulesets.core.text import Refusal
from rulesets.knights import sheets, tables
from rulesets.knights.sheets import MOST_PASSIONS

BODY = ["siz", "dex", "strength", "con", "weapon", "lance", "horsemanship", "hunting", "valorous"]
ARMS = ["armor", "horse", "damage", "sword", "shield"]
HELP = {"horse": _("0 is on foot."), "damage": _("0 takes it from SIZ and STR.")}


def clean_hp_of_the_dead(form: forms.BaseForm, hp: str, status: str) -> None:
    """Take the hp of a knight who is set to dead down to 0, unless other hp were typed, which are then refused."""
    if form.cleaned_data.get(status) != Knight.Status.DEAD or hp not in form.cleaned_data:
        return
    if hp not in form.changed_data:
        form.cleaned_data[hp] = 0
    try:
        sheets.check_hp_of_the_dead(form.cleaned_data[hp])
    except Refusal as refusal:
        form.add_error(hp, translate(refusal.reason))


class KnightForm(FighterForm[Knight]):
    new_title = _("New knight")
    rows_title = _("Passions")
    rows_help = _("One can be called on in each battle, to inspire a skill.")

    class Meta:
        model = Knight
        fields = [
            "name",
            "faction",
            *BODY,
            "battle",
            "first_aid",
            *ARMS,
            "glory",
            "ransom",
            "pounds",
            "hp",
            "status",
            "chirurgery",
            "notes",
        ]
        widgets = NOTES
        help_texts = HELP | {"hp": _("Blank is full."), "chirurgery": _("Also when sick or poisoned.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        knight = self.instance
        self.fields["armor"] = forms.ChoiceField(
            label=_("Armor"),
            choices=choices(tables.ARMORS | {knight.armor: tables.ARMORS.get(knight.armor, knight.armor)}),
        )
        self.fields["hp"].required = False
        if knight.hp == knight.siz + knight.con:
            self.initial["hp"] = None
        self.add_rows(knight.passions, min(MOST_PASSIONS, len(knight.passions) + 2))

    def row_fields(self) -> dict[str, forms.Field]:
        return {
            "name": forms.CharField(label=_("Name"), max_length=40, required=False),
            "score": forms.IntegerField(label=_("Score"), min_value=0, max_value=99, required=False),
            "check": forms.BooleanField(label=_("Experience check"), required=False),
        }

    def clean_hp(self) -> int:
        typed: int | None = self.cleaned_data["hp"]
        return self.cleaned_data.get("siz", 0) + self.cleaned_data.get("con", 0) if typed is None else typed

    def clean(self) -> None:
        clean_hp_of_the_dead(self, "hp", "status")
        super().clean()

    def complete(self) -> None:
        require_distinct(row["name"] for row in self.typed_rows())
        self.instance.hp = self.cleaned_data["hp"]
        self.instance.passions = msgspec.to_builtins([Passion(**row) for row in self.typed_rows()])


class FoeForm(RecordForm[Foe]):
    armor = forms.IntegerField(label=_("Armor"), min_value=0, max_value=99)

    class Meta:
        model = Foe
        fields = ["name", "kind", *BODY, *ARMS, "glory"]
        labels = {"glory": _("Glory when beaten")}
        help_texts = HELP | {"kind": _("Only knights take ransom.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].required = True
        if self.instance.stock:
            del self.fields["name"]

    def clean_armor(self) -> str:
        return str(self.cleaned_data["armor"])


class KnightTablesForm(TablesForm[KnightTables]):
    class Meta:
        model = KnightTables
        fields: list[str] = []
