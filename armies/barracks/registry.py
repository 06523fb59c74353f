"""The kinds of fighter that rulesets have registered. The barracks, players and fog of war follow this list."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.db import connection
from django.db.models import Value

from armies.barracks.forms import FighterForm
from armies.models import Fighter
from campaigns.fog import FogSubject
from campaigns.models import Campaign
from rulesets.core.text import Text


@dataclass(frozen=True)
class FighterKind:
    model: type[Fighter]
    form: type[FighterForm[Any]]
    title: Text
    """The kind's name, in the plural."""
    about: Text = ""
    """The kind's description in the barracks. A kind with none is not listed there: its ruleset has a page for it."""
    about_players: Text = ""
    """The help text beside the checkboxes that give such a fighter to a player."""
    revealable: tuple[str, ...] = ()
    """The figures, from `fog.FIGURES`, that the GM can add to a glimpse of such a fighter."""

    @property
    def name(self) -> str:
        return self.model.kind

    @property
    def add_label(self) -> str:
        return str(self.form.new_title)


FIGHTER_KINDS: dict[str, FighterKind] = {}
"""The registered kinds, by their model's `kind`."""


def register(kind: FighterKind) -> None:
    FIGHTER_KINDS[kind.name] = kind


def kinds_in(campaign: Campaign) -> dict[str, FighterKind]:
    """Return the kinds of fighter of the games that the campaign has turned on."""
    return {name: kind for name, kind in FIGHTER_KINDS.items() if kind.model.ruleset in campaign.rulesets}


def barracks_kinds(campaign: Campaign) -> dict[str, FighterKind]:
    """Return the kinds that the campaign's barracks lists."""
    return {name: kind for name, kind in kinds_in(campaign).items() if kind.about}


def fighter_models() -> list[type[Fighter]]:
    return [kind.model for kind in FIGHTER_KINDS.values()]


@lru_cache(maxsize=64)
def _fog_query(campaign: int, *models: type[Fighter]) -> tuple[str, tuple[Any, ...]]:
    """Return the SQL that lists a campaign's fighters. Building it takes thirty times as long as running it."""
    first, *others = (
        model._default_manager.filter(campaign=campaign, retired=False)
        .order_by()
        .values_list("key", "faction__key", "engaged", "has_fought", Value(model.takes_orders), model.commands)
        for model in models
    )
    return first.union(*others, all=True).query.sql_with_params()


def fighter_fog_subjects(campaign: Campaign) -> list[FogSubject]:
    """List the fighters of every kind for the fog of war, in one query, since each page of a player's needs them."""
    with connection.cursor() as cursor:
        rows = cursor.execute(*_fog_query(campaign.pk, *fighter_models())).fetchall()
    superiors = defaultdict(list)
    for key, *_others, commanded in rows:
        superiors[commanded].append(key)
    return [
        FogSubject(key, side, None, bool(engaged or fought), superiors[key] + superiors[side] if takes_orders else ())
        for key, side, engaged, fought, takes_orders, _commanded in rows
    ]
