from armies.models import Army
from battles.games.interface import Game, MapContact
from battles.games.kingdom import aftermath, board, setup
from battles.games.kingdom.aftermath_form import AftermathForm
from battles.games.kingdom.setup_form import SetupForm
from battles.games.kingdom.tools import TOOLS
from battles.games.kingdom.upload import KingdomUpload
from battles.games.kingdom.urls import urlpatterns
from rulesets.core.text import phrase

KINGDOM = Game(
    name="kingdom",
    title=phrase("Mass combat (Ultimate Campaign)"),
    about=phrase("Pathfinder’s kingdoms and armies, as in Kingmaker: tactics, commanders, special abilities."),
    setup_form=SetupForm,
    initial_state=setup.initial_state,
    warnings=setup.warnings,
    draw=board.draw,
    tools=TOOLS,
    propose_aftermath=aftermath.propose_aftermath,
    aftermath_form=lambda data, battle, viewer: AftermathForm(
        data, battle, viewer, battle.state(), aftermath.proposed(battle)
    ),
    apply_aftermath=aftermath.apply_aftermath,
    upload=KingdomUpload,
    check=lambda battle: (setup.setup_of(battle), battle.aftermath and aftermath.proposed(battle)),
    urls=urlpatterns,
    opening=setup.opening,
    heading_template="battles/kingdom/weather.html",
    picture_template="battles/kingdom/battlefield.html",
    hosts_heroes_fights=True,
    has_odds_panel=True,
    advisable=lambda state: {force.key: force.army.name for force in state.fighting},
    on_map=MapContact(Army, 0, lambda battle: {each.army for each in setup.setup_of(battle).placements}),
)
