"""Laying a siege, and the ways in which it ends."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from armies import casualties
from armies.models import Army, Siege
from armies.morale import save_or_disband
from battles.games.kingdom.aftermath import meet_fate
from battles.models import Battle
from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.history.recorder import Recorder
from campaigns.models import ChronicleEntry, Faction, Settlement
from kingdoms import change_types
from kingdoms.sieges.front import Front, is_hostile
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom.campaign.day import event_about
from rulesets.kingdom.tables import SIZES
from rulesets.kingdom.war import sieges as rules
from rulesets.kingdom.war.manpower import Toll


def chosen(offered: Sequence[Army], keys: Collection[str]) -> list[Army]:
    """Return the armies with these keys, or refuse unless there are some, all on offer and all allies."""
    armies = [army for army in offered if army.key in keys]
    if len(armies) < len(set(keys)):
        raise chronicle.Stale
    if not armies:
        raise Refusal(phrase("Tick at least one army."))
    if len({army.faction.camp for army in armies}) > 1:
        raise Refusal(phrase("Those armies are not allies. Tick the armies of one side."))
    return armies


def attackers(front: Front, settlement: Settlement) -> list[Army]:
    """List the enemy armies that could attack or besiege a settlement. Once it is besieged, only allies can join."""
    siege = front.sieges.get(settlement.pk)
    enemies = (army for army in front.free_to_come(settlement) if is_hostile(army, settlement))
    return [army for army in enemies if not siege or army.faction.camp == siege.faction.camp]


def post(
    recorder: Recorder,
    front: Front,
    armies: Sequence[Army],
    at: Settlement,
    *,
    garrison: Settlement | None = None,
    siege: Siege | None = None,
) -> None:
    """Give armies their post at a settlement, and halt them there."""
    where = {"place": place} if (place := front.place_of(at)) else {}
    recorder.update_all([(army, {"garrison": garrison, "siege": siege, "march": {}, **where}) for army in armies])


def besiege(*, seat: Seat, settlement: str, armies: Collection[str]) -> ChronicleEntry:
    """Lay siege to a settlement with these armies, or add them to its siege."""
    with chronicle.writing(seat.campaign):
        front = Front.of(seat.campaign)
        town = front.settlement(settlement)
        siege = front.sieges.get(town.pk)
        if not front.rules.sieges or (siege and siege.has_fallen):
            raise chronicle.Stale
        coming = chosen(attackers(front, town), armies)
        with chronicle.change(seat, change_types.SIEGE_JOINED if siege else change_types.BESIEGED, town) as recorder:
            if not siege:
                siege = _lay(recorder, front, town, coming)
            post(recorder, front, coming, town, siege=siege)
    return recorder.entry


def _lay(recorder: Recorder, front: Front, settlement: Settlement, armies: list[Army]) -> Siege:
    side = armies[0].faction
    invested = front.invested(settlement, side.key, armies)
    if rules.is_too_weak(invested, front.rules):
        reason = phrase("A siege of {town} needs a strength of {needed}, and those armies have {strength}.")
        needed, strength = rules.strength_needed(invested, front.rules), rules.strength_of(invested.besiegers)
        raise Refusal(reason.filled({"town": settlement.name, "needed": needed, "strength": strength}))
    post(recorder, front, front.defenders(settlement), settlement, garrison=settlement)
    recorder.save(siege := Siege(campaign=front.campaign, settlement=settlement, faction=side))
    front.tell(recorder, "siege-laid", settlement, side)
    return siege


@contextmanager
def deciding(
    seat: Seat, settlement: str, version: int, change_type: chronicle.ChangeType
) -> Iterator[tuple[Recorder, Front, Siege]]:
    """Open a change to a settlement's siege. Refuse if it has left this version, or if its armies are in a battle."""
    with chronicle.writing(seat.campaign):
        front = Front.of(seat.campaign)
        town = front.settlement(settlement)
        siege = front.sieges.get(town.pk)
        if not siege or siege.version != version:
            raise chronicle.Stale
        for army in (*front.besiegers(siege), *front.garrison(town)):
            army.require_editable()
        with chronicle.change(seat, change_type, town) as recorder:
            yield recorder, front, siege


def end(recorder: Recorder, siege: Siege) -> None:
    """End a siege, with the battles that were only prepared for it and hold nothing of the GM's."""
    recorder.update_all([(army, {"siege": None}) for army in siege.besiegers.all()])
    recorder.update_all([(siege, {"retired": True})])
    prepared = Battle.current(siege.campaign).filter(status=Battle.Status.DRAFT, setup__siege=siege.key, notes="")
    unused = prepared.exclude(missions__retired=False).exclude(heroes_fights__retired=False)
    recorder.update_all([(battle, {"retired": True}) for battle in unused])


def lift(*, seat: Seat, settlement: str, version: int) -> ChronicleEntry:
    with deciding(seat, settlement, version, change_types.SIEGE_LIFTED) as (recorder, front, siege):
        front.tell(recorder, "siege-lifted", siege.settlement, siege.faction)
        end(recorder, siege)
    return recorder.entry


def fight_on(*, seat: Seat, settlement: str, version: int) -> ChronicleEntry:
    with deciding(seat, settlement, version, change_types.OFFER_REFUSED) as (recorder, front, siege):
        if siege.stage != Siege.Stage.OFFERING:
            raise chronicle.Stale
        recorder.update_all([(siege, {"stage": Siege.Stage.HOLDING.value})])
        front.tell(recorder, "surrender-withdrawn", siege.settlement, siege.faction)
    return recorder.entry


def surrender(*, seat: Seat, settlement: str, version: int, as_prisoners: bool) -> ChronicleEntry:
    """Have a besieged town open its gates. Its garrison marches out free, or else is taken whole."""
    with deciding(seat, settlement, version, change_types.FELL) as (recorder, front, siege):
        if siege.has_fallen:
            raise chronicle.Stale
        garrison = front.garrison(siege.settlement)
        fall(recorder, front, siege.settlement, siege.faction, front.besiegers(siege), "surrendered")
        for army in garrison if as_prisoners else ():
            _take_prisoner(recorder, army, siege.faction)
    return recorder.entry


def _take_prisoner(recorder: Recorder, army: Army, captor: Faction) -> None:
    commander = army.commander if army.is_led else None
    heads = SIZES[army.size].heads
    if army.campaign.war_rules.counts_casualties:
        casualties.record(recorder, army, Toll(heads, 0, heads), captor)
    army.status = Army.Status.DEFEATED
    army.hp = 0
    save_or_disband(recorder, army)
    if commander:
        commander.refresh_from_db()
        meet_fate(commander, "captured", army, captor.key)
        recorder.save(commander)


def fall(
    recorder: Recorder,
    front: Front,
    settlement: Settlement,
    winner: Faction,
    armies: Sequence[Army],
    how: str = "town-fell",
) -> None:
    """Put a town in the hands of the winner's armies, until its fate is chosen. With no such choice, the siege ends."""
    front.tell(recorder, how, settlement, winner)
    recorder.update_all([(army, {"garrison": None, "reserve": None}) for army in front.garrison(settlement)])
    siege = front.sieges.get(settlement.pk)
    if front.rules.conquest:
        siege = siege or Siege(campaign=front.campaign, settlement=settlement)
        siege.faction = winner
        siege.stage = Siege.Stage.FALLEN
        siege.asked_on = front.campaign.today.day
        recorder.save(siege)
        post(recorder, front, armies, settlement, siege=siege)
    elif siege:
        end(recorder, siege)


def reconcile(recorder: Recorder, arrived: Collection[str] = ()) -> None:
    """Bring posts and sieges in line with where the armies now are, and with what is left of them.

    Of the armies whose keys are in `arrived`, those that have reached an ally's siege join it.
    """
    campaign = recorder.entry.campaign
    if not campaign.war_rules.has_towns_at_stake:
        return
    front = Front.of(campaign)
    _clear_left_posts(recorder, front)
    for siege in front.sieges.values():
        town = siege.settlement
        there = {each.key for each in front.in_hex(town) if each.key in arrived}
        halted = [each for each in attackers(front, town) if each.key in there]
        post(recorder, front, halted, town, siege=siege)
        is_fighting = any(army.engaged for army in (*front.besiegers(siege), *front.garrison(town)))
        if siege.faction.camp == town.faction.camp or (siege.has_fallen and not front.besiegers(siege)):
            front.tell(recorder, "siege-lifted", town, siege.faction)
            end(recorder, siege)
        elif not (siege.has_fallen or is_fighting) and rules.is_too_weak(front.investment(siege), front.rules):
            front.tell(recorder, "siege-failed", town, siege.faction)
            end(recorder, siege)


def _clear_left_posts(recorder: Recorder, front: Front) -> None:
    besieged = {siege.pk: siege for siege in front.sieges.values()}
    for army in front.loaded.armies:
        held = front.settlements.get(army.garrison_id or 0)
        if army.garrison_id and (not held or is_hostile(army, held) or front.is_elsewhere(army, held)):
            recorder.update_all([(army, {"garrison": None})])
        siege = besieged.get(army.siege_id or 0)
        is_with_it = (
            siege and army.faction.camp == siege.faction.camp and not front.is_elsewhere(army, siege.settlement)
        )
        if army.siege_id and not is_with_it:
            recorder.update_all([(army, {"siege": None})])


def scatter_levies(recorder: Recorder, settlement: Settlement) -> None:
    """Disband the levies that were mustering in a settlement that has been lost. Mercenaries go elsewhere."""
    for army in settlement.garrison.filter(retired=False, status=Army.Status.MUSTERING):
        army.garrison = None
        if not army.mercenary:
            army.status = Army.Status.DISBANDED
            recorder.record_events([event_about("levy-scattered", army.key)], {army.key: army.name})
        save_or_disband(recorder, army)
