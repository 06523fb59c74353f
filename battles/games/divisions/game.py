from battles.games.divisions import aftermath, setup
from battles.games.divisions.setup_form import SetupForm
from battles.games.divisions.tools import TOOLS
from battles.games.divisions.upload import DivisionsUpload
from battles.games.interface import Game
from rulesets.core.text import phrase as _

DIVISIONS = Game(
    name="divisions",
    title=_("Divisions"),
    about=_("A day’s battle in three sectors, decided by morale."),
    setup_form=SetupForm,
    lay_out=setup.lay_out,
    warnings=setup.warnings,
    draw=lambda field, screen, lots: {},
    tools=TOOLS,
    reckon=aftermath.reckon,
    aftermath_form=aftermath.LotsForm,
    settle=aftermath.settle,
    upload=DivisionsUpload,
    check=lambda battle: (setup.setup_of(battle), battle.aftermath and aftermath.proposed(battle)),
)
