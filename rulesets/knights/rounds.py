"""The playing of one command, and the order of a round's steps."""

from collections.abc import Callable, Mapping

from msgspec import UNSET
from msgspec.structs import asdict, replace

from rulesets.core.dice import Dice
from rulesets.core.events import Event
from rulesets.core.modifiers import Modifier
from rulesets.core.play import End, figure, public
from rulesets.core.scripts import within
from rulesets.core.text import Refusal, phrase, require_between, require_one_of
from rulesets.knights import bands, choices, deeds, ending, round_rolls, setup, wounds
from rulesets.knights.commands import Act, Adjust, Command, Order, SetRounds
from rulesets.knights.rolls import Play, word
from rulesets.knights.state import ENEMY, OWN, Battle, Knight


def apply(battle: Battle, command: Command, dice: Dice) -> tuple[Battle, list[Event]]:
    if battle.stage == "over":
        raise Refusal(phrase("The battle is over."))
    play = Play(battle.fork(), dice)
    with play.interruptible():
        match command:
            case Act():
                _act(play, command)
            case Adjust():
                _adjust(play, command)
            case SetRounds(rounds):
                setup.check_rounds(battle, rounds)
                play.battle.rounds = rounds
                play.tell("gm-rounds", rounds=public(rounds))
            case End():
                _call_off(play, command)
    return play.battle, play.events


def _call_off(play: Play, command: End) -> None:
    battle = play.battle
    play.tell_ruled_end(command, battle.sides)
    _close_round(play)
    if command.winner is None:
        battle.verdict = "undecided"
    else:
        battle.verdict = "victory" if command.winner == battle.sides[0].key else "defeat"
    if battle.stage != "outcome":
        battle.rolled = {}
    battle.stage = "outcome"


def rehearse(battle: Battle, command: Command) -> Battle:
    """Refuse orders that are not open just now, and return the battle with the foes that the GM has chosen."""
    if not isinstance(command, Act):
        return battle
    for key, order in command.orders.items():
        require_one_of(key, (knight.key for knight in battle.knights), phrase("knight"))
        knight = battle.knight(key)
        with within(knight.name):
            if order.deed:
                require_one_of(order.deed, choices.deeds(battle, knight), phrase("deed that is open just now"))
            if order.passion:
                require_one_of(order.passion, choices.passions(battle, knight), phrase("passion to call on"))
            require_one_of(order.inspires, choices.INSPIRABLE, phrase("skill to inspire"))
    if command.foe:
        require_one_of(command.foe, battle.catalogue.foes, phrase("foe"))
    return replace(battle, opposition=replace(battle.opposition, ranks=command.foe or battle.opposition.ranks))


def _act(play: Play, command: Act) -> None:
    battle = play.battle
    open_to = {knight.key: choices.deeds(battle, knight) for knight in battle.knights}
    battle.opposition = rehearse(battle, command).opposition
    orders = {knight.key: command.orders.get(knight.key, Order()) for knight in battle.knights}
    play.together(
        deeds.call_on_passion(play, battle.knight(key), order) for key, order in orders.items() if order.passion
    )
    chosen = {
        key: orders[key].deed or legal[0]
        for key, legal in open_to.items()
        if legal and battle.knight(key).status != "mad"
    }
    if battle.stage == "outcome" and not (battle.verdict or battle.is_skirmish):
        battle.verdict = command.verdict
    STEPS[battle.stage](play, chosen)


def _tactics(play: Play, _chosen: Mapping[str, str]) -> None:
    forces = (OWN,) if play.battle.is_skirmish else (OWN, ENEMY)
    play.together(round_rolls.tactics(play, force) for force in forces)
    _next_round(play)


def _charge(play: Play, chosen: Mapping[str, str]) -> None:
    battle = play.battle
    orders = dict[tuple[str, int], Modifier]()
    chargers = (OWN, ENEMY) if play.rank_and_file().has_lance else (OWN,)
    play.together(
        round_rolls.lead_charge(play, force, each, orders)
        for each in round_rolls.charging(battle)
        for force in chargers
    )
    riders = [
        (battle.knight(key), battle.band_of(battle.knight(key)).battalion)
        for key, deed in chosen.items()
        if deed == "charge"
    ]
    play.together(
        [
            *(deeds.carry_out(play, battle.knight(key), deed) for key, deed in chosen.items() if deed != "charge"),
            *(
                deeds.charge(play, knight, orders[OWN, each], orders.get((ENEMY, each), Modifier("charge", 0)))
                for knight, each in riders
            ),
        ]
    )
    _after_fighting(play)


def _event(play: Play, _chosen: Mapping[str, str]) -> None:
    battle = play.battle
    chasing = [band for band in battle.bands_in_the_field if band.freedom == "chase"]
    play.together(round_rolls.event(play, band) for band in battle.bands_in_the_field if band not in chasing)
    round_rolls.break_battalions(battle)
    battle.stage = "battle" if round_rolls.rolling_battle(battle) else "choice"


def _battle(play: Play, _chosen: Mapping[str, str]) -> None:
    play.together(round_rolls.battle_roll(play, band) for band in round_rolls.rolling_battle(play.battle))
    play.battle.stage = "choice"


def _choice(play: Play, chosen: Mapping[str, str]) -> None:
    play.together(deeds.carry_out(play, play.battle.knight(key), deed) for key, deed in chosen.items())
    _after_fighting(play)


def _after_fighting(play: Play) -> None:
    battle = play.battle
    for knight in battle.knights:
        if not knight.can_fight:
            knight.foes = []
    if not battle.is_skirmish and any(knight.foes for knight in battle.knights):
        battle.stage = "duel"
    elif round_rolls.risking_followers(battle):
        battle.stage = "fate"
    else:
        _next_round(play)


def _fate(play: Play, _chosen: Mapping[str, str]) -> None:
    play.together(bands.followers_fate(play, band) for band in round_rolls.risking_followers(play.battle))
    _next_round(play)


def _outcome(play: Play, chosen: Mapping[str, str]) -> None:
    battle = play.battle
    play.together(deeds.carry_out(play, battle.knight(key), deed) for key, deed in chosen.items() if deed != "rest")
    if battle.verdict:
        play.tell("ruled-outcome", verdict=word(f"factor:{battle.verdict}"))
    elif not battle.is_skirmish:
        play.together([ending.outcome(play)])
    play.together([ending.army_losses(play)])
    ending.close(play)


def _close_round(play: Play) -> None:
    battle = play.battle
    for knight in battle.knights:
        if knight.result:
            knight.results.append(knight.result)
        knight.result = ""
        knight.prize = ""
        if knight.status == "fighting":
            _pick_himself_up(play, knight)
    for band in battle.bands:
        routed = battle.own_order[band.battalion] == "routed"
        stayed = band.cut_off == "retreated" or (band.retreats and battle.in_the_field(band))
        if routed:
            band.cut_off = "routed"
        else:
            band.cut_off = "retreated" if stayed else "steady"
        band.freedom = "chase" if battle.enemy_order[band.battalion] == "routed" else "failure"
        band.event = ""
        band.retreats = False
        band.helped = False


def _pick_himself_up(play: Play, knight: Knight) -> None:
    if knight.daunted:
        knight.at_rear = True
    elif knight.fallen and not play.battle.is_skirmish:
        knight.fallen = False
        if knight.sheet.horse:
            bands.go_alone(play, knight)


def _next_round(play: Play) -> None:
    battle = play.battle
    _close_round(play)
    pursuing = any(band.freedom == "chase" for band in battle.bands_in_the_field)
    going_on = [
        knight
        for knight in battle.present
        if knight.can_fight and battle.enemy_order[battle.band_of(knight).battalion] != "routed"
    ]
    battle.rolled = {}
    if not pursuing and (battle.round >= battle.rounds or not going_on):
        battle.stage = "outcome"
        return
    battle.round += 1
    for band in battle.bands:
        band.fielded = bool(battle.in_the_field(band))
        if band.fielded:
            bands.gather(play, band)
    if battle.is_skirmish:
        battle.stage = "choice"
    elif battle.round == 1:
        battle.stage = "charge"
    else:
        rolls_event = any(band.freedom != "chase" for band in battle.bands_in_the_field)
        battle.stage = "event" if rolls_event else "choice"


STEPS: dict[str, Callable[[Play, Mapping[str, str]], None]] = {
    "tactics": _tactics,
    "charge": _charge,
    "event": _event,
    "battle": _battle,
    "choice": _choice,
    "duel": _choice,
    "fate": _fate,
    "outcome": _outcome,
}


def _adjust(play: Play, command: Adjust) -> None:
    require_one_of(command.knight, (knight.key for knight in play.battle.knights), phrase("knight"))
    knight = play.battle.knight(command.knight)
    changes = {
        name: value
        for name, value in asdict(command).items()
        if name != "knight" and value not in (UNSET, getattr(knight, name, None))
    }
    lacked_hp = knight.status in ("unconscious", "dying") and knight.hp < knight.sheet.swoons_under
    for name, value in changes.items():
        setattr(knight, name, value)
    require_between(knight.hp, -999, knight.sheet.hp_max, phrase("hp"), "hp")
    if knight.mounted and not knight.sheet.horse:
        raise Refusal(phrase("A knight whose sheet has no horse cannot be mounted."), "mounted")
    if changes.get("status") == "fighting":
        knight.daunted = False
    # Unlike First Aid, an override that gives hp back also wakes the knight who fell for lack of them.
    if lacked_hp and "status" not in changes and knight.hp >= knight.sheet.swoons_under:
        knight.status = "fighting"
    consequences = Play(play.battle, play.dice)
    if knight.status in ("fighting", "unconscious", "dying"):
        wounds.update_status(consequences, knight, knight)
    if changes:
        play.tell(
            "gm-knight",
            knight,
            left=figure(knight, "hp", f"{knight.hp}/{knight.sheet.hp_max}"),
            status=word(f"status:{knight.status}"),
        )
    play.events += consequences.events
