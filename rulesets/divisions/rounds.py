"""The playing of one command: the deployment, a round's moves, or its fighting."""

from msgspec import UNSET
from msgspec.structs import asdict

from rulesets.core.dice import Dice, Roll
from rulesets.core.events import Event, Fact
from rulesets.core.play import End, figure, public
from rulesets.core.text import Refusal, phrase, require_one_of
from rulesets.core.visibility import PUBLIC, SecretTag
from rulesets.divisions import ending, moves, pools, setup
from rulesets.divisions.commands import Adjust, Command, Fight, Move, Pursue, SetDay
from rulesets.divisions.play import Play, word
from rulesets.divisions.state import ARRIVING, COMING, FRONT, RESERVE, ROUTED, Battle, Division

ABLE_TO_RELIEVE = ("fresh", "slightly-tired")


def apply(battle: Battle, command: Command, dice: Dice) -> tuple[Battle, list[Event]]:
    if battle.stage == "over":
        raise Refusal(phrase("The battle is over."))
    play = Play(moves.rehearse(battle, command).fork(), dice)
    with play.interruptible():
        match command:
            case Move():
                _move(play, command)
            case Fight() if battle.stage == "clash":
                _fight(play)
            case Pursue(pursue) if battle.stage == "pursuit":
                ending.finish(play, pursued=pursue)
            case Adjust():
                _adjust(play, command)
            case SetDay(rain, rounds):
                setup.check_rounds(rounds)
                play.battle.rain = rain
                play.battle.rounds = rounds
                play.tell("gm-rain" if rain else "gm-dry", rounds=public(rounds))
            case End(winner):
                play.tell_ruled_end(command, battle.sides)
                ending.decide(play, winner)
            case _:
                raise Refusal(phrase("That cannot be done at this point of the battle."))
    return play.battle, play.events


def _move(play: Play, command: Move) -> None:
    battle = play.battle
    movers = [each for each in battle.divisions if each.heading not in ("", each.place) and not command.retreat]
    for division in battle.divisions:
        if division in movers:
            division.place = division.heading
        division.heading = ""
    for side, army in battle.armies.items():
        army.ideas = dict(command.ideas.get(side, {}))
        for general in army.generals:
            general.sector = general.heading
            general.heading = ""
    if battle.stage == "deploy":
        _tell_places(play, [each for each in battle.divisions if each.place != COMING])
        _next_round(play)
    elif command.retreat:
        ending.retreat(play, command.retreat)
    else:
        _tell_places(play, movers)
        _relieve(play, movers)
        battle.stage = "clash"


def _tell_places(play: Play, divisions: list[Division]) -> None:
    for division in divisions:
        play.tell("holds" if division.place.endswith(FRONT) else "moves", division, place=word("place", division.place))


def _relieve(play: Play, movers: list[Division]) -> None:
    """Raise the morale of the divisions at a front that fresh troops have just joined."""
    battle = play.battle
    numbers = play.battle.catalogue
    for fresh in movers:
        if fresh.place.endswith(FRONT) and not fresh.has_fought and fresh.level(numbers) in ABLE_TO_RELIEVE:
            for division in battle.line(fresh.side, fresh.sector, FRONT):
                if division in movers:
                    continue
                before = division.morale
                division.hearten(numbers.whole("morale.relief.points"), numbers)
                if division.morale > before:
                    play.tell("heartened", division, by=fresh, morale=figure(division, "morale", division.morale))


def _fight(play: Play) -> None:
    battle = play.battle
    totals = {(side, sector): pools.pool(battle, side, sector) for side in battle.armies for sector in battle.contested}
    rolls = iter(play.dice.roll(pools.throws(battle)))
    for sector in battle.contested:
        pair = (next(rolls), next(rolls))
        for roll in pair:
            side = roll.die.force
            dice = Fact(totals[side, sector], SecretTag(side, "workings"))
            play.tell(
                "rolls", side=word("side", side), sector=word("sector", sector), roll=Fact(roll, PUBLIC), pool=dice
            )
        _clash(play, sector, *sorted(pair, key=lambda roll: -roll.value))
    battle.fought = battle.round
    if not ending.check_for_defeat(play):
        if battle.round >= battle.rounds:
            play.tell("nightfall")
            ending.decide(play, None)
        else:
            _next_round(play)


def _losers_morale_loss(battle: Battle, margin: int) -> int:
    """Return the morale that each loser at the front loses, for this margin."""
    numbers = battle.catalogue
    loss = numbers.whole(f"margin.{numbers.row_from('margin', 'from', margin) or 'narrow'}.morale")
    eased = max(numbers.whole("rain.least-loss.amount"), loss - numbers.whole("rain.loss.amount"))
    return min(loss, eased) if battle.rain else loss


def _clash(play: Play, sector: str, higher: Roll, lower: Roll) -> None:
    battle = play.battle
    numbers = play.battle.catalogue
    margin = higher.value - lower.value
    price = numbers.whole("morale.winner.points")
    losses = {higher.die.force: price, lower.die.force: _losers_morale_loss(battle, margin) if margin else price}
    play.tell(
        "carries" if margin else "tie",
        side=word("side", higher.die.force),
        sector=word("sector", sector),
        margin=public(margin),
        loss=public(losses[lower.die.force]),
        price=public(price),
    )
    for side, loss in losses.items():
        for division in battle.line(side, sector, FRONT):
            was_shaken = division.is_shaken(numbers)
            lost = min(loss, division.morale)
            division.morale -= lost
            division.morale_lost += lost
            division.has_fought = True
            division.tire(numbers("rain.front.amount" if battle.rain else "fatigue.front.points"), numbers)
            left = {name: figure(division, "morale", getattr(division, name)) for name in ("morale", "fatigue")}
            if division.spirit(numbers) <= 0:
                division.place = ROUTED
                play.tell("routs", division, **left)
            else:
                play.tell("shaken" if division.is_shaken(numbers) and not was_shaken else "worn", division, **left)


def _next_round(play: Play) -> None:
    battle = play.battle
    battle.round += 1
    battle.stage = "moves"
    _bring_in_arrivals(play)


def _bring_in_arrivals(play: Play) -> None:
    for division in play.battle.divisions:
        if division.place == COMING and division.arrives <= play.battle.round and play.battle.stage == "moves":
            division.place = ARRIVING
            play.tell("arrives", division)


def _adjust(play: Play, command: Adjust) -> None:
    battle = play.battle
    require_one_of(command.division, (each.key for each in battle.divisions), phrase("division"))
    division = battle.division(command.division)
    changes = {
        name: value
        for name, value in asdict(command).items()
        if name != "division" and value not in (UNSET, getattr(division, name, None))
    }
    if "arrives" in changes and (division.place != COMING or not command.arrives):
        raise Refusal(
            phrase("Only a division that is still on its way can be given a round to arrive, from 1."), "arrives"
        )
    if not changes:
        return
    for name, value in changes.items():
        setattr(division, name, value)
    setup.check_division(division)
    play.tell_change(division)
    _bring_in_arrivals(play)
    if battle.stage == "moves":
        if division.place.endswith((FRONT, RESERVE)) and division.spirit(battle.catalogue) <= 0:
            division.place = ROUTED
            play.tell("routs", division)
        ending.check_for_defeat(play)
