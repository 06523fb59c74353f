"""Seating leaders as the GM says, with no Unrest and no check."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.history.recorder import Recorder
from campaigns.models import Faction
from commanders.models import Commander
from kingdoms import storage
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom_building.tables import ROLES


class Seating(NamedTuple):
    role: str
    name: str
    modifier: int | None
    """The better of the role's ability modifiers, or None to leave the person's as they are."""
    leadership_feat: bool | None
    player: str | None
    """The key of the member who plays them, "" for nobody, or None to leave that as it is."""
    field: str


@contextmanager
def changing(seat: Seat, kingdom: str, version: int) -> Iterator[tuple[Recorder, Faction]]:
    """Record changes to a kingdom's people as one edit of the kingdom."""
    with chronicle.writing(seat.campaign):
        record = storage.locked_kingdom(seat, kingdom)
        chronicle.expect_version(record, version)
        with chronicle.change(seat, chronicle.EDITED, record) as recorder, chronicle.joining(recorder):
            yield recorder, record.faction
            # During a setup, this keeps the scores at their typed values.
            with storage.editing(seat, kingdom):
                pass


def set_modifier(commander: Commander, ability: str, modifier: int) -> None:
    if ability == "cha":
        commander.charisma = modifier
    else:
        commander.abilities = {
            name: value for name, value in (commander.abilities | {ability: modifier}).items() if value
        }


def _set_best(commander: Commander, role: str, modifier: int) -> None:
    """Make this the better of the role's modifiers. Charisma, which also counts in battle, is changed last."""
    known = commander.abilities | {"cha": commander.charisma}
    abilities = sorted(ROLES[role].abilities, key=lambda each: (-known.get(each, 0), each == "cha"))
    for ability in abilities:
        if ability == abilities[0] or known.get(ability, 0) > modifier:
            set_modifier(commander, ability, modifier)


def give_to_player(seat: Seat, commander: Commander, player: str) -> None:
    """Have this member, and no other, play a commander."""
    for member in seat.campaign.membership_set.all():
        charges = sorted(
            {*member.charges, commander.key} if member.key == player else set(member.charges) - {commander.key}
        )
        if charges != member.charges:
            member.charges = charges
            member.save(update_fields=["charges"])


def _person(faction: Faction, seating: Seating) -> Commander:
    found = Commander.current(faction.campaign).filter(name__natural=seating.name).first()
    if found and found.faction_id != faction.pk:
        raise Refusal(phrase("{name} serves {side}.", name=found.name, side=found.faction.name), seating.field)
    if found and found.status == Commander.Status.KILLED:
        raise Refusal(phrase("{leader} was killed.", leader=found.name), seating.field)
    return found or Commander(campaign=faction.campaign, faction=faction, name=seating.name)


def seat_council(*, seat: Seat, kingdom: str, version: int, seatings: Sequence[Seating]) -> None:
    """Give the roles to these people, who are created if they are new, and take them from everyone else."""
    with changing(seat, kingdom, version) as (recorder, faction):
        people = [(_person(faction, each), each) for each in seatings]
        staying = [person.pk for person, seating in people if person.role == seating.role]
        seated = faction.commander_set.filter(retired=False).exclude(role="").exclude(status=Commander.Status.KILLED)
        for former in seated.exclude(pk__in=staying):
            former.role = ""
            recorder.save(former)
        for person, seating in people:
            person.role = seating.role
            if seating.modifier is not None:
                _set_best(person, seating.role, seating.modifier)
            if seating.leadership_feat is not None:
                person.leadership_feat = seating.leadership_feat
            if seating.player is not None:
                give_to_player(seat, person, seating.player)
                person.player_character |= bool(seating.player)
            try:
                recorder.save(person)
            except Refusal as refusal:
                raise Refusal(refusal.reason, seating.field) from None
