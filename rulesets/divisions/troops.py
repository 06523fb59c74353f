"""What a division is, on the march and in battle alike."""

from msgspec import Struct, structs

from rulesets.core.text import Text, phrase, plural, require_between, require_one_of
from rulesets.divisions.tables import EXPERIENCE, KINDS, LEVELS, Numbers

MOST_MEN = 200_000
MOST_GUNS = 1000
MOST_MORALE = 99
MOST_FATIGUE = 999
EPSILON = 1e-6
"""Differences smaller than this are floating-point rounding error."""
BEST_GENERAL = 2
USUAL_STRATEGY = 8
BEST_STRATEGY = 99


class Troops(Struct, omit_defaults=True):
    key: str
    name: str
    side: str
    kind: str
    men: int
    """The number of men, or of guns for artillery."""
    experience: str
    morale: int
    fatigue: float

    @property
    def is_artillery(self) -> bool:
        return self.kind == "artillery"

    def headcount(self, numbers: Numbers) -> int:
        """Return the number of men, with each gun counted as so many."""
        return self.men * (numbers.whole("count.gun.number") if self.is_artillery else 1)

    def level(self, numbers: Numbers) -> str:
        """Return the troops' level of fatigue."""
        return numbers.row_from("level", "from", self.fatigue) or "fresh"

    def fit(self, numbers: Numbers) -> int:
        """Return how many men fatigue leaves fit to fight."""
        return self.headcount(numbers) * numbers.whole(f"level.{self.level(numbers)}.fit") // 100

    def full_morale(self, numbers: Numbers) -> int:
        return numbers.whole(f"experience.{self.experience}.morale")

    def spirit(self, numbers: Numbers) -> int:
        """Return the troops' morale, with fatigue counted."""
        return self.morale + numbers.whole(f"level.{self.level(numbers)}.morale")

    def is_shaken(self, numbers: Numbers) -> bool:
        return self.spirit(numbers) <= numbers("morale.shaken.points")

    def tire(self, points: float, numbers: Numbers) -> None:
        exact = max(0.0, min(numbers("fatigue.most.points"), self.fatigue + points))
        # A sum of many minutes must not fall a hair short of a level.
        self.fatigue = round(exact, 2) if abs(exact - round(exact, 2)) < EPSILON else exact

    def hearten(self, points: int, numbers: Numbers) -> None:
        """Raise morale by so many points, up to its full value."""
        self.morale = max(self.morale, min(self.full_morale(numbers), self.morale + points))

    @property
    def strength(self) -> Text:
        return strength(self.kind, self.men)

    def condition(self, numbers: Numbers) -> Text:
        return (
            phrase("morale {morale}/{full}", morale=self.morale, full=self.full_morale(numbers)),
            phrase("{entry} ({value})", entry=LEVELS[self.level(numbers)], value=float(self.fatigue)),
        )


def strength(kind: str, men: int) -> Text:
    if kind == "artillery":
        return plural("{number} gun", "{number} guns", "number", number=men)
    return plural("{number} man", "{number} men", "number", number=men)


def check_condition(troops: Troops, numbers: Numbers) -> None:
    """Refuse typed morale or fatigue beyond the tables' limits.

    A change to the tables may leave troops beyond them, so this is only for what is typed in.
    """
    require_between(troops.morale, 0, troops.full_morale(numbers), phrase("Morale"), "morale")
    require_between(troops.fatigue, 0, numbers("fatigue.most.points"), phrase("Fatigue"), "fatigue")


def check_troops(troops: Troops, *, fewest: int = 1) -> None:
    require_one_of(troops.kind, KINDS, phrase("kind of division"), "arm")
    require_one_of(troops.experience, EXPERIENCE, phrase("level of experience"), "experience")
    require_between(troops.men, fewest, MOST_GUNS if troops.is_artillery else MOST_MEN, phrase("Men, or guns"), "men")
    require_between(troops.morale, 0, MOST_MORALE, phrase("Morale"), "morale")
    require_between(troops.fatigue, 0, MOST_FATIGUE, phrase("Fatigue"), "fatigue")


def check_figure(troops: Troops, numbers: Numbers, name: str, value: float) -> None:
    """Check one of `men`, `morale` and `fatigue`, as a division's own form would."""
    typed = structs.replace(troops, **{"morale": 0, "fatigue": 0, name: value})
    check_condition(typed, numbers)
    check_troops(typed, fewest=0)
