"""Who must decide what, and the command that the answers make. A side's own decisions go under the side's key."""

from collections.abc import Iterator

from rulesets.core.dice import Die
from rulesets.core.interface import GM_ONLY, Answers, Choice, Decision, Pending, Question
from rulesets.core.modifiers import Term
from rulesets.core.text import Text, phrase, signed
from rulesets.divisions import moves, pools
from rulesets.divisions.commands import Command, Fight, Move, Pursue
from rulesets.divisions.glossary import SECTOR_NAMES, place_name
from rulesets.divisions.state import Battle

STAND = Question(
    "retreat", phrase("The army"), (Choice("", Term(phrase("fights on"))), Choice("yes", Term(phrase("retreats")))), ""
)
PURSUE = Question(
    "pursue",
    phrase("The cavalry"),
    (Choice("yes", Term(phrase("pursues"))), Choice("no", Term(phrase("holds back")))),
    "yes",
)
IDEAS = tuple(
    Choice(str(dice), Term(signed(dice) if dice else "—")) for dice in range(-moves.BEST_IDEA, moves.BEST_IDEA + 1)
)


def turn(battle: Battle) -> tuple[str, Text]:
    return {
        "deploy": ("deploy", phrase("Deployment")),
        "pursuit": ("pursuit", phrase("Pursuit")),
        "over": ("aftermath", phrase("Aftermath")),
    }.get(battle.stage, (f"round-{battle.round}", phrase("Round {number}", number=battle.round)))


def pending(battle: Battle) -> Pending | None:
    return None if battle.stage == "over" else Pending(*turn(battle), tuple(_decisions(battle)))


def _decisions(battle: Battle) -> Iterator[Decision]:
    if battle.stage == "pursuit":
        assert battle.winner
        dice = pools.pursuit(battle).value
        pool = Die(battle.winner, "pursuit", 0, pools.D6, dice)
        yield Decision(battle.winner, (PURSUE,), (pool,) if dice > 0 else ())
    elif battle.stage == "clash":
        every = [Die(force, sector, 0, sides, count) for force, sector, sides, count in pools.throws(battle)]
        yield from (
            Decision(side.key, (), tuple(die for die in every if die.force == side.key)) for side in battle.sides
        )
    else:
        for key, standing in moves.standing(battle).items():
            places = tuple(
                Choice(each, Term(place_name(each))) for each in moves.open_places(battle, battle.division(key))
            )
            yield Decision(key, (Question("place", phrase("Place"), places, standing),))
        yield from (Decision(side.key, tuple(_for_the_chief(battle, side.key))) for side in battle.sides)
    yield Decision(GM_ONLY, tuple(_for_the_umpire(battle)))


def _for_the_chief(battle: Battle, side: str) -> Iterator[Question]:
    sectors = tuple(Choice(each, Term(SECTOR_NAMES[each])) for each in battle.sectors)
    if len(sectors) > 1:
        for number, general in enumerate(battle.armies[side].generals):
            label = phrase("{entry} ({value})", entry=general.name, value=signed(general.bonus))
            yield Question(f"general-{number}", label, sectors, general.sector)
    if battle.stage == "moves":
        yield STAND


def idea_field(battle: Battle, side: str, sector: str) -> str:
    """Return the field of the umpire's question that rates a side's idea in a sector."""
    return f"idea-{[each.key for each in battle.sides].index(side)}-{sector}"


def _for_the_umpire(battle: Battle) -> Iterator[Question]:
    if battle.stage != "moves":
        return
    for sector in battle.contested:
        for side in battle.sides:
            yield Question(idea_field(battle, side.key, sector), phrase("Idea: {side}", side=side.name), IDEAS, "0")


def command(battle: Battle, answers: Answers) -> Command:
    if battle.stage == "clash":
        return Fight()
    if battle.stage == "pursuit":
        return Pursue(answers.get(battle.winner or "", {}).get("pursue") != "no")
    generals = {}
    ideas = {}
    rated = answers.get(GM_ONLY, {})
    for side, army in battle.armies.items():
        answer_of_side = answers.get(side, {})
        generals[side] = {
            general.name: answer_of_side[field]
            for number, general in enumerate(army.generals)
            if (field := f"general-{number}") in answer_of_side
        }
        ideas[side] = {
            sector: int(rated[field])
            for sector in battle.sectors
            if (field := idea_field(battle, side, sector)) in rated
        }
    return Move(
        {key: answer["place"] for key, answer in answers.items() if "place" in answer},
        {side: posts for side, posts in generals.items() if posts},
        {side: dice for side, dice in ideas.items() if dice},
        tuple(side.key for side in battle.sides if answers.get(side.key, {}).get("retreat")),
    )
