"""Who may know what. Everything that a ruleset gives out is marked with the force that it reveals."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

NAME = "name"
"""The figure that stands for the force's very presence."""


class Mark(Struct, frozen=True, array_like=True):
    force: str
    figure: str = NAME


PUBLIC = Mark("", "")
ODDS, ADVICE = Mark("", "odds"), Mark("", "advice")
"""What the GM may allow the players of one battle."""


ORDERS, KINGDOM = "orders", "kingdom"
GUARDED = (ORDERS, KINGDOM)
"""Knowing all about a force does not give what it is about to do, nor the figures of its kingdom."""
WORKINGS = "workings"
"""How a force's totals are made up. Revealing one total leaves them hidden."""


class Reader(Struct, frozen=True):
    gm: bool = False
    forces: frozenset[str] = frozenset()
    """Forces about which this reader knows everything that is not guarded."""
    revealed: frozenset[Mark] = frozenset()
    own: frozenset[str] = frozenset()
    """Forces to which this reader gives orders."""

    def sees(self, mark: Mark | None) -> bool:
        """What has no mark is for the GM's eyes only, so forgetting one never leaks."""
        if self.gm:
            return True
        if mark is None:
            return False
        return mark == PUBLIC or (mark.force in self.forces and mark.figure not in GUARDED) or mark in self.revealed

    def knows(self, force: str) -> bool:
        return self.gm or force in self.forces

    @property
    def knowledge(self) -> "Reader":
        """Without what is theirs alone, so that allies' screens can share their work."""
        marks = (mark for mark in self.revealed if mark.force not in self.forces or mark.figure in GUARDED)
        return Reader(self.gm, self.forces, frozenset(marks))

    def commands(self, force: str) -> bool:
        return self.gm or force in self.own


GM = Reader(gm=True)


def shared_by(readers: Sequence[Reader]) -> Reader:
    """What every one of these players may see. It commands nothing."""
    marks = {mark for reader in readers for mark in reader.revealed}
    return Reader(
        forces=frozenset.intersection(*(reader.forces for reader in readers)),
        revealed=frozenset(mark for mark in marks if all(reader.sees(mark) for reader in readers)),
    )


class Allegiance(Struct, frozen=True):
    """Where a force in a battle comes from."""

    side: str
    origin: str
    """The key under which the campaign knows it, or the force that raised it."""


def in_battle(reader: Reader, forces: Mapping[str, Allegiance]) -> Reader:
    """A force is known as its origin is. Orders are open to those who fight on the same side and know the force."""
    if reader.gm:
        return reader
    own = {key for key, force in forces.items() if force.origin in reader.own}
    known = {key for key, force in forces.items() if force.origin in reader.forces}
    sides = {forces[key].side for key in own}
    revealed = {
        Mark(key, mark.figure) for mark in reader.revealed for key in forces if forces[key].origin == mark.force
    }
    revealed |= {Mark(key, ORDERS) for key in known if forces[key].side in sides}
    # A modifier for a whole side shows in the workings of each of its forces.
    revealed |= {Mark(forces[key].side, WORKINGS) for key in known}
    return Reader(False, frozenset(known), frozenset(revealed), frozenset(own))


def while_unresolved(reader: Reader) -> Reader:
    """For a step that is half played: of a force whose orders are secret, only the name is left."""
    if reader.gm:
        return reader
    allies = frozenset(mark.force for mark in reader.revealed if mark.figure == ORDERS)
    names = {mark for mark in reader.revealed if mark.figure == NAME} | set(map(Mark, reader.forces))
    return Reader(forces=allies, revealed=frozenset(names))
