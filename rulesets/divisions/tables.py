"""Every number of the rules for divisions."""

from collections.abc import Mapping

from msgspec import Struct

from rulesets.core.tables import Table, TableColumn, Tables
from rulesets.core.text import Refusal
from rulesets.core.text import phrase as _

FASTEST = 50
DICE = {"dice": TableColumn(_("Dice"), -20, 20)}

TABLES = Tables(
    {
        "kind": Table(
            _("Speeds on a road, and columns"),
            {
                "austrian": TableColumn(_("Austrian (km/h)"), 0.1, FASTEST, is_whole=False),
                "french": TableColumn(_("French (km/h)"), 0.1, FASTEST, is_whole=False),
                "length": TableColumn(_("Meters for 1,000 men, or for a gun"), 1, 10_000),
            },
            {
                "infantry": (_("infantry"), (2, 3, 750)),
                "light-infantry": (_("light infantry"), (4, 5, 750)),
                "cavalry": (_("cavalry"), (4, 5, 2500)),
                "artillery": (_("artillery"), (2, 2, 25)),
            },
        ),
        "pace": Table(
            _("Other speeds"),
            {"speed": TableColumn(_("km/h"), 0.1, FASTEST, is_whole=False)},
            {
                "patrol": (_("a patrol"), (6,)),
                "force": (_("a reconnaissance in force"), (4,)),
                "courier": (_("a courier"), (10,)),
                "least": (_("the slowest of all"), (0.5,)),
            },
        ),
        "road": Table(
            _("Roads"),
            {"speed": TableColumn(_("Speed (%)"), 1, 500), "length": TableColumn(_("A column’s length (%)"), 1, 500)},
            {
                "major": (_("a major road"), (100, 75)),
                "normal": (_("a road"), (100, 100)),
                "minor": (_("a minor road"), (100, 150)),
                "none": (_("off the road"), (50, 150)),
            },
        ),
        "rain": Table(
            _("Rain"),
            {"amount": TableColumn(_("Amount"), 0, 100, is_whole=False)},
            {
                "speed": (_("km/h taken off"), (1,)),
                "march": (_("fatigue added to an hour’s march"), (0.5,)),
                "front": (_("fatigue for a round at the front"), (4,)),
                "loss": (_("taken off a loser’s loss of morale"), (1,)),
                "least-loss": (_("but the loss is at least"), (2,)),
                "prisoners": (_("prisoners taken (%)"), (50,)),
            },
        ),
        "day": Table(
            _("The day"),
            {"hours": TableColumn(_("Hours"), 1, 23)},
            {
                "dawn": (_("dawn is at"), (5,)),
                "dusk": (_("dusk is at"), (21,)),
                "march": (_("an ordinary day’s march"), (8,)),
                "round": (_("a round of battle"), (2,)),
            },
        ),
        "fatigue": Table(
            _("Fatigue"),
            {"points": TableColumn(_("Points"), 0, 999, is_whole=False)},
            {
                "march": (_("an hour’s march"), (0.5,)),
                "forced": (_("an hour beyond an ordinary day’s"), (2,)),
                "night": (_("added at night"), (1,)),
                "off-road": (_("added off the road"), (1,)),
                "front": (_("a round at the front"), (3,)),
                "bivouac": (_("taken off by a night’s bivouac"), (2,)),
                "rest": (_("taken off by a full day of rest"), (10,)),
                "most": (_("the most that there can be"), (49,)),
            },
        ),
        "level": Table(
            _("Levels of fatigue"),
            {
                "from": TableColumn(_("Points, from"), 0, 999),
                "fit": TableColumn(_("Fit to fight (%)"), 1, 100),
                "morale": TableColumn(_("Morale"), -20, 20),
                **DICE,
            },
            {
                "fresh": (_("fresh"), (0, 100, 0, 0)),
                "slightly-tired": (_("slightly tired"), (10, 95, 0, 0)),
                "tired": (_("tired"), (20, 80, -1, -1)),
                "very-tired": (_("very tired"), (30, 50, -2, -3)),
                "exhausted": (_("exhausted"), (40, 10, -4, -6)),
            },
        ),
        "experience": Table(
            _("Experience"),
            {**DICE, "morale": TableColumn(_("Full morale"), 1, 99)},
            {
                "militia": (_("militia"), (-2, 6)),
                "conscript": (_("conscript"), (-1, 8)),
                "trained": (_("trained"), (0, 10)),
                "veteran": (_("veteran"), (1, 11)),
                "elite": (_("elite"), (2, 12)),
            },
        ),
        "morale": Table(
            _("Morale"),
            {"points": TableColumn(_("Points"), 0)},
            {
                "shaken": (_("shaken, up to"), (2,)),
                "winner": (_("lost by a winner, or on a tie"), (1,)),
                "relief": (_("given by fresh troops"), (1,)),
                "rest": (_("restored by a full day of rest"), (2,)),
            },
        ),
        "pool": Table(
            _("A sector’s dice"),
            DICE,
            {
                "base": (_("to begin with"), (10,)),
                "shaken": (_("shaken"), (-1,)),
                "combined": (_("infantry with cavalry"), (1,)),
                "artillery": (_("artillery in reserve"), (1,)),
                "most-artillery": (_("artillery, at most"), (2,)),
                "stretched": (_("more divisions than the chief can handle"), (-1,)),
                "overstretched": (_("far more divisions than the chief can handle"), (-2,)),
            },
        ),
        "numbers": Table(
            _("Numbers"),
            {"ratio": TableColumn(_("To 1, from"), 1, 99, is_whole=False), **DICE},
            {
                "more": (_("more men"), (1.5, 1)),
                "many-more": (_("many more men"), (2, 2)),
                "far-more": (_("far more men"), (3, 3)),
            },
        ),
        "ground": Table(
            _("The defender’s ground"),
            DICE,
            {
                "open": (_("open ground"), (0,)),
                "hill": (_("a hill"), (1,)),
                "wood": (_("a wood"), (1,)),
                "village": (_("a village"), (2,)),
                "river": (_("a river"), (2,)),
            },
        ),
        "margin": Table(
            _("What a loser loses"),
            {"from": TableColumn(_("Margin, from"), 1, 999), "morale": TableColumn(_("Morale"), 0)},
            {
                "narrow": (_("a narrow defeat"), (1, 2)),
                "clear": (_("a clear defeat"), (5, 3)),
                "heavy": (_("a heavy defeat"), (10, 4)),
                "crushing": (_("a crushing defeat"), (15, 5)),
            },
        ),
        "count": Table(
            _("Counts"),
            {"number": TableColumn(_("Number"), 1, 9999)},
            {
                "front": (_("divisions at a front, at most"), (4,)),
                "rounds": (_("rounds until night"), (8,)),
                "gun": (_("men that a gun counts as"), (25,)),
                "troopers": (_("troopers for a die of pursuit"), (500,)),
                "pip": (_("prisoners for each pip"), (50,)),
                "patrol": (_("riders in a patrol, at most"), (100,)),
                "sight": (_("km that troops and patrols see"), (5,)),
                "screen": (_("km that a screen covers"), (10,)),
            },
        ),
        "share": Table(
            _("Shares"),
            {"percent": TableColumn(_("Percent"), 0, 500)},
            {
                "point": (_("men lost for each point of morale"), (2,)),
                "routed": (_("more lost in a rout"), (5,)),
                "prisoners": (_("taken prisoner, at most"), (25,)),
                "beaten": (_("shaken or routed, over which a side is beaten"), (50,)),
                "head": (_("of a strung-out column that fights if it is attacked, at least"), (10,)),
                "overstretched": (_("of the strategic value, over which there are far too many"), (150,)),
            },
        ),
        "rule": Table(
            _("House rules"),
            {"on": TableColumn(_("Holds"), 0, 1)},
            {"reserves-count": (_("Reserves count against the strategic value too"), (0,))},
        ),
    }
)
DEFAULTS = TABLES.defaults()
NATIONS = {"austrian": _("Austrian"), "french": _("French")}
KINDS, EXPERIENCE, LEVELS, GROUNDS = map(TABLES.names, ("kind", "experience", "level", "ground"))


class Numbers(Struct, frozen=True, omit_defaults=True):
    changed: dict[str, float] = {}

    def __call__(self, name: str) -> float:
        return self.changed.get(name, DEFAULTS[name])

    def whole(self, name: str) -> int:
        return int(self(name))

    def row_from(self, table: str, column: str, value: float) -> str | None:
        """The last row whose threshold the value reaches."""
        return next((row for row in reversed(TABLES[table].rows) if value >= self(f"{table}.{row}.{column}")), None)


def check_tables(changed: Mapping[str, float]) -> None:
    TABLES.check(changed)
    for table, column in (("level", "from"), ("numbers", "ratio"), ("margin", "from")):
        TABLES.require_rising(changed, table, column)
    numbers = Numbers(dict(changed))
    if numbers("day.dusk.hours") <= numbers("day.dawn.hours"):
        raise Refusal(_("Dusk must come after dawn."), "day.dusk.hours")
