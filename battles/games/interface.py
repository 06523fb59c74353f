"""What a ruleset needs beside its rules, to be played in a campaign. The rest of the machinery is shared."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.urls import URLPattern

from armies.barracks.registry import FighterKind
from armies.models import Army, Division
from battles.engine.aftermath import Amendments
from battles.engine.uploading import BattleUpload
from battles.forms.setup import BattleForm
from battles.forms.tools import Tool
from battles.models import Battle
from battles.screen.screen import Screen
from campaigns.access import Seat
from rulesets.core.interface import Played
from rulesets.core.text import Text
from rulesets.core.visibility import Viewer

PAGE_ADDITIONS: list[Callable[[Seat, Battle], dict[str, Any]]] = []
"""Functions that give what an app above this one adds to the context of a battle's page."""


@dataclass(frozen=True)
class MapContact:
    """How to tell whether the sides of a battle that was prepared from the map still face each other."""

    model: type[Army | Division]
    reach: int
    """The most hexes between two enemies in contact."""
    forces_named: Callable[[Battle], set[str]]


@dataclass(frozen=True)
class Game:
    """A ruleset's screens, records and aftermath.

    Its templates are in `battles/<name>/`: `setup`, `field`, `board` for the GM, `watch` for players, and `assets`.
    """

    name: str
    title: Text
    about: Text
    setup_form: type[BattleForm]
    initial_state: Callable[[Battle], Any]
    """Returns the state in which a prepared battle would start now."""
    warnings: Callable[[Battle], list[Text]]
    draw: Callable[[Seat, Any, Screen | None, Any], dict[str, Any]]
    """Returns more context for its templates, from the view, the screen if it has begun, and the aftermath's form."""
    tools: Mapping[str, type[Tool]]
    propose_aftermath: Callable[[Seat, Battle], None]
    aftermath_form: Callable[[Any, Battle, Viewer], Amendments]
    apply_aftermath: Callable[[Seat, Battle], None]
    upload: type[BattleUpload]
    check: Callable[[Battle], object]
    """Reads what a battle stores of its setup and its aftermath, and raises if that is damaged."""
    opening: Callable[[Battle], tuple[Any, Sequence[Played[Any, Any]]]] | None = None
    """Returns `initial_state` as an earlier state and the steps that lead from it, so that the log tells of them."""
    fighters: Sequence[FighterKind] = ()
    """The kinds of record that fight under it, beside armies."""
    urls: Sequence[URLPattern] = ()
    """Pages of its own, under a campaign's `battles/`."""
    heading_template: str = ""
    """Says what kind of field it is, under the name of a prepared battle and on the table display."""
    picture_template: str = ""
    """Draws the field with no controls, at the head of the report."""
    is_heroic: bool = False
    """It can be the heroes' own fight within another battle."""
    hosts_heroes_fights: bool = False
    has_odds_panel: bool = False
    """Its pages ask a background job for the odds."""
    advisable: Callable[[Any], Mapping[str, str]] | None = None
    """Returns the names, by key, of a state's forces that can be given advice, or be commanded by the app."""
    on_map: MapContact | None = None

    def start_of(self, battle: Battle) -> tuple[Any, Sequence[Played[Any, Any]]]:
        """Return the first state of a prepared battle, and the steps that follow it at once."""
        return self.opening(battle) if self.opening else (self.initial_state(battle), ())

    def board(self, screen: Screen, aftermath: Amendments | None = None) -> dict[str, Any]:
        """Return the context of the battle's templates for one viewer."""
        battle = screen.battle
        if not aftermath and battle.aftermath and screen.viewer.gm:
            aftermath = self.aftermath_form(None, battle, screen.viewer)
        shared = {"battle": battle, "game": self, "screen": screen, "field": screen.field, "aftermath": aftermath}
        drawn = self.draw(screen.seat, screen.field, screen, aftermath)
        return shared | drawn | self.additions(screen.seat, battle)

    def additions(self, seat: Seat, battle: Battle) -> dict[str, Any]:
        return {name: value for source in PAGE_ADDITIONS for name, value in source(seat, battle).items()}
