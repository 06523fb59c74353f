import re
from typing import Any

from django import forms
from django.http import Http404
from django.utils.translation import gettext_lazy as _

from battles.engine import drafts, steps
from battles.forms.tools import EndTool, Tool
from campaigns.i18n import choices
from rulesets.core.hexes import labels
from rulesets.core.interface import Objection
from rulesets.skirmish import state
from rulesets.skirmish.commands import Adjust, Block
from rulesets.skirmish.glossary import FACINGS
from rulesets.skirmish.setup import require_nobody_on


class HexesField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        about = _("Such as F3 F4 G4. Once the skirmish has begun, you can mark them on the board.")
        super().__init__(label=_("Blocked hexes"), required=False, max_length=15_000, help_text=about, **kwargs)

    def clean(self, value: Any) -> tuple[str, ...]:
        return tuple(re.findall(r"[^\s,;]+", super().clean(value).upper()))


class BlockTool(Tool):
    title = _("Blocked hexes")
    hexes = HexesField()

    def prepare(self) -> None:
        self.initial = {"hexes": " ".join(labels(self.state.blocked))}

    def command(self) -> Block:
        hexes = self.cleaned_data["hexes"]
        if self.state.stage == "placing":
            require_nobody_on(self._as_drafted(), frozenset(self.state.grid.find(each, "hexes") for each in hexes))
        return Block(hexes)

    def _as_drafted(self) -> state.Battle:
        """Put the characters where the board shows them, since first places are stored only with the initiative."""
        rules = self.battle.rules
        answers = drafts.answers(self.battle, steps.pending_in(self.battle))
        try:
            shown: state.Battle = rules.rehearse(self.state, rules.command(self.state, answers))
        except Objection as objection:
            shown = objection.state
        return shown


class AdjustTool(Tool):
    hp = forms.IntegerField(label=_("Current hp"), min_value=0)
    at = forms.CharField(label=_("Hex"), max_length=8)
    facing = forms.TypedChoiceField(label=_("Facing"), choices=choices(dict(enumerate(FACINGS))), coerce=int)

    def prepare(self) -> None:
        if not (character := self.state.character(self.subject)):
            raise Http404
        self.title = character.name
        self.initial = {"hp": character.hp, "at": character.at.label, "facing": character.facing}

    def command(self) -> Adjust:
        return Adjust(self.subject, **self.cleaned_data)


TOOLS: dict[str, type[Tool]] = {"adjust": AdjustTool, "block": BlockTool, "end": EndTool}
