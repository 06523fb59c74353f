"""The changes that any record can undergo."""

from django.db import transaction

from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.models import Campaign, ChronicleEntry, Membership, User, Versioned
from campaigns.models.campaign import MASS_COMBAT


@transaction.atomic
def create_campaign(*, user: User, campaign: Campaign) -> Seat:
    """Create the campaign with this user as its GM. A form that is sent twice creates it once."""
    # There is no campaign to lock yet, so two requests wait for each other on their user.
    User.objects.select_for_update().get(pk=user.pk)
    if existing := Campaign.objects.filter(key=campaign.key).first():
        return Seat(existing, user)
    campaign.version = 1
    campaign.rulesets = campaign.rulesets or [MASS_COMBAT]
    campaign.save()
    Membership.objects.create(campaign=campaign, user=user, role=Membership.Role.GM)
    return Seat(campaign, user)


def require_current_and_editable(record: Versioned, version: int) -> None:
    if record.pk:
        chronicle.expect_version(record, version)
        type(record)._default_manager.get(pk=record.pk).require_editable()


def save(*, seat: Seat, record: Versioned, version: int = 0) -> None:
    with chronicle.change(seat, chronicle.EDITED if record.pk else chronicle.CREATED, record) as recorder:
        require_current_and_editable(record, version)
        recorder.save(record)


def retire(*, seat: Seat, record: Versioned, version: int) -> ChronicleEntry:
    with chronicle.change(seat, chronicle.RETIRED, record) as recorder:
        require_current_and_editable(record, version)
        chronicle.check_unused(record)
        record.retire()
        recorder.save(record)
        chronicle.check_campaign(seat.campaign)
    return recorder.entry


@transaction.atomic
def restore_campaign(*, campaign: Campaign, user: User) -> None:
    campaign.retired = False
    save(seat=Seat(campaign, user), record=campaign, version=campaign.version)
