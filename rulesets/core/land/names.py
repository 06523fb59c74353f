"""Names for towns, which can be said in English and in French."""

from collections.abc import Iterable, Iterator
from itertools import count

from rulesets.core.land.noise import Noise

STARTS = (
    *("Al", "Ar", "Bel", "Bran", "Cal", "Cor", "Dal", "Dor", "El", "Fal", "Fen", "Gal", "Gor", "Hal", "Is", "Kel"),
    *("Lan", "Lor", "Mar", "Mor", "Nor", "Or", "Per", "Ros", "Sal", "Sar", "Tal", "Tor", "Ul", "Val", "Ver", "Vor"),
)
LINKS = ("", "", "", "", "a", "e", "i", "o")
ENDS = (
    *("bec", "bria", "court", "dale", "den", "dor", "fort", "gard", "mar", "mere"),
    *("mont", "na", "nor", "ta", "ton", "val", "vic", "vin", "via", "zan"),
)


def town_names(noise: Noise, taken: Iterable[str]) -> Iterator[str]:
    """Yield names that differ from each other, and from those that are taken."""
    used = {name.casefold() for name in taken}
    for number in count():
        start, link, end = (noise.choice(parts, "name", number, parts[-1]) for parts in (STARTS, LINKS, ENDS))
        name = start + link + end
        if name.casefold() not in used and start.casefold() != end:
            used.add(name.casefold())
            yield name
