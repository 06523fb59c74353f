from django import forms
from django.http import Http404
from django.utils.translation import gettext_lazy as _

from battles.forms.tools import EndTool, Tool
from battles.forms.validators import checked_by
from rulesets.divisions.commands import Adjust, SetDay
from rulesets.divisions.state import COMING
from rulesets.divisions.troops import check_figure


class AdjustTool(Tool):
    men = forms.IntegerField(label=_("Men, or guns"))
    morale = forms.IntegerField(label=_("Morale"))
    fatigue = forms.FloatField(label=_("Fatigue"))
    arrives = forms.IntegerField(label=_("Arrives in round"))

    def prepare(self) -> None:
        division = next((each for each in self.state.divisions if each.key == self.subject), None)
        if not division:
            raise Http404
        if division.place != COMING:
            del self.fields["arrives"]
        self.title = division.name
        self.initial = {name: getattr(division, name) for name in self.fields}
        # A change to the tables may have left a figure beyond its limit, which must not bar changing another.
        for name in {"men", "morale", "fatigue"}.intersection(self.changed_data):
            self.fields[name].validators += checked_by(check_figure, division, self.state.catalogue, name)

    def command(self) -> Adjust:
        return Adjust(self.subject, **self.cleaned_data)


class DayTool(Tool):
    title = _("Rain and nightfall")
    rain = forms.BooleanField(label=_("It rains"), required=False)
    rounds = forms.IntegerField(label=_("Night falls after round"))

    def prepare(self) -> None:
        self.initial = {"rain": self.state.rain, "rounds": self.state.rounds}

    def command(self) -> SetDay:
        return SetDay(**self.cleaned_data)


TOOLS: dict[str, type[Tool]] = {"adjust": AdjustTool, "day": DayTool, "end": EndTool}
