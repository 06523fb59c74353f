"""Who must decide what, and the command that the answers make."""

from collections.abc import Mapping
from typing import cast

from rulesets.core.dice import Die
from rulesets.core.interface import GM_ONLY, Answers, Choice, Decision, Pending, Question
from rulesets.core.modifiers import Term
from rulesets.core.text import Refusal, Text, phrase
from rulesets.core.visibility import SecretTag
from rulesets.zones.commands import Cast, Command, Confirm, Deploy, Fight
from rulesets.zones.glossary import PLACE_NAMES, VERDICTS, spell_term
from rulesets.zones.rounds import DIE, likely_verdict
from rulesets.zones.state import ZONES, Battle, Caster, Unit, Verdict

PACE = Question(
    "pace",
    phrase("Pace"),
    (Choice("round", Term(phrase("the whole round"))), Choice("zone", Term(phrase("one zone")))),
    "round",
)


def turn(battle: Battle) -> tuple[str, Text]:
    if battle.stage == "deploy":
        title = phrase("Second deployment") if battle.deployed else phrase("First deployment")
        return f"deploy-{battle.deployed + 1}", title
    if battle.stage == "fight":
        return f"round-{battle.round}", phrase("Round {number}", number=battle.round)
    if battle.stage == "verdicts":
        return "verdicts", phrase("Outcomes")
    return "aftermath", phrase("Aftermath")


def pending(battle: Battle) -> Pending | None:
    if battle.stage == "over":
        return None
    if battle.stage == "deploy":
        places = tuple(Choice(place, Term(name)) for place, name in PLACE_NAMES.items())
        units = battle.of_side(battle.sides[battle.deployed])
        decisions = [Decision(unit.key, (Question("place", phrase("Place"), places, unit.place),)) for unit in units]
        return Pending(*turn(battle), (*decisions, Decision(GM_ONLY, ())))
    if battle.stage == "verdicts":
        return Pending(*turn(battle), (Decision(GM_ONLY, tuple(_verdict(battle, unit) for unit in battle.armies)),))
    fronts = [battle.line(side, zone)[0] for zone in battle.zones_to_fight for side in battle.sides]
    decisions = [Decision(unit.key, (), (Die(unit.key, "battle", sides=DIE),)) for unit in fronts]
    decisions += [_spells(battle, caster) for caster in battle.casters if caster.spells and not battle.zones_fought]
    return Pending(*turn(battle), (*decisions, Decision(GM_ONLY, (PACE,))))


def _verdict(battle: Battle, unit: Unit) -> Question:
    legal = (each for each in VERDICTS if each != "victorious" or unit.side == battle.winner)
    return Question(
        unit.key, unit.name, tuple(Choice(each, Term(VERDICTS[each])) for each in legal), likely_verdict(battle, unit)
    )


def _spells(battle: Battle, caster: Caster) -> Decision:
    terms = {str(caster.spells.index(spell)): spell_term(spell) for spell in caster.spells}
    spells = (
        Choice(number, Term(phrase("{entry} ({value})", entry=term.name, value=term.about)))
        for number, term in terms.items()
    )
    targets = (
        Choice(
            unit.key,
            Term(phrase("{entry} ({value})", entry=unit.name, value=(side.name, PLACE_NAMES[unit.place]))),
            reveals=SecretTag(unit.key),
        )
        for side in sorted(battle.sides, key=lambda side: side.key == caster.side)
        for zone in ZONES
        for unit in battle.line(side, zone)
    )
    questions = (
        Question("spell", phrase("Spell"), (Choice("", Term(phrase("not now"))), *spells), ""),
        Question("target", phrase("Target"), (Choice("", Term("—")), *targets), ""),
    )
    return Decision(caster.key, questions)


def _cast(caster: Caster, answer: Mapping[str, str]) -> Cast:
    if not answer.get("target"):
        raise Refusal(phrase("Choose a target for the spell of {caster}.", caster=caster.name))
    return Cast(caster.key, answer["target"], caster.spells[int(answer["spell"])])


def command(battle: Battle, answers: Answers) -> Command:
    if battle.stage == "deploy":
        return Deploy({key: answer["place"] for key, answer in answers.items() if "place" in answer})
    if battle.stage == "verdicts":
        return Confirm(cast("dict[str, Verdict]", dict(answers.get(GM_ONLY, {}))))
    casts = tuple(_cast(each, answers[each.key]) for each in battle.casters if answers.get(each.key, {}).get("spell"))
    return Fight(casts, one_zone=answers.get(GM_ONLY, {}).get("pace") == "zone")
