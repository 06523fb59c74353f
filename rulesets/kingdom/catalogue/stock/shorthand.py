"""Helpers that let a stock entry read like its row in a rulebook."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rulesets.core.text import Bilingual
from rulesets.kingdom.catalogue.entries import Behavior, Counter, Effect, Entry, Figure, Hook, Kind

NERVE = "roll:fear|roll:rout"


def _effect(figure: Figure, amount: int, *when: str, **details: Any) -> Effect:
    return Effect(figure, amount, when, **details)


def does(behavior: Behavior, *when: str) -> Hook:
    return Hook(behavior, when)


def _entry(
    kind: Kind, slug: str, name: Bilingual, about: Bilingual, *rules: Effect | Counter | Hook, **details: Any
) -> Entry:
    return Entry(
        kind,
        slug,
        name,
        about,
        effects=tuple(rule for rule in rules if isinstance(rule, Effect)),
        counters=tuple(rule for rule in rules if isinstance(rule, Counter)),
        hooks=tuple(rule for rule in rules if isinstance(rule, Hook)),
        **details,
    )


def entries_of(kind: Kind) -> Callable[..., Entry]:
    """Return a function that makes entries of one kind, from their effects, counters and hooks in any order."""
    return partial(_entry, kind)


om = partial(_effect, "om")
dv = partial(_effect, "dv")
damage = partial(_effect, "damage")
morale = partial(_effect, "morale")
healing = partial(_effect, "healing")
share = partial(_effect, "share")
poison = partial(_effect, "poison")
