"""Joining and leaving a campaign, and what members may see. None of this is story, so the chronicle omits it."""

from collections.abc import Iterable
from itertools import count

from django.db import IntegrityError, transaction

from campaigns import fog
from campaigns.access import DISPLAY, Seat
from campaigns.accounts.users import username_from
from campaigns.history import chronicle
from campaigns.live import broadcast
from campaigns.models import Campaign, Disclosure, Link, Membership, User
from campaigns.names import natural
from rulesets.core.text import Refusal, phrase, require_one_of

MOST_MEMBERS = 100


def new_guest(name: str, language: str = "", password: str | None = None) -> User:
    stem = username_from(name) or "guest"
    for number in count(1):
        username = stem if number == 1 else f"{stem}-{number}"
        try:
            with transaction.atomic():
                if not User.objects.filter(username__natural=username).exists():
                    return User.objects.create_user(username, password=password, guest=True, language=language)
        except IntegrityError:
            continue
    raise AssertionError


def _check_name(campaign: Campaign, name: str, member: Membership | None = None) -> None:
    others = campaign.membership_set.exclude(pk=member.pk if member else 0).select_related("user")
    if any(natural(str(other)) == natural(name) for other in others):
        raise Refusal(phrase("Someone at this table has that name. If it is you, ask the GM for your link."), "name")


def join(*, invitation: Link, name: str, user: User | None, password: str = "", language: str = "") -> Membership:
    campaign = invitation.campaign
    with chronicle.writing(campaign):
        if not Link.objects.filter(token=invitation.token).exists():
            raise Refusal(phrase("This link no longer works. Ask the GM for the present one."))
        if campaign.membership_set.count() >= MOST_MEMBERS:
            raise Refusal(phrase("A campaign has room for {number} members.", number=MOST_MEMBERS))
        _check_name(campaign, name)
        user = user or new_guest(name, language, password or None)
        member, created = Membership.objects.get_or_create(
            campaign=campaign, user=user, defaults={"role": Membership.Role.PLAYER, "name": name}
        )
        if created and user.guest:
            Link.objects.create(campaign=campaign, kind=Link.Kind.PERSONAL, member=member)
    return member


def open_link(*, seat: Seat, kind: str) -> None:
    """Create the campaign's invitation or display link, unless it exists."""
    with chronicle.writing(seat.campaign):
        Link.objects.get_or_create(campaign=seat.campaign, kind=kind, member=None)


def revoke_link(*, seat: Seat, kind: str) -> None:
    with chronicle.writing(seat.campaign):
        Link.objects.filter(campaign=seat.campaign, kind=kind, member=None).delete()
        if kind == Link.Kind.DISPLAY:
            broadcast.close_streams(seat.campaign, DISPLAY)


def renew_link(*, seat: Seat, member: Membership) -> None:
    """Replace a player's link, and sign out all their devices.

    The password is cleared too, since whoever had the old link could have set it.
    """
    with chronicle.writing(seat.campaign):
        if not member.user.guest:
            raise Refusal(
                phrase(
                    "{name} signs in with an account of this site. An admin can reset its password.", name=str(member)
                )
            )
        _check_other(seat, member)
        Link.objects.filter(member=member).delete()
        Link.objects.create(campaign=seat.campaign, kind=Link.Kind.PERSONAL, member=member)
        broadcast.close_streams(seat.campaign, member.key)
        if member.user.has_usable_password():
            member.user.set_unusable_password()
            member.user.save(update_fields=["password"])


def _check_other(seat: Seat, member: Membership) -> None:
    """Refuse to act on oneself or on the founder, so that a campaign always has a GM and no co-GM can take it over."""
    if member.user == seat.user:
        raise Refusal(phrase("Another GM must do that for you."))
    if member == seat.campaign.membership_set.first():
        raise Refusal(phrase("{name} founded this campaign, and stays its GM.", name=str(member)))


def assign(*, seat: Seat, member: Membership, name: str, role: str, charges: Iterable[str]) -> None:
    """Set a member's name, their role, and the forces, commanders and sides that they play."""
    with chronicle.writing(seat.campaign):
        _check_name(seat.campaign, name, member)
        if role != member.role:
            _check_other(seat, member)
        Membership.objects.filter(pk=member.pk).update(name=name, role=role, charges=sorted(charges))


def remove(*, seat: Seat, member: Membership) -> None:
    with chronicle.writing(seat.campaign):
        _check_other(seat, member)
        broadcast.close_streams(seat.campaign, member.key)
        member.delete()


def disclose(*, seat: Seat, subject: str, to_allies: str, to_others: str, figures: Iterable[str] = ()) -> None:
    """Set how much of a force or a side is shown to its allies and to others."""
    with chronicle.writing(seat.campaign):
        shown = {"to_allies": to_allies, "to_others": to_others, "figures": list(figures)}
        Disclosure.objects.update_or_create(campaign=seat.campaign, subject=subject, defaults=shown)


def drop_exception(*, seat: Seat, subject: str) -> None:
    """Make a force or a side follow the campaign's preset for the fog of war again."""
    with chronicle.writing(seat.campaign):
        Disclosure.objects.filter(campaign=seat.campaign, subject=subject).delete()


def set_fog_preset(*, seat: Seat, preset: str) -> None:
    require_one_of(preset, fog.PRESETS, phrase("preset"))
    with chronicle.writing(seat.campaign):
        seat.campaign.fog_preset = preset
        seat.campaign.save(update_fields=["fog_preset"])


def copy_players_and_fog(campaign: Campaign, former: str, heir: str) -> None:
    """Give a force that comes out of another the same players, and the same fog unless it has its own.

    Call this under the campaign's lock.
    """
    for member in campaign.membership_set.all():
        if former in member.charges and heir not in member.charges:
            member.charges = sorted([*member.charges, heir])
            member.save(update_fields=["charges"])
    disclosures = Disclosure.objects.filter(campaign=campaign, subject=former)
    if shown := disclosures.values("to_allies", "to_others", "figures"):
        Disclosure.objects.get_or_create(campaign=campaign, subject=heir, defaults=dict(shown[0]))
