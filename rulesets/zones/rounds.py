"""The playing of one command in a battle for three zones."""

from msgspec import UNSET

from rulesets.core.dice import Dice, Throw
from rulesets.core.events import Event, Fact, Named
from rulesets.core.interface import Objection
from rulesets.core.play import BasePlay, End, figure, public
from rulesets.core.text import Refusal, phrase, require_one_of, signed
from rulesets.core.visibility import NAME, WORKINGS, SecretTag
from rulesets.zones import deployment
from rulesets.zones.commands import Adjust, Cast, Command, Confirm, Deploy, Fight
from rulesets.zones.state import BARRACKS, HIGHEST, ZONES, Battle, Unit, Verdict, Zone

DIE = 6
ZONES_TO_WIN = 2
STAGES: dict[type, tuple[str, ...]] = {
    Deploy: ("deploy",),
    Fight: ("fight",),
    Adjust: ("fight",),
    Confirm: ("verdicts",),
    End: ("deploy", "fight"),
}


class Play(BasePlay[Battle]):
    noun = "unit"
    unobserved = {"benched": WORKINGS}


def apply(battle: Battle, command: Command, dice: Dice) -> tuple[Battle, list[Event]]:
    if battle.stage not in STAGES[type(command)]:
        raise Refusal(phrase("That cannot be done at this point of the battle."))
    play = Play(battle.fork(), dice)
    with play.interruptible():
        match command:
            case Deploy():
                _deploy(play, command)
            case Fight():
                _fight(play, command)
            case Adjust():
                _adjust(play, command)
            case Confirm():
                _confirm(play, command)
            case End():
                _call_off(play, command)
    return play.battle, play.events


def rehearse(battle: Battle, command: Command) -> Battle:
    """Return the battle with a drafted deployment in place, and check drafted spells.

    A deployment that breaks a rule is still shown, through the `Objection` that refuses it.
    """
    if isinstance(command, Fight):
        _check_casts(battle, command.casts)
    if not isinstance(command, Deploy):
        return battle
    battle = battle.fork()
    units = deployment.place(battle, command.places)
    try:
        deployment.check_places(units)
    except Refusal as refusal:
        raise Objection(refusal.reason, battle) from None
    return battle


def _seen(unit: Unit, value: int | str) -> Fact:
    """Make a fact of a unit's figure. A unit on the field is in plain sight, so whoever sees it knows its figures."""
    return figure(unit, NAME, value)


def _deploy(play: Play, command: Deploy) -> None:
    battle = play.battle
    units = deployment.place(battle, command.places)
    deployment.check_places(units)
    for unit in sorted(units, key=lambda unit: ((*ZONES, BARRACKS).index(unit.zone), unit.place)):
        if unit.place == BARRACKS:
            unit.status = "benched"
            play.tell("benched", unit)
        else:
            where = public(Named(f"place:{unit.place}"))
            play.tell("placed", unit, place=where, force=_seen(unit, unit.force), morale=_seen(unit, unit.morale))
    battle.deployed += 1
    if battle.deployed == len(battle.sides):
        battle.stage = "fight"
        for zone in ZONES:
            _tell_holder(play, zone)
        _end_if_decided(play)


def _fight(play: Play, command: Fight) -> None:
    battle = play.battle
    _check_casts(battle, command.casts)
    enemy_casters = {caster.key for caster in battle.casters if caster.side == battle.sides[0].key}
    for cast in sorted(command.casts, key=lambda cast: cast.caster not in enemy_casters):
        if battle.stage == "fight":
            _cast(play, cast)
    zones = battle.zones_to_fight[:1] if command.one_zone else battle.zones_to_fight
    for zone in zones:
        if battle.stage == "fight":
            _clash(play, zone)
            battle.zones_fought = ZONES.index(zone) + 1
    _end_round_if_fought(battle)


def _end_round_if_fought(battle: Battle) -> None:
    if battle.stage == "fight" and not battle.zones_to_fight:
        battle.round += 1
        battle.zones_fought = 0


def _check_casts(battle: Battle, casts: tuple[Cast, ...]) -> None:
    """Refuse spells that cannot be cast now. A file need not list a caster, and an unlisted one can cast anything."""
    casters = {caster.key: caster for caster in battle.casters}
    done = set()
    if casts and battle.zones_fought:
        raise Refusal(phrase("Spells are cast before a round, not between its zones."))
    for cast in casts:
        caster = casters.get(cast.caster)
        name = caster.name if caster else cast.caster
        if cast.caster in done:
            raise Refusal(phrase("{caster} can cast only one spell a round.", caster=name))
        if caster and cast.spell not in caster.spells:
            raise Refusal(phrase("{caster} does not have that spell, or has spent it.", caster=name))
        done.add(cast.caster)
        deployment.check_spell(cast.spell)
        require_one_of(cast.target, (unit.key for unit in battle.on_the_field), phrase("target"))


def _cast(play: Play, cast: Cast) -> None:
    battle = play.battle
    spell = cast.spell
    target = battle.unit(cast.target)
    caster = next((each for each in battle.casters if each.key == cast.caster), None)
    assert target
    who = Fact(Named(f"unit:{caster.key}"), SecretTag(caster.key)) if caster else public(cast.caster)
    if target.status != "fighting":
        play.tell("spell-kept", target, caster=who)
        return
    if caster:
        place = caster.spells.index(spell)
        caster.spells = caster.spells[:place] + caster.spells[place + 1 :]
    target.force = min(HIGHEST, max(0, target.force + spell.force))
    target.morale = min(HIGHEST, max(0, target.morale + spell.morale))
    play.tell(
        "spell",
        target,
        caster=who,
        spell=public(Named(f"spell:{spell.name}")),
        force_change=public(signed(spell.force)) if spell.force else None,
        morale_change=public(signed(spell.morale)) if spell.morale else None,
        force=_seen(target, target.force),
        morale=_seen(target, target.morale),
    )
    if spell.test:
        _test_morale(play, target)


def _clash(play: Play, zone: Zone) -> None:
    fronts = [play.battle.line(side, zone)[0] for side in play.battle.sides]
    rolls = play.dice.roll(Throw(unit.key, "battle", DIE) for unit in fronts)
    scored = [(roll.value + unit.force, unit, roll) for unit, roll in zip(fronts, rolls, strict=True)]
    (best, winner, roll), (worst, loser, enemy_roll) = sorted(scored, key=lambda each: -each[0])
    play.tell(
        "clash" if best > worst else "tie",
        winner,
        enemy=loser,
        zone=public(Named(f"zone:{zone}")),
        roll=Fact(roll, SecretTag(winner.key)),
        force=_seen(winner, winner.force),
        score=_seen(winner, best),
        enemy_roll=Fact(enemy_roll, SecretTag(loser.key)),
        enemy_force=_seen(loser, loser.force),
        enemy_score=_seen(loser, worst),
    )
    if best > worst:
        _test_morale(play, loser)


def _test_morale(play: Play, unit: Unit) -> None:
    [roll] = play.dice.roll([Throw(unit.key, "test", DIE)])
    facts = {"roll": Fact(roll, SecretTag(unit.key)), "before": _seen(unit, unit.morale)}
    if roll.value > unit.morale:
        play.tell("breaks", unit, **facts)
        _rout(play, unit)
    else:
        unit.morale -= 1
        play.tell("holds", unit, **facts, morale=_seen(unit, unit.morale))


def _rout(play: Play, unit: Unit) -> None:
    battle = play.battle
    unit.status = "routed"
    behind = battle.line(next(side for side in battle.sides if side.key == unit.side), unit.zone)
    if not behind:
        _tell_holder(play, unit.zone)
    elif behind[0].place != f"{unit.zone}-front":
        behind[0].place = f"{unit.zone}-front"
        play.tell("steps-up", behind[0])
    _end_if_decided(play)


def _tell_holder(play: Play, zone: str) -> None:
    if holder := play.battle.holder(zone):
        play.tell("zone-held", zone=public(Named(f"zone:{zone}")), side=public(Named(f"side:{holder.key}")))


def _end_if_decided(play: Play) -> None:
    battle = play.battle
    holders = list(map(battle.holder, ZONES))
    winner = next((side for side in battle.sides if holders.count(side) >= ZONES_TO_WIN), None)
    if winner or not any(map(battle.is_contested, ZONES)):
        _end(play, winner.key if winner else None)


def _call_off(play: Play, command: End) -> None:
    battle = play.battle
    play.tell_ruled_end(command, battle.sides)
    for side in battle.sides[battle.deployed :]:
        for unit in battle.of_side(side):
            unit.place = BARRACKS
            unit.status = "benched"
    _end(play, command.winner)


def _end(play: Play, winner: str | None) -> None:
    battle = play.battle
    for unit in battle.on_the_field:
        if winner not in (None, unit.side):
            unit.status = "fled"
            play.tell("flees", unit)
    battle.winner = winner
    battle.stage = "verdicts" if battle.armies else "over"
    play.tell_winner(winner)


def likely_verdict(battle: Battle, unit: Unit) -> Verdict:
    if unit.status == "routed":
        return "routed"
    return "victorious" if unit.side == battle.winner else "withdrawn"


def _confirm(play: Play, command: Confirm) -> None:
    for unit in play.battle.armies:
        unit.verdict = command.verdicts.get(unit.key, likely_verdict(play.battle, unit))
        play.tell("verdict", unit, verdict=Fact(Named(f"verdict:{unit.verdict}"), SecretTag(unit.key)))
    play.battle.stage = "over"


def _adjust(play: Play, command: Adjust) -> None:
    require_one_of(command.unit, (unit.key for unit in play.battle.on_the_field), phrase("unit"))
    unit = play.battle.unit(command.unit)
    assert unit
    before = unit.force, unit.morale
    if command.force is not UNSET:
        unit.force = command.force
    if command.morale is not UNSET:
        unit.morale = command.morale
    deployment.check_figures(unit.force, unit.morale)
    if before != (unit.force, unit.morale):
        play.tell("gm-figures", unit, force=_seen(unit, unit.force), morale=_seen(unit, unit.morale))
    if command.routed:
        play.tell("gm-routs", unit)
        _rout(play, unit)
        _end_round_if_fought(play.battle)
