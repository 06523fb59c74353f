"""One command being played in a battle of divisions."""

from rulesets.core.events import Fact, Named
from rulesets.core.play import BasePlay, figure, public
from rulesets.divisions.state import Battle, Division


class Play(BasePlay[Battle]):
    noun = "division"
    unobserved = dict.fromkeys(("moves", "arrives", "heartened", "toll", "gm-division"), "place")

    def tell_change(self, division: Division) -> None:
        """Log that the GM has changed a division's figures."""
        figures = {name: figure(division, "morale", getattr(division, name)) for name in ("men", "morale", "fatigue")}
        self.tell("gm-division", division, **figures)


def word(table: str, key: str) -> Fact:
    """Make a public fact from a key of the glossary."""
    return public(Named(f"{table}:{key}"))
