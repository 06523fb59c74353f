from armies.barracks.divisions.forms import DivisionForm, GeneralForm
from armies.barracks.registry import FighterKind
from armies.models import Division, General
from battles.games.divisions import aftermath, setup
from battles.games.divisions.setup_form import SetupForm
from battles.games.divisions.tools import TOOLS
from battles.games.divisions.upload import DivisionsUpload
from battles.games.interface import Game, MapContact
from rulesets.core.text import phrase

DIVISIONS = Game(
    name="divisions",
    title=phrase("Napoleonic divisions"),
    about=phrase("A day’s battle in three sectors, decided by morale."),
    setup_form=SetupForm,
    initial_state=setup.initial_state,
    warnings=setup.warnings,
    draw=lambda seat, field, screen, results: {},
    tools=TOOLS,
    propose_aftermath=aftermath.propose_aftermath,
    aftermath_form=aftermath.ResultsForm,
    apply_aftermath=aftermath.apply_aftermath,
    upload=DivisionsUpload,
    check=lambda battle: (setup.setup_of(battle), battle.aftermath and aftermath.proposed(battle)),
    fighters=(
        FighterKind(Division, DivisionForm, phrase("Divisions")),
        FighterKind(
            General,
            GeneralForm,
            phrase("Generals"),
            about_players=phrase("A general’s player plays his division, and a commander-in-chief’s all of them."),
        ),
    ),
    on_map=MapContact(Division, 1, lambda battle: {each.key for each in setup.setup_of(battle).entrants}),
)
