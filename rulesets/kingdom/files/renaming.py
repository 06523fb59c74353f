"""Conversion between the names that a battle file gives armies and sides, and the keys that a campaign gives them."""

from collections.abc import Mapping
from dataclasses import dataclass

from msgspec import UNSET
from msgspec.structs import replace

from rulesets.core.dice import Roll
from rulesets.core.play import End
from rulesets.core.sides import Side
from rulesets.kingdom.battle.commands import (
    AddModifier,
    Adjust,
    Command,
    Deploy,
    Fight,
    Heroics,
    Order,
    Reinforce,
    SettleMission,
    Stake,
)
from rulesets.kingdom.battle.state import Battle, Force


@dataclass(frozen=True)
class Renaming:
    armies: Mapping[str, str]
    sides: Mapping[str, Side]

    def start(self, battle: Battle) -> Battle:
        """Rename the armies and sides of a battle before its first step, when nothing else names an army yet."""
        sides = tuple(dict.fromkeys(self.sides[side.key] for side in battle.sides))
        return replace(battle, sides=sides, forces=list(map(self.force, battle.forces)))

    def force(self, force: Force) -> Force:
        target = force.target and self.armies[force.target]
        return replace(force, key=self.armies[force.key], side=self.sides[force.side].key, target=target)

    def roll(self, roll: Roll) -> Roll:
        return replace(roll, die=replace(roll.die, force=self.armies[roll.die.force]))

    def command(self, command: Command) -> Command:
        match command:
            case Deploy(orders) | Fight(orders):
                given = {self.armies[key]: self._order(order) for key, order in orders.items() if order != Order()}
                return replace(command, orders=given)
            case Adjust():
                strikers = command.struck_by
                overcoming = command.overcome_by
                if strikers is not UNSET and strikers is not None:
                    command = replace(command, struck_by=tuple(self.armies[key] for key in strikers))
                if overcoming is not UNSET:
                    command = replace(command, overcome_by={self.armies[key]: does for key, does in overcoming.items()})
                return replace(command, army=self.armies[command.army])
            case AddModifier(ruling):
                side = self.sides[ruling.side].key if ruling.side in self.sides else ""
                return AddModifier(replace(ruling, army=ruling.army and self.armies[ruling.army], side=side))
            case Reinforce(force, side):
                return replace(command, force=self.force(force), side=self.sides[side.key])
            case Heroics(armies):
                return replace(command, armies=tuple(self.armies[key] for key in armies), result="unknown")
            case SettleMission(stakes=stakes):
                side = self.sides[command.side].key if command.side in self.sides else ""
                return replace(command, stakes=tuple(map(self._stake, stakes)), side=side)
            case End(winner):
                return replace(command, winner=None if winner is None else self.sides[winner].key)
        return command

    def _stake(self, stake: Stake) -> Stake:
        side = self.sides[stake.side].key if stake.side in self.sides else ""
        return replace(stake, army=stake.army and self.armies[stake.army], side=side)

    def _order(self, order: Order) -> Order:
        return replace(
            order,
            target=order.target and self.armies[order.target],
            action=order.action and self._power(order.action),
            use=tuple(map(self._power, order.use)),
        )

    def _power(self, order: str) -> str:
        name, _colon, choice = order.partition(":")
        return f"{name}:{self.armies[choice]}" if choice in self.armies else order
