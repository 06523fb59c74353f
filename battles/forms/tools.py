"""The GM's tools between steps, under any ruleset. Each is a form that gives one command."""

from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _

from battles.engine import steps
from battles.models import Battle
from campaigns.access import Seat
from rulesets.core.play import End


class Tool(forms.Form):
    title: Any
    button: ClassVar[Any] = _("Apply")
    layout: ClassVar[str] = "battles/tools/plain.html"

    def __init__(self, data: Any, seat: Seat, battle: Battle, subject: str = "") -> None:
        super().__init__(data, auto_id="tool-%s")
        self.seat = seat
        self.battle = battle
        self.subject = subject
        self.state = battle.state()
        self.prepare()

    def prepare(self) -> None:
        """Add the fields that depend on the battle."""

    def command(self) -> Any:
        raise NotImplementedError

    def apply(self, version: int) -> None:
        steps.override(seat=self.seat, battle=self.battle, version=version, command=self.command())

    def starting(self, prefix: str) -> list[forms.BoundField]:
        """List the fields whose names start with this prefix."""
        return [field for field in self if field.name.startswith(prefix)]


class EndTool(Tool):
    title = button = _("End the battle")

    def prepare(self) -> None:
        sides = [("", _("Nobody")), *((side.key, side.name) for side in self.state.sides)]
        self.fields["winner"] = forms.ChoiceField(label=_("Winner"), choices=sides, required=False)
        self.fields["reason"] = forms.CharField(
            label=_("Reason"), max_length=120, required=False, help_text=_("Nightfall or a truce, say.")
        )

    def command(self) -> End:
        return End(self.cleaned_data["winner"] or None, self.cleaned_data["reason"])
