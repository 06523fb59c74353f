from django import forms
from django.http import Http404
from django.utils.translation import gettext_lazy as _

from battles.forms.tools import EndTool, Tool
from rulesets.zones.commands import Adjust
from rulesets.zones.state import HIGHEST


class AdjustTool(Tool):
    force = forms.IntegerField(label=_("Force"), min_value=0, max_value=HIGHEST)
    morale = forms.IntegerField(label=_("Morale"), min_value=0, max_value=HIGHEST)
    routed = forms.BooleanField(label=_("It leaves the field, as routed"), required=False)

    def prepare(self) -> None:
        if not (unit := self.state.unit(self.subject)):
            raise Http404
        self.title = unit.name
        self.initial = {"force": unit.force, "morale": unit.morale}

    def command(self) -> Adjust:
        return Adjust(self.subject, **self.cleaned_data)


TOOLS: dict[str, type[Tool]] = {"adjust": AdjustTool, "end": EndTool}
