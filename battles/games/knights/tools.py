from django import forms
from django.http import Http404
from django.utils.translation import gettext_lazy as _

from battles.forms.tools import EndTool, Tool
from campaigns.i18n import choices
from rulesets.knights.commands import Adjust, SetRounds
from rulesets.knights.glossary import STATUSES


class AdjustTool(Tool):
    hp = forms.IntegerField(label=_("Current hp"))
    status = forms.ChoiceField(label=_("Status"), choices=choices(STATUSES))
    mounted = forms.BooleanField(label=_("Mounted"), required=False)
    has_lance = forms.BooleanField(label=_("Has a lance"), required=False)
    chirurgery = forms.BooleanField(label=_("Needs chirurgery"), required=False)

    def prepare(self) -> None:
        knight = next((each for each in self.state.knights if each.key == self.subject), None)
        if not knight:
            raise Http404
        self.title = knight.name
        self.initial = {name: getattr(knight, name) for name in self.fields}

    def clean(self) -> None:
        typed = self.cleaned_data
        fewest = self.state.knight(self.subject).sheet.swoons_under
        if not self.errors and "status" in self.changed_data and typed["status"] == "fighting" and typed["hp"] < fewest:
            self.add_error("hp", _("To be in the fight, this knight needs at least %(hp)s hp.") % {"hp": fewest})

    def command(self) -> Adjust:
        return Adjust(self.subject, **{name: self.cleaned_data[name] for name in self.changed_data})


class RoundsTool(Tool):
    title = _("How long the battle lasts")
    rounds = forms.IntegerField(
        label=_("Rounds"), help_text=_("It ends after that round, or after this one if that has passed.")
    )

    def prepare(self) -> None:
        self.initial = {"rounds": self.state.rounds}

    def command(self) -> SetRounds:
        return SetRounds(self.cleaned_data["rounds"])


TOOLS: dict[str, type[Tool]] = {"adjust": AdjustTool, "rounds": RoundsTool, "end": EndTool}
