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
    initial_state=setup.initial_state,
    warnings=setup.warnings,
    draw=lambda field, screen, results: {},
    tools=TOOLS,
    propose_aftermath=aftermath.propose_aftermath,
    aftermath_form=aftermath.ResultsForm,
    apply_aftermath=aftermath.apply_aftermath,
    upload=DivisionsUpload,
    check=lambda battle: (setup.setup_of(battle), battle.aftermath and aftermath.proposed(battle)),
)
