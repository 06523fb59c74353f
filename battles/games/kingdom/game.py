from battles.games.interface import Game
from battles.games.kingdom import aftermath, board, setup
from battles.games.kingdom.aftermath_form import AftermathForm
from battles.games.kingdom.setup_form import SetupForm
from battles.games.kingdom.tools import TOOLS
from battles.games.kingdom.upload import KingdomUpload
from rulesets.core.text import phrase as _

KINGDOM = Game(
    name="kingdom",
    title=_("Kingdom battle"),
    about=_("Armies with tactics, commanders and abilities."),
    setup_form=SetupForm,
    lay_out=setup.lay_out,
    warnings=setup.warnings,
    draw=board.draw,
    tools=TOOLS,
    reckon=aftermath.reckon,
    aftermath_form=lambda data, battle, viewer: AftermathForm(
        data, battle, viewer, battle.state(), aftermath.proposed(battle)
    ),
    settle=aftermath.settle,
    upload=KingdomUpload,
    check=lambda battle: (setup.setup_of(battle), battle.aftermath and aftermath.proposed(battle)),
)
