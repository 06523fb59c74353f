"""A long list, searched by name and shown a page at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.names import unaccented

A_PAGE = 30
Item = TypeVar("Item")


class NamedRecord(NamedTuple):
    key: str
    name: str
    side: str = ""


def matching(items: Iterable[Item], search: str, name: Callable[[Item], str]) -> list[Item]:
    """Return the items whose name holds every word of the search.

    This is done in Python, since the two databases disagree about case and accents.
    """
    words = unaccented(search).split()
    return [each for each in items if all(word in unaccented(name(each)) for word in words)] if words else list(items)


def page_of(request: HttpRequest, items: Sequence[Any] | QuerySet[Any], size: int = A_PAGE) -> "Page[Any]":
    return Paginator(items, size).get_page(request.GET.get("page"))


def searched(
    request: HttpRequest, items: Iterable[Item], size: int = A_PAGE, words: Callable[[Item], str] = str
) -> "Page[Item]":
    """Return the requested page of the items that match the request's search."""
    return page_of(request, matching(items, request.GET.get("q", ""), words), size)


def searched_records(request: HttpRequest, records: QuerySet[Any], *beside_name: str) -> "Page[Any]":
    """Return the requested page of the records that match the search. Only that page's records are loaded whole."""
    if search := request.GET.get("q"):
        rows = records.values_list("key", "name", *beside_name)
        found = matching(rows, search, lambda row: " ".join(filter(None, row[1:])))
        records = records.filter(key__in=[row[0] for row in found])
    return page_of(request, records)


def names_of(records: QuerySet[Any]) -> list[NamedRecord]:
    return list(map(NamedRecord._make, records.values_list("key", "name", "faction__name")))


class Shortlist:
    """Shortens a form's choices to the chosen records, and one page of the records that match the search."""

    def __init__(self, search: str) -> None:
        self.search = search
        self.is_needed = False
        self.listed = 0
        self.total = 0

    def of(self, every: Sequence[NamedRecord], is_chosen: Callable[[str], bool]) -> list[tuple[str, str]]:
        """Return the shortened list as a field's choices. Each side gets its share of the page."""
        self.is_needed |= len(every) > A_PAGE or bool(self.search)
        found = matching(every, self.search, lambda each: f"{each.name} {each.side}")
        ranks: dict[str, Iterator[int]] = defaultdict(count)
        shown = set(sorted(found, key=lambda each: next(ranks[each.side]))[:A_PAGE])
        choices = [(each.key, each.name) for each in every if each in shown or is_chosen(each.key)]
        self.listed += len(choices)
        self.total += len(every)
        return choices
