"""Morale that falls too far disbands an army, whatever made it fall."""

from armies.models import Army
from campaigns.history.recorder import Recorder
from rulesets.core.text import signed
from rulesets.kingdom.campaign.day import deserts, event_about
from rulesets.kingdom.tables import LOWEST_MORALE


def save_or_disband(recorder: Recorder, army: Army) -> None:
    """Save the army, disbanded if its Morale is too low. An army that no longer stands loses its commander."""
    if army.is_standing and deserts(army.present_morale):
        recorder.record_events(
            [event_about("deserted", army.key, morale=signed(army.present_morale))], {army.key: army.name}
        )
        army.status = Army.Status.DISBANDED
    army.morale = max(LOWEST_MORALE, army.morale)
    if army.is_lost:
        army.lose_commander()
        army.leave_posts()
    recorder.save(army)
