"""Every kind of fighter that the barracks keep."""

from collections import defaultdict

from django.db.models import Value

from armies.models.divisions import Division, General
from armies.models.fighters import Caster, Character, Fighter, Unit
from armies.models.knights import Knight
from campaigns.fog import FogSubject
from campaigns.models import Campaign

FIGHTERS: dict[str, type[Fighter]] = {
    model.kind: model for model in (Unit, Caster, Character, Knight, Division, General)
}


def fighters_in_the_fog(campaign: Campaign) -> list[FogSubject]:
    """In one query, since every page of a player's needs it."""
    first, *others = (
        model.current(campaign)
        .order_by()
        .values_list("key", "faction__key", "engaged", "has_fought", Value(kind), model.commands)
        for kind, model in FIGHTERS.items()
    )
    rows, generals = list(first.union(*others, all=True)), defaultdict(list)
    for key, *_others, commanded in rows:
        generals[commanded].append(key)
    return [
        FogSubject(key, side, None, engaged or fought, generals[key] + generals[side] if kind == Division.kind else ())
        for key, side, engaged, fought, kind, _commanded in rows
    ]
