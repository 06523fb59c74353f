from armies.barracks.forms import FighterForm
from armies.barracks.registry import FighterKind
from battles.engine import aftermath, start
from battles.engine.uploading import BattleUpload
from battles.forms.setup import MusterForm
from battles.games.interface import Game
from tests.plugin import rules
from tests.plugin.models import Team


class TeamForm(FighterForm):
    new_title = "New team"

    class Meta:
        model = Team
        fields = ["name", "faction", "grip", "notes"]


class SetupForm(MusterForm):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.offer(Team.standing(self.campaign), self.instance.setup.get("teams", ()))

    def complete(self):
        self.instance.setup = {"teams": [team.key for team in self.ticked]}


def teams_in(battle):
    return list(Team.roster(battle.campaign).filter(key__in=battle.setup["teams"]))


def initial_state(battle):
    teams = teams_in(battle)
    return rules.Tug(
        tuple(start.side_of(team.faction) for team in teams),
        tuple(rules.Team(team.key, team.name, team.faction.key, team.grip) for team in teams),
    )


def propose_aftermath(seat, battle):
    aftermath.propose(battle, lambda dice: ({team.key: team.grip for team in battle.state().teams}, []))


def apply_aftermath(seat, battle):
    with aftermath.applying(seat, battle, []) as recorder:
        for team in teams_in(battle):
            team.grip, team.has_fought = battle.aftermath[team.key], True
            start.release(recorder, team)


TUG = Game(
    name="tug",
    title="Tug of war",
    about="Two teams and a rope.",
    setup_form=SetupForm,
    initial_state=initial_state,
    warnings=lambda battle: [],
    draw=lambda seat, field, screen, amendments: {},
    tools={},
    propose_aftermath=propose_aftermath,
    aftermath_form=lambda data, battle, viewer: aftermath.Amendments(data),
    apply_aftermath=apply_aftermath,
    upload=BattleUpload,
    check=teams_in,
    fighters=(FighterKind(Team, TeamForm, "Teams", "For a tug of war."),),
)
