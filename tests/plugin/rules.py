"""Two teams pull. Each round the lower d6 loses a point of grip, and a team with none has lost."""

from random import Random
from types import SimpleNamespace

from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from rulesets.core.dice import Die, Throw
from rulesets.core.events import Wording
from rulesets.core.interface import Decision, Outcome, Pending, Ruleset, Script, Vitals
from rulesets.core.modifiers import Term
from rulesets.core.play import ENDINGS, BasePlay, Tagged, figure
from rulesets.core.sides import Side
from rulesets.core.text import phrase, plural
from rulesets.core.visibility import Allegiance, SecretTag


class Team(Struct, frozen=True):
    key: str
    name: str
    side: str
    grip: int


class Tug(Struct, frozen=True):
    sides: tuple[Side, ...]
    teams: tuple[Team, ...]
    round: int = 1


class Pull(Tagged, frozen=True, tag="pull"):
    pass


def outcome(tug):
    holding = [team for team in tug.teams if team.grip]
    return Outcome(holding[0].side, {}) if len(holding) == 1 else None


def turn(tug):
    return ("aftermath", phrase("Over")) if outcome(tug) else (f"round-{tug.round}", phrase("Pull {n}", n=tug.round))


def pending(tug):
    decisions = tuple(Decision(team.key, (), (Die(team.key, "pull", sides=6),)) for team in tug.teams)
    return None if outcome(tug) else Pending(*turn(tug), decisions)


def apply(tug, command, dice):
    play = BasePlay(tug, dice)
    first, second = dice.roll(Throw(team.key, "pull", 6) for team in tug.teams)
    loser = tug.teams[first.value >= second.value]
    play.tell("slipped", loser, grip=figure(loser, "hp", loser.grip - 1))
    teams = tuple(replace(team, grip=team.grip - 1) if team is loser else team for team in tug.teams)
    return replace(tug, teams=teams, round=tug.round + 1), play.events


def vitals(tug, viewer):
    seen = (team for team in tug.teams if viewer.sees(SecretTag(team.key)))
    return {
        team.key: Vitals(team.name, "", "", "", 100, (team.grip, 9) if viewer.knows(team.key) else None)
        for team in seen
    }


def glossary(tug, viewer):
    names = {f"army:{key}": each.name for key, each in vitals(tug, viewer).items()}
    return lambda key: Term(names.get(key, "?"))


SLIPPED = Wording(phrase("{army} slipped."), (plural("{grip} point is left.", "{grip} points are left.", "grip"),))

TUG = Ruleset(
    name="tug",
    state_format=1,
    state_type=Tug,
    command_type=Pull,
    pending=pending,
    apply=apply,
    view=lambda tug, viewer: SimpleNamespace(
        stage="over" if outcome(tug) else "pull", is_won=False, teams=vitals(tug, viewer)
    ),
    outcome=outcome,
    turn=turn,
    command=lambda tug, answers: Pull(),
    rehearse=lambda tug, command: tug,
    forces=lambda tug: {team.key: team.name for team in tug.teams},
    allegiances=lambda tug: {team.key: Allegiance(team.side, team.key) for team in tug.teams},
    vitals=vitals,
    strength=phrase("Grip"),
    glossary=glossary,
    wordings={**ENDINGS, "slipped": SLIPPED},
    purposes={"pull": phrase("pull")},
    kinds_of_roll={"pull": (phrase("Pulls"), ("pull",))},
    players_roll=("pull",),
    read=lambda document: Script(convert(document["start"], Tug), iter(()), Random(0)),
    write=lambda start, steps: {"format": 1, "ruleset": "tug", "start": to_builtins(start)},
    report=lambda tug: {team.name: team.grip for team in tug.teams},
    summary=lambda tug: [],
)
