from typing import Any

from armies.barracks.knights.forms import KnightForm
from armies.barracks.registry import FighterKind
from armies.models import Knight
from battles.engine.aftermath import Amendments
from battles.games.interface import Game
from battles.games.knights import aftermath, setup
from battles.games.knights.setup_form import SetupForm
from battles.games.knights.tools import TOOLS
from battles.games.knights.upload import KnightsUpload
from battles.models import Battle
from battles.screen.screen import Screen
from campaigns.access import Seat
from rulesets.core.text import phrase

STEPS = {
    "event": phrase("Event"),
    "battle": phrase("Battle rolls"),
    "choice": phrase("Choices and combats"),
    "fate": phrase("The followers’ fate"),
}


def _draw(seat: Seat, field: object, screen: Screen | None, results: Amendments | None) -> dict[str, Any]:
    """Add the names of a round's steps. While the GM amends the aftermath, the cards show it as amended."""
    if screen and results and screen.battle.status == Battle.Status.OVER:
        field = screen.battle.rules.view(aftermath.play_amendments(screen.battle).battle, screen.viewer)
    return {"steps": STEPS, "field": field}


KNIGHTS = Game(
    name="knights",
    title=phrase("Knights (Pendragon)"),
    about=phrase("Each player’s knight lives through a battle, for Glory."),
    setup_form=SetupForm,
    initial_state=setup.initial_state,
    warnings=setup.warnings,
    draw=_draw,
    tools=TOOLS,
    propose_aftermath=aftermath.propose_aftermath,
    aftermath_form=aftermath.ResultsForm,
    apply_aftermath=aftermath.apply_aftermath,
    upload=KnightsUpload,
    check=lambda battle: (setup.setup_of(battle), battle.aftermath and aftermath.proposed(battle)),
    is_heroic=True,
    fighters=(
        FighterKind(
            Knight,
            KnightForm,
            phrase("Knights"),
            phrase("For battles of knights. Give each to its player, under Players."),
            revealable=("hp",),
        ),
    ),
)
