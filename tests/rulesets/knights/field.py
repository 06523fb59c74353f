"""A battle to test on. Unless a test says otherwise, A leads 20 followers against spearmen."""

from rulesets.core.dice import Dice, Die, Roll
from rulesets.knights import choices
from rulesets.knights.commands import Act, Order
from rulesets.knights.ruleset import KNIGHTS

MISSES = {"attack": [19], "foe": [19]}


class Loaded(Dice):
    """Shows the faces that a test lists, in order, and 1 after those."""

    def __init__(self, faces):
        super().__init__()
        self.faces = {force: {name: list(each) for name, each in dice.items()} for force, dice in faces.items()}

    def value_of(self, die: Die) -> Roll:
        waiting = self.faces.get(die.force, {}).get(die.purpose)
        return die.showing(waiting.pop(0) if waiting else 1, typed=True)


class Field:
    def __init__(self, stage="tactics", *, fighters=(1000, 1000), ranks="spearman", a=None, others=(), **file):
        document = {
            "format": 1,
            "ruleset": "knights",
            "armies": [{"name": name, "fighters": each} for name, each in zip(("us", "them"), fighters, strict=True)],
            "knights": [{"name": "A"} | (a or {}), *others],
            "units": [{"leader": {"knight": "A"}, "followers": 20}],
            "opposition": {"ranks": ranks},
        }
        self.battle, self.events = KNIGHTS.read(document | file).start, []
        if stage != "tactics":
            self.battle.stage, self.battle.round, self.battle.tactics = (
                stage,
                1 + (stage != "charge"),
                {"own": 0, "enemy": 0},
            )
            self.band.fielded = True

    @property
    def a(self):
        return self.battle.knight("A")

    @property
    def band(self):
        return self.battle.band_of(self.a)

    @property
    def deeds(self):
        return choices.deeds(self.battle, self.a)

    def act(self, deed="", *, dice=None, command=None, **faces):
        loaded = Loaded({"A": faces} | (dice or {}))
        self.battle, self.events = KNIGHTS.apply(self.battle, command or Act({"A": Order(deed)}), loaded)
        assert not any(left for each in loaded.faces.values() for left in each.values()), "A die was not used"
        return self

    @property
    def scores(self):
        """What each roll of the last step was against."""
        return [event.facts["score"].value.value for event in self.events if event.kind == "rolls"]

    @property
    def kinds(self):
        return [event.kind for event in self.events]


def choosing(freedom="failure", *, alone=False, event="9-12", **fields):
    field = Field("choice", **fields)
    field.band.freedom, field.band.lone, field.band.event, field.band.event_roll = freedom, alone, event, 10
    field.band.followers *= not alone
    return field
