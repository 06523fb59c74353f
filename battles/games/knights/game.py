from armies.barracks.knights.forms import KnightForm
from armies.barracks.registry import FighterKind
from armies.models import Knight
from battles.games.interface import Game
from battles.games.knights import aftermath, setup
from battles.games.knights.setup_form import SetupForm
from battles.games.knights.tools import TOOLS
from battles.games.knights.upload import KnightsUpload
from rulesets.core.text import phrase

STEPS = {
    "event": phrase("Event"),
    "battle": phrase("Battle rolls"),
    "choice": phrase("Choices and combats"),
    "fate": phrase("The followers’ fate"),
}

KNIGHTS = Game(
    name="knights",
    title=phrase("Knights"),
    about=phrase("Each player’s knight lives through a battle, for Glory."),
    setup_form=SetupForm,
    initial_state=setup.initial_state,
    warnings=setup.warnings,
    draw=lambda field, screen, results: {"steps": STEPS},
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
