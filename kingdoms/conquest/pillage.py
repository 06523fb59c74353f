"""An army's pillage of one improvement in an enemy's land."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from armies.models import Army
from campaigns.access import Seat
from campaigns.history import chronicle, records
from campaigns.i18n import translate
from campaigns.models import ChronicleEntry, Faction
from kingdoms import storage
from kingdoms.change_types import PILLAGED
from kingdoms.sieges.front import Front
from rulesets.core.events import Event, Fact, Value
from rulesets.core.text import Text, phrase
from rulesets.core.visibility import OWN, PUBLIC, SecretTag
from rulesets.kingdom.tables import SIZES
from rulesets.kingdom.war.conquest import pillage_loot
from rulesets.kingdom_building import land, losses
from rulesets.kingdom_building.play import Play


@dataclass(frozen=True)
class Target:
    victim: Faction
    place: str
    slug: str = ""
    """The improvement, in a built kingdom. A typed side's is described by the GM."""
    what: Text = ""
    cost: int = 0

    @property
    def key(self) -> str:
        return f"{self.victim.key}:{self.slug}:{self.place if self.slug else ''}"


def targets(front: Front, army: Army) -> Iterator[Target]:
    """Yield the improvements within an army's reach, then each typed enemy, whose land the app does not know."""
    enemies = [side for side in front.loaded.factions.values() if side.camp != army.faction.camp]
    for side in (each for each in enemies if each.is_built):
        kingdom = side.kingdom.in_rules
        for place in land.claimed(kingdom).values():
            for slug in place.improvements if not (kingdom.map and army.place) or army.place == place.name else ():
                entry = kingdom.catalogue.improvements[slug]
                bare = replace(place, improvements=())
                yield Target(side, place.name, slug, entry.name, land.cost_of(kingdom, bare, entry))
    yield from (Target(side, army.place or side.name) for side in enemies if not side.is_built)


def objections(front: Front, army: Army) -> list[Text]:
    """List what the rules have against a pillage by this army. With no map, the GM vouches for its week."""
    rules = front.rules
    found: list[Text] = []
    if SIZES[army.size].heads < rules.pillage_soldiers:
        found.append(phrase("It takes {number} soldiers to pillage.", number=rules.pillage_soldiers))
    if army.siege_id or {army.garrison_id, army.reserve_id} & front.sieges.keys():
        found.append(phrase("It is tied down by a siege."))
    if army.place and army.days_camped < rules.pillage_days:
        reason = phrase("It must stand unopposed in the hex for {needed} days. So far: {days}.")
        found.append(reason.filled({"needed": rules.pillage_days, "days": army.days_camped}))
    return found


def pillage(*, seat: Seat, army: Army, version: int, target: Target) -> ChronicleEntry:
    with chronicle.change(seat, PILLAGED, target.place, always=True) as recorder:
        records.require_current_and_editable(army, version)
        if target.slug:
            record = storage.locked_kingdom(seat, target.victim.key)
            play = Play(record.for_orders(), unwatched=True)
            losses.destroy_improvement(play, target.place, target.slug)
            storage.save(recorder, record, play)
        loot = pillage_loot(target.cost, seat.campaign.war_rules)
        recorder.pay(army.faction, -loot, "pillage", target.place)
        army.days_camped = 0
        # Even with nothing changed, a new version makes a second press stale.
        recorder.compare(army.as_stored(), army)
        army.bump_version()
        recorder.mention(army.faction)
        told: dict[str, Value | None] = {
            "side": army.faction.name,
            "place": target.place,
            "bp": loot,
            "what": translate(target.what) or None,
        }
        facts = {name: Fact(value, PUBLIC) for name, value in told.items() if value is not None}
        facts["seen"] = Fact(army.faction.key, SecretTag(army.faction.key, OWN))
        recorder.record_events([Event("pillaged", SecretTag(target.victim.key, OWN), facts)], {})
    return recorder.entry
