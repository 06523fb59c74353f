"""The playing of one command in a skirmish."""

from collections.abc import Collection

from msgspec import UNSET

from rulesets.core import hexes
from rulesets.core.dice import Dice, Throw
from rulesets.core.events import Event, Fact, Named
from rulesets.core.interface import Objection
from rulesets.core.play import End, figure, public
from rulesets.core.text import Refusal, phrase, require_one_of, signed
from rulesets.core.visibility import NAME, WORKINGS, SecretTag
from rulesets.skirmish import marching, setup, sight
from rulesets.skirmish.blows import Play, strike
from rulesets.skirmish.commands import (
    Adjust,
    Attack,
    Begin,
    Block,
    Command,
    EndTurn,
    Move,
    Opportunity,
    Reorient,
    Stalemate,
)
from rulesets.skirmish.state import Battle, Character, March

LONGEST_FIGHT = 100
"""The number of rounds after which standing orders end in a stalemate."""
STAGES: dict[type, tuple[str, ...]] = {
    Begin: ("placing",),
    Opportunity: ("opportunity",),
    **dict.fromkeys((Adjust, Block), ("placing", "turn")),
    End: ("placing", "turn", "opportunity"),
}


def apply(battle: Battle, command: Command, dice: Dice) -> tuple[Battle, list[Event]]:
    if battle.stage not in STAGES.get(type(command), ("turn",)):
        raise Refusal(phrase("That cannot be done at this point of the battle."))
    play = Play(battle.fork(), dice)
    with play.interruptible():
        _carry_out(play, command)
        _check_who_stands(play)
    return play.battle, play.events


def _carry_out(play: Play, command: Command) -> None:
    battle = play.battle
    match command:
        case Begin():
            _begin(play, command)
        case Move():
            way = way_of(battle, command)
            _march(play, March(way.route[1:], way.facing))
        case Opportunity():
            _answer_offer(play, command)
        case Reorient(facing):
            marching.check_reorient(battle, facing)
            battle.active.facing = facing
            battle.movement -= battle.options.reorient_cost
            play.tell("turns", battle.active, facing=_facing(battle.active))
        case Attack():
            strike(play, aim_attack(battle, command))
            battle.attacks -= 1
        case EndTurn():
            _next_turn(play)
        case Adjust():
            _adjust(play, command)
        case Block():
            _block(play, command.hexes)
        case Stalemate():
            play.tell("stalemate", rounds=public(battle.round - 1))
            _end(play, None)
        case End(winner):
            play.tell_ruled_end(command, battle.sides)
            _end(play, winner)


def way_of(battle: Battle, command: Move) -> marching.Way:
    """Find the route of a move, among the characters that whoever ordered it could see."""
    for key in command.unseen:
        require_one_of(key, (each.key for each in battle.characters if each is not battle.active), phrase("character"))
    return marching.way(battle.without(command.unseen), battle.grid.find(command.to), command.facing)


def aim_attack(battle: Battle, command: Attack) -> sight.Exchange:
    """Set up the active character's attack, or refuse it."""
    if not battle.attacks:
        raise Refusal(phrase("{character} has no attack left in this turn.", character=battle.active.name))
    require_one_of(command.target, (each.key for each in battle.characters), phrase("target"))
    return sight.aim(battle, battle.active, battle.by_key(command.target), command.weapon)


def place_characters(battle: Battle, command: Begin, unseen: Collection[str] = ()) -> Battle:
    """Put the characters in their first places, changing the battle, and return it.

    Places that clash are still shown, through the `Objection` that refuses them.
    """
    for key, stance in command.places.items():
        require_one_of(key, (each.key for each in battle.characters), phrase("character"))
        character = battle.by_key(key)
        if stance.facing is not None:
            character.facing = stance.facing
    try:
        for key, stance in command.places.items():
            if stance.at is not None:
                battle.by_key(key).at = battle.grid.find(stance.at)
        setup.check_places(battle.without(unseen))
    except Refusal as refusal:
        raise Objection(refusal.reason, battle) from None
    return battle


def _facing(character: Character) -> Fact:
    return Fact(Named(f"facing:{character.facing}"), SecretTag(character.key))


def _begin(play: Play, command: Begin) -> None:
    battle = place_characters(play.battle, command)
    rolls = play.dice.roll(Throw(each.key, "initiative", battle.options.initiative_die) for each in battle.characters)
    for character, roll in zip(battle.characters, rolls, strict=True):
        character.initiative = roll.value + character.sheet.initiative
    ranked = sorted(
        zip(battle.characters, rolls, strict=True), key=lambda each: (-each[0].initiative, -each[0].sheet.initiative)
    )
    for character, roll in ranked:
        bonus = figure(character, WORKINGS, signed(character.sheet.initiative))
        play.tell("initiative", character, total=figure(character, NAME, character.initiative), roll=roll, bonus=bonus)
    battle.order = tuple(character.key for character, _roll in ranked)
    battle.stage = "turn"
    _start_turn(battle)


def _start_turn(battle: Battle) -> None:
    battle.movement = battle.active.sheet.movement
    battle.attacks = battle.options.attacks


def _next_turn(play: Play) -> None:
    battle = play.battle
    if battle.active.hp and (battle.movement, battle.attacks) == (battle.active.sheet.movement, battle.options.attacks):
        play.tell("waits", battle.active)
    for _character in battle.order:
        battle.turn = (battle.turn + 1) % len(battle.order)
        if not battle.turn:
            battle.round += 1
            for character in battle.characters:
                character.opportunities_taken = character.attacks_rolled = 0
        if battle.active.hp:
            break
    _start_turn(battle)


def _march(play: Play, march: March) -> None:
    """Step on until an enemy is offered an attack, or someone unseen is in the way.

    The mover keeps its facing until it arrives.
    """
    battle = play.battle
    mover = play.battle.active
    threatened = marching.threats(battle, mover)
    start = mover.at
    ahead = march.ahead
    offered = None
    met = None
    while ahead and not (met := battle.occupant(ahead[0])):
        if offered := next((each for each in threatened.get(mover.at, ()) if each.key not in march.offered), None):
            break
        mover.at = ahead[0]
        ahead = ahead[1:]
        battle.movement -= battle.options.move_cost
    if not offered:
        mover.facing = hexes.facing_toward(mover.at, met.at) if met else march.facing
    if mover.at != start:
        cost = (len(march.ahead) - len(ahead)) * battle.options.move_cost
        places = {"start": figure(mover, NAME, start.label), "end": figure(mover, NAME, mover.at.label)}
        play.tell("moves", mover, **places, cost=figure(mover, NAME, cost), facing=_facing(mover))
    if met:
        # The step is spent, or feeling for hidden characters would be free.
        battle.movement -= battle.options.move_cost
        play.tell("runs-into", mover, other=met, hex=figure(mover, NAME, met.at.label))
    battle.march = March(ahead, march.facing, (*march.offered, offered.key)) if offered else None
    battle.stage = "opportunity" if offered else "turn"


def _answer_offer(play: Play, command: Opportunity) -> None:
    battle = play.battle
    mover = play.battle.active
    assert battle.march
    enemy = battle.by_key(battle.march.offered[-1])
    play.tell("seizes" if command.strike else "lets-pass", enemy, enemy=mover, hex=figure(mover, NAME, mover.at.label))
    if command.strike:
        enemy.opportunities_taken += 1
        strike(play, sight.opportunity(battle, enemy, mover))
    if mover.hp:
        _march(play, battle.march)
    else:
        battle.stage = "turn"
        battle.march = None


def _check_who_stands(play: Play) -> None:
    """End the battle if at most one side stands, or else end the turn if the active character is down."""
    battle = play.battle
    if battle.stage == "over":
        return
    if len(sides := {each.side for each in battle.standing}) <= 1:
        _end(play, next(iter(sides), None))
    elif battle.stage == "turn" and not battle.active.hp:
        _next_turn(play)


def _end(play: Play, winner: str | None) -> None:
    play.battle.stage = "over"
    play.battle.winner = winner
    play.battle.march = None
    play.tell_winner(winner)


def _adjust(play: Play, command: Adjust) -> None:
    battle = play.battle
    require_one_of(command.character, (each.key for each in battle.characters), phrase("character"))
    character = battle.by_key(command.character)
    hp = character.hp
    stance = (character.at, character.facing)
    if command.hp is not UNSET:
        character.hp = command.hp
    if command.at is not UNSET:
        character.at = battle.grid.find(command.at, "at")
    if command.facing is not UNSET:
        character.facing = command.facing
    setup.check_hp(character.sheet, character.hp)
    setup.check_facing(character.facing)
    setup.check_places(battle)
    if character.hp != hp:
        play.tell("gm-hp", character, before=figure(character, "hp", hp), after=figure(character, "hp", character.hp))
    if (character.at, character.facing) != stance:
        play.tell("gm-places", character, hex=figure(character, NAME, character.at.label), facing=_facing(character))


def _block(play: Play, labels: tuple[str, ...]) -> None:
    battle = play.battle
    blocked = frozenset(battle.grid.find(label, "hexes") for label in labels)
    if blocked != battle.blocked:
        if battle.stage == "placing":
            setup.step_aside(battle, blocked)
        setup.require_nobody_on(battle, blocked)
        battle.blocked = blocked
        play.tell("gm-blocks")
