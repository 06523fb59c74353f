"""Every number of the rules for divisions."""

from collections.abc import Mapping

from msgspec import Struct

from rulesets.core.tables import Table, TableColumn, Tables
from rulesets.core.text import Refusal, phrase

FASTEST = 50
DICE = {"dice": TableColumn(phrase("Dice"), -20, 20)}

TABLES = Tables(
    {
        "kind": Table(
            phrase("Speeds on a road, and columns"),
            {
                "austrian": TableColumn(phrase("Austrian (km/h)"), 0.1, FASTEST, is_whole=False),
                "french": TableColumn(phrase("French (km/h)"), 0.1, FASTEST, is_whole=False),
                "length": TableColumn(phrase("Meters for 1,000 men, or for a gun"), 1, 10_000),
            },
            {
                "infantry": (phrase("infantry"), (2, 3, 750)),
                "light-infantry": (phrase("light infantry"), (4, 5, 750)),
                "cavalry": (phrase("cavalry"), (4, 5, 2500)),
                "artillery": (phrase("artillery"), (2, 2, 25)),
            },
        ),
        "pace": Table(
            phrase("Other speeds"),
            {"speed": TableColumn(phrase("km/h"), 0.1, FASTEST, is_whole=False)},
            {
                "patrol": (phrase("a patrol"), (6,)),
                "force": (phrase("a reconnaissance in force"), (4,)),
                "courier": (phrase("a courier"), (10,)),
                "least": (phrase("the slowest of all"), (0.5,)),
            },
        ),
        "road": Table(
            phrase("Roads"),
            {
                "speed": TableColumn(phrase("Speed (%)"), 1, 500),
                "length": TableColumn(phrase("A column’s length (%)"), 1, 500),
            },
            {
                "major": (phrase("a major road"), (100, 75)),
                "normal": (phrase("a road"), (100, 100)),
                "minor": (phrase("a minor road"), (100, 150)),
                "none": (phrase("off the road"), (50, 150)),
            },
        ),
        "rain": Table(
            phrase("Rain"),
            {"amount": TableColumn(phrase("Amount"), 0, 100, is_whole=False)},
            {
                "speed": (phrase("km/h taken off"), (1,)),
                "march": (phrase("fatigue added to an hour’s march"), (0.5,)),
                "front": (phrase("fatigue for a round at the front"), (4,)),
                "loss": (phrase("taken off a loser’s loss of morale"), (1,)),
                "least-loss": (phrase("but the loss is at least"), (2,)),
                "prisoners": (phrase("prisoners taken (%)"), (50,)),
            },
        ),
        "day": Table(
            phrase("The day"),
            {"hours": TableColumn(phrase("Hours"), 1, 23)},
            {
                "dawn": (phrase("dawn is at"), (5,)),
                "dusk": (phrase("dusk is at"), (21,)),
                "march": (phrase("an ordinary day’s march"), (8,)),
                "round": (phrase("a round of battle"), (2,)),
            },
        ),
        "fatigue": Table(
            phrase("Fatigue"),
            {"points": TableColumn(phrase("Points"), 0, 999, is_whole=False)},
            {
                "march": (phrase("an hour’s march"), (0.5,)),
                "forced": (phrase("an hour beyond an ordinary day’s"), (2,)),
                "night": (phrase("added at night"), (1,)),
                "off-road": (phrase("added off the road"), (1,)),
                "front": (phrase("a round at the front"), (3,)),
                "bivouac": (phrase("taken off by a night’s bivouac"), (2,)),
                "rest": (phrase("taken off by a full day of rest"), (10,)),
                "most": (phrase("the most that there can be"), (49,)),
            },
        ),
        "level": Table(
            phrase("Levels of fatigue"),
            {
                "from": TableColumn(phrase("Points, from"), 0, 999),
                "fit": TableColumn(phrase("Fit to fight (%)"), 1, 100),
                "morale": TableColumn(phrase("Morale"), -20, 20),
                **DICE,
            },
            {
                "fresh": (phrase("fresh"), (0, 100, 0, 0)),
                "slightly-tired": (phrase("slightly tired"), (10, 95, 0, 0)),
                "tired": (phrase("tired"), (20, 80, -1, -1)),
                "very-tired": (phrase("very tired"), (30, 50, -2, -3)),
                "exhausted": (phrase("exhausted"), (40, 10, -4, -6)),
            },
        ),
        "experience": Table(
            phrase("Experience"),
            {**DICE, "morale": TableColumn(phrase("Full morale"), 1, 99)},
            {
                "militia": (phrase("militia"), (-2, 6)),
                "conscript": (phrase("conscript"), (-1, 8)),
                "trained": (phrase("trained"), (0, 10)),
                "veteran": (phrase("veteran"), (1, 11)),
                "elite": (phrase("elite"), (2, 12)),
            },
        ),
        "morale": Table(
            phrase("Morale"),
            {"points": TableColumn(phrase("Points"), 0)},
            {
                "shaken": (phrase("shaken, up to"), (2,)),
                "winner": (phrase("lost by a winner, or on a tie"), (1,)),
                "relief": (phrase("given by fresh troops"), (1,)),
                "rest": (phrase("restored by a full day of rest"), (2,)),
            },
        ),
        "pool": Table(
            phrase("A sector’s dice"),
            DICE,
            {
                "base": (phrase("to begin with"), (10,)),
                "shaken": (phrase("shaken"), (-1,)),
                "combined": (phrase("infantry with cavalry"), (1,)),
                "artillery": (phrase("artillery in reserve"), (1,)),
                "most-artillery": (phrase("artillery, at most"), (2,)),
                "stretched": (phrase("more divisions than the chief can handle"), (-1,)),
                "overstretched": (phrase("far more divisions than the chief can handle"), (-2,)),
            },
        ),
        "numbers": Table(
            phrase("Numbers"),
            {"ratio": TableColumn(phrase("To 1, from"), 1, 99, is_whole=False), **DICE},
            {
                "more": (phrase("more men"), (1.5, 1)),
                "many-more": (phrase("many more men"), (2, 2)),
                "far-more": (phrase("far more men"), (3, 3)),
            },
        ),
        "ground": Table(
            phrase("The defender’s ground"),
            DICE,
            {
                "open": (phrase("open ground"), (0,)),
                "hill": (phrase("a hill"), (1,)),
                "wood": (phrase("a wood"), (1,)),
                "village": (phrase("a village"), (2,)),
                "river": (phrase("a river"), (2,)),
            },
        ),
        "margin": Table(
            phrase("What a loser loses"),
            {"from": TableColumn(phrase("Margin, from"), 1, 999), "morale": TableColumn(phrase("Morale"), 0)},
            {
                "narrow": (phrase("a narrow defeat"), (1, 2)),
                "clear": (phrase("a clear defeat"), (5, 3)),
                "heavy": (phrase("a heavy defeat"), (10, 4)),
                "crushing": (phrase("a crushing defeat"), (15, 5)),
            },
        ),
        "count": Table(
            phrase("Counts"),
            {"number": TableColumn(phrase("Number"), 1, 9999)},
            {
                "front": (phrase("divisions at a front, at most"), (4,)),
                "rounds": (phrase("rounds until night"), (8,)),
                "gun": (phrase("men that a gun counts as"), (25,)),
                "troopers": (phrase("troopers for a die of pursuit"), (500,)),
                "pip": (phrase("prisoners for each pip"), (50,)),
                "patrol": (phrase("riders in a patrol, at most"), (100,)),
                "sight": (phrase("km that troops and patrols see"), (5,)),
                "screen": (phrase("km that a screen covers"), (10,)),
            },
        ),
        "share": Table(
            phrase("Shares"),
            {"percent": TableColumn(phrase("Percent"), 0, 500)},
            {
                "point": (phrase("men lost for each point of morale"), (2,)),
                "routed": (phrase("more lost in a rout"), (5,)),
                "prisoners": (phrase("taken prisoner, at most"), (25,)),
                "beaten": (phrase("shaken or routed, over which a side is beaten"), (50,)),
                "head": (phrase("of a strung-out column that fights if it is attacked, at least"), (10,)),
                "overstretched": (phrase("of the strategic value, over which there are far too many"), (150,)),
            },
        ),
        "rule": Table(
            phrase("House rules"),
            {"on": TableColumn(phrase("Holds"), 0, 1)},
            {"reserves-count": (phrase("Reserves count against the strategic value too"), (0,))},
        ),
    }
)
DEFAULTS = TABLES.defaults()
NATIONS = {"austrian": phrase("Austrian"), "french": phrase("French")}
KINDS = TABLES.names("kind")
EXPERIENCE = TABLES.names("experience")
LEVELS = TABLES.names("level")
GROUNDS = TABLES.names("ground")


class Numbers(Struct, frozen=True, omit_defaults=True):
    """The numbers of the tables, with the GM's changes. Call it with a `table.row.column` name."""

    changed: dict[str, float] = {}

    def __call__(self, name: str) -> float:
        return self.changed.get(name, DEFAULTS[name])

    def whole(self, name: str) -> int:
        return int(self(name))

    def row_from(self, table: str, column: str, value: float) -> str | None:
        """Return the last row of a table whose threshold the value reaches, or None if it reaches none."""
        return next((row for row in reversed(TABLES[table].rows) if value >= self(f"{table}.{row}.{column}")), None)


def check_tables(changed: Mapping[str, float]) -> None:
    TABLES.check(changed)
    for table, column in (("level", "from"), ("numbers", "ratio"), ("margin", "from")):
        TABLES.require_rising(changed, table, column)
    numbers = Numbers(dict(changed))
    if numbers("day.dusk.hours") <= numbers("day.dawn.hours"):
        raise Refusal(phrase("Dusk must come after dawn."), "day.dusk.hours")
