"""A long list, searched by name and shown a page at a time."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar
from unicodedata import combining, normalize

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

A_PAGE = 30
Item = TypeVar("Item")


class Named(NamedTuple):
    key: str
    name: str

    def __str__(self) -> str:
        return self.name


def unaccented(text: str) -> str:
    """In lower case too, for searching and sorting."""
    if text.isascii():
        return text.lower()
    return "".join(each for each in normalize("NFD", text.casefold()) if not combining(each))


def matching(items: Iterable[Item], search: str, name: Callable[[Item], str]) -> list[Item]:
    """In Python, since the two databases disagree about case and accents."""
    words = unaccented(search).split()
    return [each for each in items if all(word in unaccented(name(each)) for word in words)] if words else list(items)


def page_of(request: HttpRequest, items: Sequence[Any] | QuerySet[Any], size: int = A_PAGE) -> "Page[Any]":
    return Paginator(items, size).get_page(request.GET.get("page"))


def searched(request: HttpRequest, items: Iterable[Item], size: int = A_PAGE) -> "Page[Item]":
    return page_of(request, matching(items, request.GET.get("q", ""), str), size)


def names_of(records: QuerySet[Any]) -> list[Named]:
    return list(map(Named._make, records.values_list("key", "name")))


def searched_records(request: HttpRequest, records: QuerySet[Any]) -> "Page[Any]":
    """Only the page's own records are loaded whole."""
    if search := request.GET.get("q"):
        records = records.filter(key__in=[each.key for each in matching(names_of(records), search, str)])
    return page_of(request, records)


class Shortlist:
    """For a form that has too many to offer: those that are ticked, and a page of those that match the search."""

    def __init__(self, search: str) -> None:
        self.search, self.is_needed = search, False

    def of(self, every: Sequence[Named], is_ticked: Callable[[str], bool]) -> list[Named]:
        if len(every) <= A_PAGE and not self.search:
            return list(every)
        self.is_needed, found = True, set(matching(every, self.search, str)[:A_PAGE])
        return [each for each in every if each in found or is_ticked(each.key)]
