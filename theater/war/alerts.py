"""What the war asks of the GM."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from armies.models import Siege
from campaigns.access import Seat
from campaigns.i18n import translate
from kingdoms.captives.listing import captives
from kingdoms.conquest.borders import is_apart
from kingdoms.missions.listing import result_of
from kingdoms.sieges.front import Front
from theater.alerts import Alert, Cure


def _alert(words: str, label: str, url: str, *, urgent: bool = True) -> Alert:
    return Alert(words, url, urgent, [Cure(label, url)])


def town_alerts(front: Front) -> Iterator[Alert]:
    """Yield an alert for each town that has enemies at its gates, is besieged, or has fallen."""
    if not front.rules.has_towns_at_stake:
        return
    for town, enemies in front.at_the_gates():
        words = _("At the gates of %(town)s: %(armies)s.") % {"town": town, "armies": ", ".join(map(str, enemies[:5]))}
        yield _alert(words, _("Assault or besiege") if front.rules.sieges else _("Assault"), town.war_url)
    for siege in front.sieges.values():
        named = {"town": siege.settlement, "side": siege.faction, "weeks": siege.weeks}
        url = siege.get_absolute_url()
        if siege.has_fallen:
            yield _alert(_("%(town)s has fallen to %(side)s.") % named, _("Choose its fate"), url)
        elif siege.stage == Siege.Stage.OFFERING:
            yield _alert(_("%(town)s offers to surrender.") % named, _("Answer"), url)
        elif set(front.relievers(siege)) & set(front.in_hex(siege.settlement)):
            yield _alert(_("An army has come to the relief of %(town)s.") % named, _("Go to the siege"), url)
        else:
            words = _("%(side)s besieges %(town)s. Weeks so far: %(weeks)s.") % named
            yield _alert(words, _("Go to the siege"), url, urgent=False)


def _realm_alerts(front: Front) -> Iterator[Alert]:
    for town in front.settlements.values():
        if is_apart(front, town) and not front.defenders(town):
            words = _("%(town)s will be lost at the end of the week without a garrison.") % {"town": town}
            yield _alert(words, pgettext("action", "Garrison"), town.war_url)
    for side in front.loaded.factions.values():
        if side.is_built and side.kingdom.in_rules.own_towns and not side.kingdom.in_rules.capital:
            words = _("%(kingdom)s has no capital.") % {"kingdom": side}
            yield _alert(words, _("Name another"), side.kingdom.url("towns"))


def _demand_alerts(seat: Seat) -> Iterator[Alert]:
    for captive in captives(seat):
        if demand := captive.demand:
            named = {"player": demand.author, "action": captive.asked, "captive": translate(captive.name)}
            url = reverse("captive-act", args=[seat.campaign.key, captive.key, demand.action])
            decline = Cure(_("Decline"), reverse("captive-withdraw", args=[seat.campaign.key, captive.key]), demand)
            words = _("%(player)s asks about %(captive)s: %(action)s.") % named
            yield Alert(words, url, True, [Cure(_("Answer"), url), decline])


def _mission_alerts(seat: Seat) -> Iterator[Alert]:
    open_missions = {each.key: each for each in seat.campaign.mission_set.filter(retired=False, result="")}
    for fight in seat.campaign.battle_set.filter(retired=False, mission_key__in=open_missions):
        if result_of(fight, mission := open_missions[fight.mission_key]):
            words = _("The fight for “%(mission)s” is over.") % {"mission": mission}
            yield _alert(words, _("Settle the mission"), mission.get_absolute_url(), urgent=False)


def war_alerts(seat: Seat, front: Front) -> list[Alert]:
    rules = front.rules
    return [
        *town_alerts(front),
        *(_realm_alerts(front) if rules.conquest else ()),
        *_demand_alerts(seat),
        *(_mission_alerts(seat) if rules.missions else ()),
    ]
