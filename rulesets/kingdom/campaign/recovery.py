"""What every day brings: healing, disease, training, and a commander's presence or absence."""

from rulesets.core.calendar import DAYS_A_WEEK
from rulesets.core.events import Named, Value
from rulesets.kingdom.army import sheet
from rulesets.kingdom.campaign.day import CampaignArmy, CampaignDay
from rulesets.kingdom.catalogue.entries import Behavior


def recover(today: CampaignDay) -> None:
    """Apply one day's healing, disease, recovery from drain and training to every army that is not in a battle."""
    count_absences(today)
    free = [force for force in today.standing if not force.engaged]
    _heal(today, free)
    _sicken(today, free)
    for force in free:
        now = force.now
        if now.drained:
            now.drained = False
            today.tell("restored", force)
        if now.training and force.trained_on <= today.date.day + 1:
            today.tell("trained", force, tactic=Named(f"tactic:{now.training}"))
            now.tactics = list(dict.fromkeys([*now.tactics, now.training]))
            now.training = ""


def count_absences(today: CampaignDay) -> None:
    """Count one more day without a commander, for each paid army that has none today."""
    for force in today.standing:
        if force.realm and not force.is_led(today.date.day):
            force.now.days_unled += 1


def _heal(today: CampaignDay, forces: list[CampaignArmy]) -> None:
    to_check = []
    # A festival that a calendar counts as a month is too short to heal an army.
    full_rest = max(DAYS_A_WEEK, today.date.days_a_turn)
    for force in forces:
        now = force.now
        full = sheet.hp_max(force.army)
        if force.marched:
            now.days_rested = 0
        if now.hp >= full or force.marched or force.is_starving:
            continue
        if sheet.constant_sources(force.army, today.catalogue, Behavior.MENDS):
            now.hp = full
            now.days_rested = 0
            today.tell("mended", force, hp=now.hp)
        elif force.fought_on != today.date.day and now.hp < _healing_limit(force):
            now.days_rested += 1
            healed = _rest(force, whole=now.days_rested >= full_rest)
            if force.realm and now.hp < _healing_limit(force):
                to_check.append((force, healed))
            else:
                today.tell("rested", force, healed=healed, hp=now.hp, hp_max=full)
    checks = today.check("recovery", [force for force, _healed in to_check])
    for (force, passed, facts), (_troop, healed) in zip(checks, to_check, strict=True):
        more = _rest(force) if passed else 0
        today.tell(
            "rested", force, healed=healed + more, hp=force.now.hp, hp_max=sheet.hp_max(force.army), more=more, **facts
        )


def _healing_limit(force: CampaignArmy) -> int:
    return sheet.hp_max(force.army) // (2 if force.unreplaced else 1)


def _rest(force: CampaignArmy, *, whole: bool = False) -> int:
    """Heal an army by its ACR, or up to its limit if `whole`, and return the hp healed."""
    missing = _healing_limit(force) - force.now.hp
    healed = missing if whole else min(missing, max(1, sheet.whole_acr(force.army)))
    force.now.hp += healed
    if healed == missing:
        force.now.days_rested = 0
    return healed


def _sicken(today: CampaignDay, forces: list[CampaignArmy]) -> None:
    for force in forces:
        now = force.now
        if now.infected:
            now.illness += 1
        elif now.illness:
            now.illness -= 1
            today.tell("convalesced", force, penalty=-now.illness)
    sick = [force for force in forces if force.now.infected]
    unchecked: list[tuple[CampaignArmy, bool, dict[str, Value]]] = [
        (force, True, {}) for force in sick if not force.realm
    ]
    for force, cured, facts in today.check("cure", sick) + unchecked:
        force.now.infected = not cured
        today.tell("cured" if cured else "sickened", force, penalty=-force.now.illness, **facts)
