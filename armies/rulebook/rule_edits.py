"""An edit of a unit type or a catalogue entry, and what it does to the armies that depend on it."""

from collections import defaultdict
from copy import copy
from typing import NamedTuple

from django.db import transaction

from armies.change_types import REVISED
from armies.models import Army, UnitType
from campaigns.access import Seat
from campaigns.history import chronicle, records
from campaigns.history.recorder import Recorder
from campaigns.models import Campaign, User
from catalogue.models import CatalogueEntry, catalogue_of
from rulesets.core.text import Refusal
from rulesets.kingdom.army import sheet, validation
from rulesets.kingdom.army.army import SHEET_FIGURES
from rulesets.kingdom.catalogue.catalogue import Catalogue

Rule = UnitType | CatalogueEntry
Figures = dict[str, int | str]


class Impact(NamedTuple):
    army: Army
    """The army as it will be after the edit, wounds included."""
    before: Figures
    after: Figures

    @property
    def differences(self) -> list[tuple[str, int | str, int | str]]:
        return [(figure, was, self.after[figure]) for figure, was in self.before.items() if was != self.after[figure]]


def _figures(army: Army, catalogue: Catalogue) -> Figures:
    troops = army.in_rules
    totals: Figures = {figure: sheet.total(troops, catalogue, figure).value for figure in SHEET_FIGURES}
    morale = sheet.morale_total(troops, catalogue, army.campaign.house_rules).value
    return totals | {"acr": sheet.acr(troops), "hp_max": sheet.hp_max(troops), "morale": morale}


def _holds(army: Army, row: CatalogueEntry, catalogue: Catalogue) -> bool:
    troops = army.as_raised
    held = {each.entry.key for each in sheet.equipment(troops, catalogue) + sheet.boons(troops, catalogue)}
    return row.entry.key in held or (row.kind == "tactic" and row.slug in sheet.known_tactics(troops, catalogue))


def impacts(rule: Rule) -> list[Impact]:
    """List what saving this edited rule would do to each army. Raise a Refusal if one would break the rules."""
    if not rule.pk:
        return []
    armies = (
        Army.objects.filter(retired=False)
        .select_related("campaign", "unit_type", "commander")
        .order_by("campaign_id", "name__natural")
    )
    if isinstance(rule, UnitType):
        armies = armies.filter(unit_type=rule)
    elif rule.campaign:
        armies = armies.filter(campaign=rule.campaign)
    catalogues = {campaign: catalogue_of(campaign) for campaign in {army.campaign for army in armies}}
    found = []
    for army in armies:
        catalogue = revised = catalogues[army.campaign]
        after = copy(army)
        if isinstance(rule, UnitType):
            after.unit_type = rule
        elif army.is_standing and _holds(army, rule, catalogue) and not _is_shadowed(rule, army.campaign):
            revised = catalogue.merged([rule.entry])
        else:
            continue
        try:
            validation.check_army(after.in_rules, revised)
        except Refusal as refusal:
            raise refusal.within(f"{army} ({army.campaign})") from None
        after.hp = sheet.same_wounds(army.hp, army.hp_max, after.hp_max)
        found.append(Impact(after, _figures(army, catalogue), _figures(after, revised)))
    return found


def _is_shadowed(row: CatalogueEntry, campaign: Campaign) -> bool:
    """Say whether the campaign has a homebrew entry that overrides this entry of the site's."""
    return not row.campaign and CatalogueEntry.current(campaign).filter(kind=row.kind, slug=row.slug).exists()


def _record(recorder: Recorder, found: list[Impact]) -> None:
    # An engaged army follows too: its battle is a copy, and the aftermath carries wounds back as a percentage.
    for impact in found:
        recorder.save(impact.army)
        recorder.mention(impact.army)
        for figure, before, after in impact.differences:
            recorder.note(impact.army, figure, before, after)


def save_homebrew(*, seat: Seat, record: Rule, version: int = 0) -> None:
    with chronicle.change(seat, chronicle.EDITED if record.pk else chronicle.CREATED, record) as recorder:
        records.require_current_and_editable(record, version)
        found = impacts(record)
        recorder.save(record)
        _record(recorder, found)


@transaction.atomic
def save_for_site(*, user: User, rule: Rule, version: int = 0) -> None:
    """Save an admin's edit of a site-wide rule, and record it in each campaign whose armies it changes."""
    # Every campaign is locked, in one order: any of them could start to use the rule meanwhile.
    list(Campaign.objects.select_for_update().order_by("pk"))
    records.require_current_and_editable(rule, version)
    rule.validate(rule.as_stored())  # type: ignore[arg-type]
    by_campaign: dict[Campaign, list[Impact]] = defaultdict(list)
    for impact in impacts(rule):
        by_campaign[impact.army.campaign].append(impact)
    former = type(rule).objects.filter(pk=rule.pk).first()
    rule.version += 1
    rule.save()
    for campaign, found in by_campaign.items():
        with chronicle.change(Seat(campaign, user), REVISED, rule, always=True) as recorder:
            recorder.compare(former, rule)
            _record(recorder, found)
