"""The bestiary's rows for a search, each with the army that the typed count makes."""

from collections.abc import Iterable
from typing import NamedTuple

from django.http import QueryDict

from armies.bestiary import index, search
from armies.bestiary.search import Wanted
from campaigns.i18n import translate
from rulesets.core.modifiers import Term
from rulesets.core.text import Text
from rulesets.kingdom.army import ratings, sheet
from rulesets.kingdom.bestiary.soldiers import Soldiers, mounted, sizes_for
from rulesets.kingdom.catalogue.catalogue import Catalogue
from rulesets.kingdom.tables import CREATURE_TYPES, SIZES, Size


class SizeOffer(NamedTuple):
    size: Size
    acr: str
    """Blank if so few make no army."""
    query: str


class BestiaryRow(NamedTuple):
    key: str
    soldiers: Soldiers
    type: Text
    abilities: list[Term]
    offers: list[SizeOffer]


def wanted_in(query: QueryDict) -> Wanted:
    """Read the search. A count that is typed in its own box wins over one among the words."""
    wanted = next(iter(search.groups_in(query.get("q", ""))), Wanted(""))
    heads = query.get("heads", "")
    return wanted._replace(heads=int(heads)) if heads.isascii() and heads.isdigit() and len(heads) < 10 else wanted


def keys_for(wanted: Wanted) -> list[str]:
    return [match.key for match in search.find(wanted.words)] if wanted.words else list(index.creatures())


def rows_of(keys: Iterable[str], wanted: Wanted, catalogue: Catalogue, side: str) -> list[BestiaryRow]:
    mount = search.sure_match(search.find_creatures(wanted.mount))
    sizes = sizes_for(wanted.heads) if wanted.heads else ["medium"]
    return [_row(key, sizes, mount, catalogue, side) for key in keys]


def _row(key: str, sizes: list[str], mount: str | None, catalogue: Catalogue, side: str) -> BestiaryRow:
    soldiers = index.soldiers_of(key)
    assert soldiers

    def offer(size: str) -> SizeOffer:
        army = soldiers.as_army(translate(soldiers.name), size)
        rung = sheet.acr_total(mounted(army, index.creatures()[mount]) if mount else army).value
        query = QueryDict(mutable=True)
        query.update({name: value for name, value in {"size": size, "mount": mount, "side": side}.items() if value})
        return SizeOffer(SIZES[size], ratings.rating(rung) if rung >= ratings.LOWEST_RUNG else "", query.urlencode())

    return BestiaryRow(
        key,
        soldiers,
        CREATURE_TYPES[soldiers.army.creature_type],
        [catalogue.term("ability", each) for each in soldiers.army.abilities],
        [offer(size) for size in sizes],
    )
