"""Who may know what. Everything that a ruleset gives out is tagged with the force that it reveals."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

NAME = "name"
"""The figure that stands for the force's very presence."""


class SecretTag(Struct, frozen=True, array_like=True):
    """Names a secret: one figure of one force."""

    force: str
    figure: str = NAME


PUBLIC = SecretTag("", "")
# What the GM may allow the players of one battle to see.
ODDS = SecretTag("", "odds")
ADVICE = SecretTag("", "advice")


ORDERS = "orders"
KINGDOM = "kingdom"
OWN = "own"
"""The figure of a side that stands for what all its players know, and nobody else."""
GUARDED = (ORDERS, KINGDOM)
"""The figures that knowing all about a force does not give: what it is about to do, and its kingdom's figures."""
WORKINGS = "workings"
"""The figure that stands for how a force's totals are made up. Revealing one total leaves its workings hidden."""


class Viewer(Struct, frozen=True):
    gm: bool = False
    forces: frozenset[str] = frozenset()
    """Forces about which this viewer knows everything that is not guarded."""
    revealed: frozenset[SecretTag] = frozenset()
    own: frozenset[str] = frozenset()
    """Forces to which this viewer gives orders."""

    def sees(self, tag: SecretTag | None) -> bool:
        """Say whether this viewer may see what carries this tag.

        What has no tag is for the GM's eyes only, so forgetting a tag never leaks.
        """
        if self.gm:
            return True
        if tag is None:
            return False
        return tag == PUBLIC or (tag.force in self.forces and tag.figure not in GUARDED) or tag in self.revealed

    def knows(self, force: str) -> bool:
        """Say whether this viewer knows everything about a force that is not guarded."""
        return self.gm or force in self.forces

    @property
    def knowledge(self) -> "Viewer":
        """Return this viewer without their own forces or any redundant tag, so that allies can share cached work."""
        tags = (tag for tag in self.revealed if tag.force not in self.forces or tag.figure in GUARDED)
        return Viewer(self.gm, self.forces, frozenset(tags))

    def commands(self, force: str) -> bool:
        return self.gm or force in self.own


GM = Viewer(gm=True)


def shared_by(viewers: Sequence[Viewer]) -> Viewer:
    """Return a viewer who sees only what every one of these players may see, and commands nothing."""
    if all(viewer.gm for viewer in viewers):
        return GM
    tags = {tag for viewer in viewers for tag in viewer.revealed}
    return Viewer(
        forces=frozenset.intersection(*(viewer.forces for viewer in viewers)),
        revealed=frozenset(tag for tag in tags if all(viewer.sees(tag) for viewer in viewers)),
    )


class Allegiance(Struct, frozen=True):
    """Where a force in a battle comes from."""

    side: str
    origin: str
    """The key under which the campaign knows the force, or the force that raised it."""


def in_battle(viewer: Viewer, forces: Mapping[str, Allegiance]) -> Viewer:
    """Translate a viewer of the campaign into a viewer of one battle's forces.

    A force is known as well as its origin is. Its orders are open to those who fight on the same side and know it.
    """
    if viewer.gm:
        return viewer
    own = {key for key, force in forces.items() if force.origin in viewer.own}
    known = {key for key, force in forces.items() if force.origin in viewer.forces}
    sides = {forces[key].side for key in own}
    revealed = {
        SecretTag(key, tag.figure) for tag in viewer.revealed for key in forces if forces[key].origin == tag.force
    }
    revealed |= {SecretTag(key, ORDERS) for key in known if forces[key].side in sides}
    # A modifier for a whole side shows in the workings of each of its forces.
    revealed |= {SecretTag(forces[key].side, WORKINGS) for key in known}
    return Viewer(False, frozenset(known), frozenset(revealed), frozenset(own))


def while_unresolved(viewer: Viewer) -> Viewer:
    """Narrow a viewer for a half-played step: of a force whose orders are secret, only the name is left."""
    if viewer.gm:
        return viewer
    allies = frozenset(tag.force for tag in viewer.revealed if tag.figure == ORDERS)
    names = {tag for tag in viewer.revealed if tag.figure == NAME} | set(map(SecretTag, viewer.forces))
    return Viewer(forces=allies, revealed=frozenset(names))
