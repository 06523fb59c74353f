"""Orders about edicts, leaders, the capital and armies."""

from msgspec.structs import replace

from rulesets.core.events import Named
from rulesets.core.modifiers import Modifier
from rulesets.core.text import Refusal, phrase, require_one_of
from rulesets.kingdom.war.levies import beyond_limit
from rulesets.kingdom_building import leaders, sheet
from rulesets.kingdom_building.orders import kinds
from rulesets.kingdom_building.orders.limits import use_limit
from rulesets.kingdom_building.play import Play
from rulesets.kingdom_building.state import Leader
from rulesets.kingdom_building.tables import EDICTS, ROLES

RULER_LEAVES, MOVES_ON = -4, 4


def issue(play: Play, order: kinds.Issue) -> None:
    require_one_of(order.edict, EDICTS, phrase("edict"))
    require_one_of(order.step, EDICTS[order.edict], order.edict)
    play.kingdom.edicts = play.kingdom.edicts | {order.edict: order.step}
    play.tell("edict-issued", what=Named(f"edict:{order.edict}"), step=Named(f"step:{order.edict}:{order.step}"))


def leave_vacant(play: Play, role: str, *, this_turn_only: bool = False) -> None:
    """Make a role count as vacant from now until the next turn ends, or only the open one."""
    kingdom = play.kingdom
    number = kingdom.turn.number
    last = max(kingdom.unsettled.get(role, 0), number if this_turn_only and kingdom.turn.phase else number + 1)
    kingdom.unsettled = kingdom.unsettled | {role: last}
    play.tell("role-unsettled" if last > number else "role-changing-hands", role=Named(f"role:{role}"))


def _leave_role(play: Play, leader: Leader, *, moves_on: bool) -> None:
    play.kingdom.put_leader(replace(leader, role=""))
    play.tell("left-role", leader=leader.name, role=Named(f"role:{leader.role}"))
    if play.is_setup:
        return
    is_ruler = leader.role == "ruler"
    if is_ruler or not moves_on:
        play.change("succession", {"unrest": 2 if is_ruler else 1})
    bonus = RULER_LEAVES if is_ruler else MOVES_ON if moves_on else 0
    if not play.check("loyalty", "succession", [Modifier("succession", bonus)]).passed:
        leave_vacant(play, leader.role, this_turn_only=True)


def appoint(play: Play, order: kinds.Appoint) -> None:
    """Give someone a role, or none. Whoever holds its last seat leaves office for them."""
    kingdom = play.kingdom
    require_one_of(order.role, ("", *ROLES), phrase("role"))
    leader = kingdom.leader(order.leader)
    if leader.role == order.role:
        return
    if leader.role:
        _leave_role(play, leader, moves_on=bool(order.role))
    if order.role:
        seated = leaders.holders(kingdom, order.role)
        if len(seated) >= ROLES[order.role].seats:
            _leave_role(play, seated[-1], moves_on=False)
        kingdom.put_leader(replace(leader, role=order.role))
        play.tell("appointed", leader=leader.name, role=Named(f"role:{order.role}"))


def move_capital(play: Play, order: kinds.MoveCapital) -> None:
    kingdom = play.kingdom
    town = kingdom.town(order.town)
    if town.key == kingdom.capital:
        raise Refusal(phrase("{town} is the capital already.", town=town.name))
    if kingdom.capital and not play.is_setup:
        passed = play.check("stability", "capital").passed
        play.change("purpose:capital", {"unrest": 1 if passed else play.amount("unrest", 6)})
    kingdom.capital = town.key
    play.tell("capital-moved", town=town.name)


def muster(play: Play, order: kinds.Muster) -> None:
    if order.is_new:
        use_limit(play, "settlements")
    kingdom = play.kingdom
    kingdom.manpower_used += order.manpower
    if order.manpower and (excess := beyond_limit(sheet.manpower(kingdom), kingdom.war)):
        play.require(False, excess)
    if play.is_rehearsal or play.unwatched:
        play.spend(order.cost, "raising")
    if order.manpower and sheet.manpower(kingdom).free < 0:
        play.change("overlevy", {"unrest": kingdom.war.overlevy_unrest})
