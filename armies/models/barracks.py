"""Every kind of fighter that the barracks keep."""

from armies.models.fighters import Caster, Character, Fighter, Unit
from armies.models.knights import Knight
from campaigns.fog import Subject
from campaigns.models import Campaign

FIGHTERS: dict[str, type[Fighter]] = {model.kind: model for model in (Unit, Caster, Character, Knight)}


def fighters_in_the_fog(campaign: Campaign) -> list[Subject]:
    """In one query, since every page of a player's needs it."""
    first, *others = (
        model.current(campaign).order_by().values_list("key", "faction__key", "engaged", "has_fought")
        for model in FIGHTERS.values()
    )
    return [
        Subject(key, side, None, engaged or fought) for key, side, engaged, fought in first.union(*others, all=True)
    ]
