"""The end of a round, and of the battle."""

from rulesets.kingdom.battle.state import Battle, Force, Moment
from rulesets.kingdom.battle.steps.missions import arrive
from rulesets.kingdom.battle.steps.play import Play


def is_decided(battle: Battle) -> bool:
    """Say whether at most one side is still fighting."""
    return len({force.side for force in battle.fighting}) <= 1


def end_round(play: Play) -> None:
    for force in play.battle.forces:
        end_round_for(play, force)
    begin_next_round(play.battle)
    for force in play.battle.forces:
        if 0 < force.arrives_in <= play.battle.round:
            arrive(play, force)
    end_if_decided(play)


def end_round_for(play: Play, force: Force) -> None:
    """End whatever was true of an army for this round only."""
    battle = play.battle
    if battle.phase == "melee" and force.doom and force.doomed_in <= battle.round:
        end_last_stand(play, force)
    force.moment = Moment()
    if force.using:
        force.using = {key: choice for key, choice in force.using.items() if _outlasts_round(battle, key)}


def begin_next_round(battle: Battle) -> None:
    battle.rulings = tuple(ruling for ruling in battle.rulings if ruling.lasts == "battle")
    if battle.phase == "ranged":
        battle.ranged_rounds += 1
    else:
        battle.melee_rounds += 1
    battle.stage = "orders"
    battle.phase = "melee"


def _outlasts_round(battle: Battle, key: str) -> bool:
    power = battle.catalogue.by_key[key].power
    return power is not None and power.lasts == "battle"


def end_last_stand(play: Play, force: Force) -> None:
    if force.doom:
        force.status = force.doom
        force.doom = None
        play.tell(force.status, force)


def end_if_decided(play: Play) -> None:
    battle = play.battle
    if is_decided(battle):
        # A last stand wins no battle.
        end_battle(play, next((force.side for force in battle.fighting if not force.doom), None))


def end_battle(play: Play, winner: str | None) -> None:
    battle = play.battle
    for force in battle.forces:
        end_last_stand(play, force)
    battle.stage = "over"
    battle.winner = winner
    play.tell_winner(winner)
