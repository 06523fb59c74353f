"""Who must decide what, the dice that each step is sure to need, and the command that the answers make."""

from collections import Counter
from collections.abc import Iterator

from rulesets.core.dice import Die, Throw
from rulesets.core.interface import GM_ONLY, Answers, Choice, Decision, Pending, Question
from rulesets.core.modifiers import Term
from rulesets.core.text import Text, phrase
from rulesets.core.visibility import GM, SecretTag
from rulesets.knights import choices, glossary, round_rolls
from rulesets.knights.commands import Act, Order
from rulesets.knights.sheets import SKILLS
from rulesets.knights.state import ENEMY, OWN, Battle, Knight, Officer
from rulesets.knights.tables import TABLES


def turn(battle: Battle) -> tuple[str, Text]:
    titles = {"tactics": phrase("Tactics"), "outcome": phrase("Outcome"), "over": phrase("Aftermath")}
    if battle.stage in titles:
        return "aftermath" if battle.stage == "over" else battle.stage, titles[battle.stage]
    is_charge = battle.round == 1 and not battle.is_skirmish
    title = phrase("First charge") if is_charge else phrase("Round {number}", number=battle.round)
    return f"round-{battle.round}", title


def pending(battle: Battle) -> Pending | None:
    if battle.stage == "over":
        return None
    dice: dict[str, list[Die]] = {}
    used = Counter(battle.rolled)
    for force, purpose, sides, _dice in _throws(battle):
        dice.setdefault(force, []).append(Die(force, purpose, used[f"{force}:{purpose}"], sides))
        used[f"{force}:{purpose}"] += 1
    questions = {knight.key: tuple(_questions(battle, knight)) for knight in battle.knights}
    questions[GM_ONLY] = tuple(_for_the_gm(battle))
    forces = dict.fromkeys([*(force for force, asked in questions.items() if asked), *dice, GM_ONLY])
    return Pending(
        *turn(battle), tuple(Decision(force, questions.get(force, ()), tuple(dice.get(force, ()))) for force in forces)
    )


def _throws(battle: Battle) -> list[Throw]:
    """List the dice that the present step is sure to need."""

    def roller(officer: Officer) -> str:
        return officer.knight if battle.officer(officer) else OWN

    army = battle.armies[0]
    fights = [
        Throw(each.key, purpose)
        for each in battle.present
        if choices.deeds(battle, each) and not each.at_rear
        for purpose in ("attack", "foe")
    ]
    match battle.stage:
        case "tactics":
            own = Throw(roller(army.commander), "battle")
            return [own] if battle.is_skirmish else [own, Throw(ENEMY, "battle")]
        case "charge":
            return [*(Throw(roller(army.battalions[each]), "battle") for each in round_rolls.charging(battle)), *fights]
        case "event":
            return [
                Throw(round_rolls.roller(battle, band), "event", 6)
                for band in battle.bands_in_the_field
                if band.freedom != "chase"
            ] * 3
        case "battle":
            return [Throw(round_rolls.roller(battle, band), "battle") for band in round_rolls.rolling_battle(battle)]
        case "fate":
            return [Throw(round_rolls.roller(battle, band), "fate") for band in round_rolls.risking_followers(battle)]
        case "outcome":
            fate = Throw(roller(army.commander), "fate")
            return [fate] if battle.is_skirmish or battle.verdict else [Throw(OWN, "outcome"), fate]
    return fights


def _questions(battle: Battle, knight: Knight) -> Iterator[Question]:
    words = glossary.Glossary(battle, GM)

    def choice(deed: str) -> Choice:
        name, _colon, whom = deed.partition(":")
        leader = next((band.leader.knight for band in battle.bands if band.key == whom), "") if name == "help" else ""
        named = whom if name in ("aid", "rescue") else leader or knight.key
        return Choice(deed, words(f"deed:{deed}"), reveals=SecretTag(named))

    if deeds := choices.deeds(battle, knight):
        yield Question("deed", phrase("Choice"), tuple(map(choice, deeds)), deeds[0])
    if passions := choices.passions(battle, knight):
        listed = (Choice(name, Term(f"{name} {knight.sheet.passions[name]}")) for name in passions)
        yield Question("passion", phrase("Passion"), (Choice("", Term(phrase("not now"))), *listed), "")
        yield Question(
            "inspires",
            phrase("To inspire"),
            tuple(Choice(each, Term(SKILLS[each])) for each in choices.INSPIRABLE),
            "weapon",
        )


def _for_the_gm(battle: Battle) -> Iterator[Question]:
    if battle.stage in ("tactics", "charge", "event", "battle") or (battle.is_skirmish and battle.stage == "choice"):
        foes = tuple(Choice(key, Term(glossary.foe_name(battle, key))) for key in sorted(battle.catalogue.foes))
        yield Question("foe", phrase("Their foes"), foes, battle.opposition.ranks)
    if battle.stage == "outcome" and not (battle.is_skirmish or battle.verdict):
        ruled = (Choice(each, Term(TABLES["factor"].rows[each][0])) for each in ("victory", "undecided", "defeat"))
        yield Question("verdict", phrase("Outcome"), (Choice("", Term(phrase("the dice decide"))), *ruled), "")


def command(battle: Battle, answers: Answers) -> Act:
    orders = {key: Order(**answer) for key, answer in answers.items() if answer and key != GM_ONLY}
    return Act(orders, **answers.get(GM_ONLY, {}))  # type: ignore[arg-type]
