import re
from typing import Any

from django import forms
from django.http import Http404
from django.utils.translation import gettext_lazy as _

from battles.tools import EndTool, Tool
from campaigns.speech import choices
from rulesets.hexes import labels
from rulesets.skirmish.commands import Adjust, Block
from rulesets.skirmish.glossary import FACINGS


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
        return Block(self.cleaned_data["hexes"])


class AdjustTool(Tool):
    hp = forms.IntegerField(label=_("Present hp"), min_value=0)
    at = forms.CharField(label=_("Hex"), max_length=8)
    facing = forms.TypedChoiceField(label=_("Facing"), choices=choices(dict(enumerate(FACINGS))), coerce=int)

    def prepare(self) -> None:
        if not (character := self.state.character(self.subject)):
            raise Http404
        self.title, self.initial = (
            character.name,
            {"hp": character.hp, "at": character.at.label, "facing": character.facing},
        )

    def command(self) -> Adjust:
        return Adjust(self.subject, **self.cleaned_data)


TOOLS: dict[str, type[Tool]] = {"adjust": AdjustTool, "block": BlockTool, "end": EndTool}
