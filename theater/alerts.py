"""What needs the GM's attention, each thing with its cures, and the one thing to do next."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from armies.models import Army
from armies.payroll.day import LoadedDay
from battles.models import Battle
from campaigns.access import Seat
from campaigns.i18n import translate
from campaigns.models import Campaign, Faction, Versioned
from commanders.models import Commander
from kingdoms.models import Kingdom
from kingdoms.plan.choices import awaiting_approval
from rulesets.core.calendar import DAYS_A_WEEK
from rulesets.core.text import phrase
from rulesets.kingdom.army import sheet
from rulesets.kingdom.campaign import upkeep
from rulesets.kingdom.catalogue.catalogue import Catalogue
from theater.models import Appointment

MOST_NAMED = 5
"""When more armies than this have the same alert, they share one line."""


class Cure(NamedTuple):
    label: str
    url: str
    posts: Versioned | None = None
    """For a cure that takes one press, the record whose version is posted."""


class Alert(NamedTuple):
    words: str
    url: str
    urgent: bool = False
    cures: Sequence[Cure] = ()


def _cure(label: str, route: str, campaign: Campaign, record: Versioned, *action: str, at_once: bool = False) -> Cure:
    """Make a cure that comes back to the overview when it is done."""
    url = reverse(route, args=[campaign.key, record.key, *action], query={"then": campaign.get_absolute_url()})
    return Cure(label, url, record if at_once else None)


class _Trouble(NamedTuple):
    words: str
    """The alert, with a placeholder for the army's name."""
    urgent: bool = False
    cures: tuple[str, ...] = ()


def _troubles(army: Army, fates: set[tuple[str, str]]) -> Iterator[_Trouble]:
    faction = army.faction
    if (army.key, "deserted") in fates:
        lacks_money = (army.key, "unpaid") in fates and not army.arrears
        yield _Trouble(_("%(army)s: will disband by the next upkeep."), True, ("treasury",) if lacks_money else ())
    if army.arrears:
        money = translate(faction.price(army.arrears))
        yield _Trouble(_("%(army)s: owed %(money)s.") % {"army": "%(army)s", "money": money}, True, ("arrears",))
    elif (army.key, "unpaid") in fates:
        yield _Trouble(_("%(army)s: cannot be paid at the next upkeep."), cures=("treasury", "reserve"))
    if faction.keeps_books and not (army.commander or army.pays_twice or army.engaged):
        yield _Trouble(_("%(army)s: no commander."), cures=("assign", "promote", "pay-twice"))
    elif (army.key, "leaderless") in fates:
        yield _Trouble(_("%(army)s: will lose Morale, led for under 3 days."), cures=("pay-twice",))
    if army.status == Army.Status.ROUTED:
        yield _Trouble(_("%(army)s: routed."))
    if army.infected:
        yield _Trouble(_("%(army)s: sick."))
    if army.tactics_owed:
        yield _Trouble(_("%(army)s: a tactic to choose."), cures=("choose",))


def _army_cures(campaign: Campaign, army: Army, names: Sequence[str], catalogue: Catalogue) -> list[Cure]:
    if army.engaged or not names:
        return []
    cures = {
        "assign": _cure(_("Assign a commander"), "army-act", campaign, army, "assign"),
        "promote": _cure(_("New NPC commander"), "army-act", campaign, army, "promote"),
        "arrears": _cure(_("Pay the arrears"), "army-arrears", campaign, army, at_once=True),
        "treasury": _cure(_("Adjust the treasury"), "faction-act", campaign, army.faction, "adjust"),
        "choose": Cure(_("Choose"), army.get_absolute_url()),
    }
    if not army.pays_twice:
        extra = army.faction.price(sheet.total(army.as_raised, catalogue, "consumption").value)
        label = _("Pay twice (+%(money)s)") % {"money": translate(extra)}
        cures["pay-twice"] = _cure(label, "army-act", campaign, army, "pay-twice", at_once=True)
    if not army.reserve_id:
        cures["reserve"] = _cure(_("Put in reserve"), "army-act", campaign, army, "reserve")
    return [cures[name] for name in names if name in cures]


def _army_alerts(campaign: Campaign, loaded: LoadedDay) -> Iterator[Alert]:
    days = campaign.today.days_to_upkeep
    # Reserves are paid as the turn ends, which can be just after pay day. They get a week's warning too.
    if campaign.today.days_to_turn <= DAYS_A_WEEK:
        days = max(days, campaign.today.days_to_turn)
    coming = upkeep.preview_days(loaded.today, days)
    fates = {(event.reveals.force, event.kind) for _date, events in coming for event in events if event.reveals}
    troubled: dict[_Trouble, list[Army]] = defaultdict(list)
    for army in loaded.armies:
        for trouble in _troubles(army, fates):
            troubled[trouble].append(army)
    names = loaded.names
    for (words, urgent, cures), armies in troubled.items():
        if len(armies) > MOST_NAMED:
            many = translate(phrase("{number} armies", number=len(armies)))
            yield Alert(words % {"army": many}, reverse("armies", args=[campaign.key]), urgent)
            continue
        for army in armies:
            yield Alert(
                words % {"army": names[army.key]},
                army.get_absolute_url(),
                urgent,
                _army_cures(campaign, army, cures, loaded.today.catalogue),
            )


def _commander_alerts(campaign: Campaign) -> Iterator[Alert]:
    waiting = campaign.commander_set.filter(Q(status=Commander.Status.CAPTURED) | Q(boons_owed__gt=0), retired=False)
    for commander in waiting.exclude(status=Commander.Status.KILLED):
        url = commander.get_absolute_url()
        if commander.status == Commander.Status.CAPTURED:
            cures = [
                _cure(_("Pay the ransom"), "commander-act", campaign, commander, "ransom"),
                _cure(_("Record a rescue"), "commander-act", campaign, commander, "rescue"),
            ]
            if commander.captor_id and campaign.war_rules.captives:
                cures[0] = Cure(_("The captor’s choices"), reverse("war", args=[campaign.key]) + "#captives")
            yield Alert(_("%(commander)s is a captive.") % {"commander": commander}, url, cures=cures)
        if commander.boons_owed:
            words = _("%(commander)s has earned a boon.") % {"commander": commander}
            yield Alert(words, url, cures=[Cure(_("Choose"), url)])


def _built_alerts(kingdom: Kingdom) -> Iterator[Alert]:
    name = {"kingdom": kingdom.faction}
    if kingdom.in_setup:
        url = kingdom.get_absolute_url()
        yield Alert(_("%(kingdom)s is in setup mode.") % name, url, cures=[Cure(_("Go on with it"), url)])
    if kingdom.phase:
        words = _("%(kingdom)s: turn %(number)s is to be played.") % (name | {"number": kingdom.turn_number})
        yield Alert(words, kingdom.url("turn"), True, [Cure(_("Play the turn"), kingdom.url("turn"))])


def _kingdom_alerts(campaign: Campaign, sides: Sequence[Faction]) -> Iterator[Alert]:
    for side in sides:
        if side.is_built:
            yield from _built_alerts(side.kingdom)
        elif side.is_kingdom and max(1, side.reported_in) < campaign.today.turn:
            words = _("%(kingdom)s: enter this turn’s stats from the kingdom sheet.") % {"kingdom": side}
            url = reverse("faction-act", args=[campaign.key, side.key, "report"])
            build = reverse("faction-act", args=[campaign.key, side.key, "build"])
            yield Alert(words, url, cures=[Cure(_("Enter them"), url), Cure(_("Build this kingdom here"), build)])


def _choice_alerts(seat: Seat) -> Iterator[Alert]:
    campaign = seat.campaign
    for proposal, quote in awaiting_approval(seat):
        cures = [
            Cure(label, reverse("plan-change", args=[campaign.key, proposal.faction.key, proposal.key, name]), proposal)
            for name, label in (("approve", _("Approve")), ("withdraw", _("Decline")))
        ]
        priced = phrase("{entry} ({value})", entry=quote.words, value=proposal.faction.price(quote.cost))
        order = phrase(
            "{player} proposes. {order}.", player=proposal.author, order=priced if quote.cost else quote.words
        )
        asked = " ".join(map(translate, (order, *quote.warnings)))
        yield Alert(asked, proposal.faction.get_absolute_url(), True, cures)


def appointment_alerts(campaign: Campaign, appointments: Sequence[Appointment]) -> Iterator[Alert]:
    """Yield an urgent alert for each of these appointments that is due."""
    for due in (each for each in appointments if each.day <= campaign.today.day):
        cures = [_cure(_("Dismiss"), "appointment-remove", campaign, due, at_once=True)]
        if due.place:
            label = _("Place it at %(place)s") % {"place": due.place}
            cures.insert(0, _cure(label, "appointment-arrive", campaign, due, at_once=True))
        words = translate(phrase("{place}: {reason}", place=due.date.words, reason=due.words))
        yield Alert(words, reverse("appointment-edit", args=[campaign.key, due.key]), True, cures)


def alerts_of(seat: Seat, loaded: LoadedDay) -> list[Alert]:
    """List what needs the GM's attention.

    This runs the loaded day on to the next upkeep, so read whatever else is wanted from it first.
    """
    campaign = seat.campaign
    found = (
        *_choice_alerts(seat),
        *_army_alerts(campaign, loaded),
        *_commander_alerts(campaign),
        *_kingdom_alerts(campaign, list(loaded.factions.values())),
    )
    return list(found)


def next_step(campaign: Campaign, armies: Sequence[int], alerts: Sequence[Alert], battles: Sequence[Battle]) -> Alert:
    """Choose the one thing that the GM should do now. `armies` is the number that each side has."""

    def step(words: str, label: str, url: str) -> Alert:
        return Alert(words, url, cures=[Cure(label, url)])

    def link(route: str) -> str:
        return reverse(route, args=[campaign.key])

    by_status = {battle.status: battle for battle in reversed(battles)}
    if battle := by_status.get(Battle.Status.FIGHTING):
        return step(
            _("%(battle)s is under way.") % {"battle": battle}, _("Go to the battle"), battle.get_absolute_url()
        )
    if battle := by_status.get(Battle.Status.OVER):
        return step(_("%(battle)s is over.") % {"battle": battle}, _("Go to its aftermath"), battle.get_absolute_url())
    if not armies:
        cures = [Cure(_("Found a kingdom"), link("kingdom-new"))] if campaign.plays_mass_combat else []
        cures.append(Cure(_("Add a kingdom or faction"), link("faction-new")))
        return Alert(_("Begin with the party’s kingdom."), cures[0].url, cures=cures)
    if alerts and alerts[0].urgent:
        return alerts[0] if alerts[0].cures else step(alerts[0].words, _("See to it"), alerts[0].url)
    if battle := by_status.get(Battle.Status.DRAFT):
        return step(
            _("%(battle)s is ready to fight.") % {"battle": battle}, _("Go to the battle"), battle.get_absolute_url()
        )
    if campaign.plays_mass_combat and not any(armies):
        return step(_("No army yet."), _("Raise an army"), link("library"))
    if len(armies) == 1:
        return step(_("The kingdom has no enemy yet."), _("Add a kingdom or faction"), link("faction-new"))
    if not campaign.plays_mass_combat:
        return step(_("No battle is prepared."), _("Prepare a battle"), link("battle-new"))
    if curable := next((alert for alert in alerts if alert.cures), None):
        return curable
    days = campaign.today.days_to_upkeep
    return step(_("All is quiet."), _("Go on to pay day"), f"{link('advance')}?days={days}")
