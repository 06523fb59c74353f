"""Who may know what. Everything that a ruleset gives out is marked with the force that it reveals."""

from msgspec import Struct

NAME = "name"
"""The figure that stands for the force's very presence."""


class Mark(Struct, frozen=True, array_like=True):
    force: str
    figure: str = NAME


PUBLIC = Mark("", "")


class Reader(Struct, frozen=True):
    gm: bool = False
    forces: frozenset[str] = frozenset()
    """Forces about which this reader knows everything."""
    revealed: frozenset[Mark] = frozenset()

    def sees(self, mark: Mark | None) -> bool:
        """What has no mark is for the GM's eyes only, so forgetting one never leaks."""
        if self.gm:
            return True
        return mark is not None and (mark == PUBLIC or mark.force in self.forces or mark in self.revealed)


GM = Reader(gm=True)
