from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.web.forms import RecordForm
from catalogue.models import catalogue_of
from catalogue.picker import EntriesField, in_former_order
from commanders.models import Commander


class CommanderForm(RecordForm[Commander]):
    class Meta:
        model = Commander
        fields = [
            "name",
            "faction",
            "level",
            "charisma",
            "ranks",
            "role",
            "leadership_feat",
            "player_character",
            "boons",
            "status",
            "boons_owed",
            "times_captured",
            "notes",
        ]
        widgets = {"notes": forms.Textarea(attrs={"rows": 3})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["boons"] = EntriesField(catalogue_of(self.campaign), "boon", label=_("Boons"))
        if not self.instance.pk:
            del self.fields["status"], self.fields["boons_owed"], self.fields["times_captured"]

    def complete(self) -> None:
        self.instance.boons = in_former_order(self.instance.boons, self.initial["boons"])
        if self.instance.status != Commander.Status.CAPTURED:
            self.instance.captor = None
            self.instance.ransom = 0
