"""Unrest and Infamy that a war brings to a side, whether it is typed or built."""

from campaigns.history.recorder import Recorder
from campaigns.models import Faction
from campaigns.models.faction import HIGHEST_SCORE
from kingdoms import storage
from kingdoms.models import Kingdom
from rulesets.core.events import Event, Fact
from rulesets.core.modifiers import Modifier, Total
from rulesets.core.visibility import OWN, PUBLIC, SecretTag
from rulesets.kingdom_building.play import Play


def stir(recorder: Recorder, side: Faction, *, unrest: int = 0, infamy: int = 0) -> None:
    """Add Unrest and Infamy to a side, and say so. Only a kingdom has Unrest."""
    campaign = recorder.entry.campaign
    changes = {"unrest": unrest if side.is_kingdom else 0, "infamy": infamy}
    if not any(changes.values()):
        return
    if side.is_built:
        [record] = Kingdom.of(campaign, key=side.key)
        play = Play(record.for_orders(), unwatched=True)
        play.change("war", changes)
        storage.save(recorder, record, play)
    else:
        side = campaign.faction_set.get(pk=side.pk)
        for name, amount in changes.items():
            setattr(side, name, min(HIGHEST_SCORE, getattr(side, name) + amount))
        recorder.save(side)
    parts = tuple(Modifier(name, amount, PUBLIC) for name, amount in changes.items() if amount)
    facts = {"side": Fact(side.name, PUBLIC), "changes": Fact(Total(parts), PUBLIC)}
    recorder.record_events([Event("stirred", SecretTag(side.key, OWN), facts)], {})
