"""Who must decide what, what each choice costs, and the command that the answers make."""

from collections.abc import Iterator, Mapping
from typing import Literal

from rulesets.core.dice import Die
from rulesets.core.interface import Answers, Choice, Decision, Pending, Question
from rulesets.core.modifiers import Term
from rulesets.core.text import Text, phrase
from rulesets.core.visibility import SecretTag
from rulesets.kingdom.battle import powers
from rulesets.kingdom.battle.commands import Command, Order
from rulesets.kingdom.battle.rounds import command_for
from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.battle.steps import checks, deployment, orders
from rulesets.kingdom.catalogue.catalogue import Held
from rulesets.kingdom.glossary import strategy_term

USE = "use-"
YES = "yes"


def turn(battle: Battle) -> tuple[str, Text]:
    if battle.stage == "tactics":
        return "tactics", phrase("Tactics")
    if battle.stage == "over":
        return "aftermath", phrase("Aftermath")
    if battle.phase == "ranged":
        return f"round-{battle.round}", phrase("Ranged {number}", number=battle.ranged_rounds + 1)
    return f"round-{battle.round}", phrase("Melee {number}", number=battle.melee_rounds + 1)


def pending(battle: Battle) -> Pending | None:
    if battle.stage == "over":
        return None
    if battle.stage == "nerve":
        return Pending(*turn(battle), automatic=True)
    return Pending(*turn(battle), tuple(_decision(battle, force) for force in battle.fighting))


def command(battle: Battle, answers: Answers) -> Command:
    return command_for(battle, orders_in(answers))


def orders_in(answers: Answers) -> dict[str, Order]:
    """Turn the answers into an order for each army that has some."""
    return {key: _order(answer) for key, answer in answers.items()}


def _order(answer: Mapping[str, str]) -> Order:
    used = {field.removeprefix(USE): value for field, value in answer.items() if field.startswith(USE) and value}
    withdraw_to: Literal["leave", "range"] | None = None
    if "withdraw_to" in answer:
        withdraw_to = "range" if answer["withdraw_to"] == "range" else "leave"
    return Order(
        target=answer.get("target"),
        tactic=answer.get("tactic"),
        strategy=answer.get("strategy"),
        action=answer.get("action"),
        withdraw_to=withdraw_to,
        use=tuple(name if value == YES else f"{name}:{value}" for name, value in used.items()),
        let_go=answer.get("let_go") == YES,
    )


def _decision(battle: Battle, force: Force) -> Decision:
    questions = [_target(battle, force), tactic(battle, force)]
    if "withdraw" in orders.legal_tactics(battle, force):
        ways = (Choice("leave", Term(phrase("leave the field"))), Choice("range", Term(phrase("keep at range"))))
        questions.append(Question("withdraw_to", phrase("Aim"), ways, force.withdraw_to))
    if battle.stage == "tactics":
        ambushes = any(other is force for other in deployment.ambushers(battle))
        return Decision(force.key, tuple(questions), (Die(force.key, "ambush"),) if ambushes else ())
    if battle.phase == "melee":
        questions.append(strategy(battle, force))
    pursuit = (Choice("", Term(phrase("pursue"))), Choice(YES, Term(phrase("let it go"))))
    questions += [
        _action(battle, force),
        *_powers(battle, force),
        Question("let_go", phrase("If it flees"), pursuit, ""),
    ]
    return Decision(force.key, tuple(questions), (Die(force.key, "attack"),))


def _target(battle: Battle, force: Force) -> Question:
    enemies = tuple(
        Choice(enemy.key, Term(enemy.army.name), reveals=SecretTag(enemy.key)) for enemy in battle.enemies(force)
    )
    return Question("target", phrase("Target"), enemies, orders.standing_target(battle, force) or "")


def _cost(battle: Battle, force: Force, purpose: str, dc: int) -> Text:
    return phrase("needs Morale DC {dc}: {chance}%", dc=dc, chance=checks.percent(battle, force, purpose, dc))


def tactic(battle: Battle, force: Force) -> Question:
    """Make the question that offers an army its tactics, with the check that each would need."""
    cost = _cost(battle, force, "tactic", checks.TACTIC_DC) if battle.stage == "orders" else ""
    choices = tuple(
        Choice(
            each,
            battle.catalogue.term("tactic", each),
            cost if orders.tactic_needs_check(battle, force, each) else "",
        )
        for each in orders.legal_tactics(battle, force)
    )
    return Question("tactic", phrase("Tactic"), choices, force.tactic)


def strategy(battle: Battle, force: Force) -> Question:
    """Make the question that offers an army its strategies, with the check that each would need."""
    cost = _cost(battle, force, "strategy", checks.STRATEGY_DC)
    choices = tuple(
        Choice(
            each,
            strategy_term(each, battle.options),
            cost if orders.strategy_needs_check(battle, force, each) else "",
        )
        for each in orders.legal_strategies(battle, force)
    )
    return Question("strategy", phrase("Strategy"), choices, orders.standing_strategy(battle, force))


def _uses(force: Force, held: Held) -> Text:
    left = powers.uses_left(force, held)
    return phrase("uses left: {number}", number=left) if left else ""


def _choice_tag(force: Force, held: Held, choice: str) -> SecretTag:
    """Return the tag of the army that a power's choice names, which is the holder unless it picks another."""
    picks_army = powers.power_of(held).picks in ("enemy", "ally") and choice != powers.END
    return SecretTag(choice if picks_army else force.key)


def _action(battle: Battle, force: Force) -> Question:
    choices = [
        Choice("attack", Term(phrase("Attack"))),
        Choice("hold", Term(phrase("Hold"), phrase("Makes no attack this round."))),
    ]
    for name, held in powers.ordered_powers(battle, force).items():
        if powers.power_of(held).action:
            for value, label in powers.choices(battle, force, held).items():
                words = phrase("{entry} ({value})", entry=held.entry.name, value=label) if value else held.entry.name
                order = f"{name}:{value}" if value else name
                term = Term(words, held.entry.about)
                choices.append(Choice(order, term, _uses(force, held), _choice_tag(force, held, value)))
    return Question("action", phrase("Action"), tuple(choices), "attack")


def _powers(battle: Battle, force: Force) -> Iterator[Question]:
    for name, held in powers.ordered_powers(battle, force).items():
        power = powers.power_of(held)
        legal = powers.choices(battle, force, held)
        if power.action or not legal:
            continue
        standing = powers.standing_choice(battle, force, held)
        choices = []
        if not standing:
            unchanged = phrase("keep it") if powers.END in legal else phrase("not now")
            choices.append(Choice("", Term(unchanged, held.entry.about)))
        for value, label in legal.items():
            term = Term(label or phrase("use it"), held.entry.about)
            choices.append(Choice(value or YES, term, _uses(force, held), _choice_tag(force, held, value)))
        yield Question(USE + name, held.entry.name, tuple(choices), standing or "")
