from armies.barracks.forms import CharacterForm
from armies.barracks.registry import FighterKind
from armies.models import Character
from battles.games.interface import Game
from battles.games.skirmish import aftermath, drawing, setup
from battles.games.skirmish.setup_form import SetupForm
from battles.games.skirmish.tools import TOOLS
from battles.games.skirmish.upload import SkirmishUpload
from rulesets.core.text import phrase

SKIRMISH = Game(
    name="skirmish",
    title=phrase("Skirmish on hexes"),
    about=phrase("The heroes’ own fight, on a hex board where facing matters."),
    setup_form=SetupForm,
    initial_state=setup.initial_state,
    warnings=setup.warnings,
    draw=drawing.draw,
    tools=TOOLS,
    propose_aftermath=aftermath.propose_aftermath,
    aftermath_form=aftermath.WoundsForm,
    apply_aftermath=aftermath.apply_aftermath,
    upload=SkirmishUpload,
    check=lambda battle: (setup.setup_of(battle), battle.aftermath and aftermath.proposed(battle)),
    is_heroic=True,
    fighters=(
        FighterKind(
            Character,
            CharacterForm,
            phrase("Characters"),
            phrase("For skirmishes on a hex board: the heroes, and those whom they fight."),
            revealable=("hp",),
        ),
    ),
)
