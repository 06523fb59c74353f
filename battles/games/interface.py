"""What a ruleset needs beside its rules, to be played in a campaign. The rest of the machinery is shared."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from battles.engine.aftermath import Amendments
from battles.engine.uploading import BattleUpload
from battles.forms.setup import BattleForm
from battles.forms.tools import Tool
from battles.models import Battle
from battles.screen.screen import Screen
from campaigns.access import Seat
from rulesets.core.text import Text
from rulesets.core.visibility import Viewer


@dataclass(frozen=True)
class Game:
    """Its templates are in `battles/<name>/`: `setup`, `field`, `board` for the GM and `watch` for players."""

    name: str
    title: Text
    about: Text
    setup_form: type[BattleForm]
    initial_state: Callable[[Battle], Any]
    """The state in which a prepared battle would start now."""
    warnings: Callable[[Battle], list[Text]]
    draw: Callable[[Any, Screen | None, Any], dict[str, Any]]
    """More for its templates, from the view, the screen if it has begun, and the aftermath's form."""
    tools: Mapping[str, type[Tool]]
    propose_aftermath: Callable[[Seat, Battle], None]
    aftermath_form: Callable[[Any, Battle, Viewer], Amendments]
    apply_aftermath: Callable[[Seat, Battle], None]
    upload: type[BattleUpload]
    check: Callable[[Battle], object]
    """Reads what a battle stores of its setup and its aftermath, and raises if that is damaged."""
    is_heroic: bool = False
    """It can be the heroes' own fight within a kingdom battle."""

    def board(self, screen: Screen, aftermath: Amendments | None = None) -> dict[str, Any]:
        battle = screen.battle
        if not aftermath and battle.aftermath and screen.viewer.gm:
            aftermath = self.aftermath_form(None, battle, screen.viewer)
        shared = {"battle": battle, "screen": screen, "field": screen.field, "aftermath": aftermath}
        return shared | self.draw(screen.field, screen, aftermath)
