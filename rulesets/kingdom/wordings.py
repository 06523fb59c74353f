"""How each kind of event reads in the log."""

from rulesets.events import Wording
from rulesets.words import Phrase
from rulesets.words import phrase as _

CHECK = (
    _("Rolled {roll} {bonus_signed} = {result}, against DC {dc}."),
    _("Morale check: {bonus_parts}."),
    _("No roll is needed: {waiver}."),
)
AGAINST_DV = (_("Rolled {roll} {om_signed} = {result}, against DV {dv}."), _("OM: {om_parts}."), _("DV: {dv_parts}."))
ATTACK = (
    *AGAINST_DV,
    _("Damage: {raw_parts}."),
    _("Damage dice: {extras}."),
    _("Then, in percent: {shares_parts}."),
    _("A natural {twenty} always does at least 1 damage."),
    _("A natural {stumble} costs it its attack in the next round."),
)
CONTEST = (
    _("{army} rolled {roll} {bonus_signed} = {result}."),
    _("Morale check: {bonus_parts}."),
    _("{enemy} rolled {enemy_roll} {enemy_bonus_signed} = {enemy_result}."),
    _("Pursuit: {enemy_bonus_parts}."),
    _("No roll is needed: {waiver}."),
)
LOYALTY = (
    _("Rolled {roll} {bonus_signed} = {result}, against DC {dc}."),
    _("Loyalty check: {bonus_parts}."),
    _("A natural {natural} decides it, whatever the total."),
)
ROUT = (_("It took damage, and at {subject} hp it is at or below its ACR."), *CHECK)
FATE = (
    _("Rolled {roll}: 1 to 20 is killed, 21 to 70 captured, 71 to 100 escapes."),
    _("Mindless victors take no prisoners: {victors}."),
)


def _said(headline: Phrase, *details: Phrase, tone: str = "") -> Wording:
    return Wording(headline, details, tone)


def _gm(headline: Phrase, *details: Phrase) -> Wording:
    return Wording(headline, details, "gm")


WORDINGS = {
    "deployed": _said(_("{army} faces {enemy}."), _("Tactic: {subject}.")),
    "ambush-sprung": _said(
        _("{army} ambushes {enemy}, which must start with the standard tactic."), *AGAINST_DV, tone="hit"
    ),
    "ambush-foiled": _said(_("{army} fails to surprise {enemy}."), *AGAINST_DV),
    "bleeds": _said(
        _("{army} suffers from its wounds: {damage} damage."),
        _("{subject} of {enemy}: rolled {roll}."),
        _("Resistance: {resisted_parts}."),
        _("It has {left} hp."),
        tone="hit",
    ),
    "power-used": _said(_("{army} uses {subject}.")),
    "power-chosen": _said(_("{army} uses {subject}: {choice}.")),
    "power-ended": _said(_("{army} ends {subject}.")),
    "condition-begins": _said(_("Now on the field: {subject}.")),
    "condition-ends": _said(_("No longer on the field: {subject}.")),
    "tactic-set": _said(_("{army} changes tactic: {subject}.")),
    "tactic-passed": _said(_("{army} changes tactic: {subject}."), *CHECK),
    "tactic-failed": _said(_("{army} fails to change tactic to {subject}."), *CHECK),
    "strategy-set": _said(_("{army} changes strategy: {subject}.")),
    "strategy-passed": _said(_("{army} changes strategy: {subject}."), *CHECK),
    "strategy-failed": _said(_("{army} fails to change strategy to {subject}."), *CHECK),
    "taunt-passed": _said(_("{army} ignores the taunts of {enemy}."), *CHECK),
    "taunt-failed": _said(_("{army} falls for the taunts of {enemy}."), *CHECK),
    "shakes-off": _said(_("{army} shakes off {enemy}."), *CONTEST),
    "caught": _said(_("{army} fails to shake off {enemy}."), *CONTEST),
    "lets-go": _said(_("{army} lets {enemy} go.")),
    "keeps-range": _said(_("{army} keeps its distance.")),
    "withdrawn": _said(_("{army} withdraws from the field."), tone="turn"),
    "bombards": _said(
        _("{army} batters the defenses of {enemy}."),
        _("Rolled {rolls}."),
        _("Defense falls from {before} to {after}."),
        tone="hit",
    ),
    "no-attack": _said(_("{army} makes no attack: {reason}."), tone="quiet"),
    "melee-damage": _said(_("{army} hits {enemy}: {damage} damage."), *ATTACK, tone="hit"),
    "melee-harmless": _said(_("{army} hits {enemy}, but does no damage."), *ATTACK),
    "melee-miss": _said(_("{army} misses {enemy}."), *ATTACK),
    "ranged-damage": _said(_("{army} shoots {enemy}: {damage} damage."), *ATTACK, tone="hit"),
    "ranged-harmless": _said(_("{army} shoots {enemy}, but does no damage."), *ATTACK),
    "ranged-miss": _said(_("{army} shoots at {enemy}, and misses."), *ATTACK),
    "parting-damage": _said(_("{army} strikes {enemy} as it flees: {damage} damage."), *ATTACK, tone="hit"),
    "parting-harmless": _said(_("{army} strikes {enemy} as it flees, but does no damage."), *ATTACK),
    "parting-miss": _said(_("{army} misses {enemy} as it flees."), *ATTACK),
    "engine-wrecked": _said(_("{army} wrecks a siege engine of {enemy}."), *AGAINST_DV, tone="hit"),
    "engine-spared": _said(_("{army} fails to reach the siege engines of {enemy}."), *AGAINST_DV),
    "heals": _said(_("{army} heals {healed} hp."), _("Healing, up to its maximum: {healing_parts}."), tone="heal"),
    "scoured": _said(_("{army} takes 1 damage: {subject}."), tone="hit"),
    "stands": _said(_("{army} has {left} hp."), tone="quiet"),
    "paralysed": _said(_("{army} loses 1 DV for the battle: {subject}.")),
    "drained": _said(_("{army} loses 1 OM and 1 DV for a day: {subject}.")),
    "infected": _said(_("{army} will fall ill after the battle: {subject}.")),
    "rises": _said(_("{army} rises again with 1 hp: {subject}."), tone="heal"),
    "fights-on": _said(_("{army} is beaten, but makes a last stand: {subject}."), tone="turn"),
    "spawns": _said(_("{army} raises {brood} from the fallen."), _("Ability: {subject}."), tone="turn"),
    "defeated": _said(_("{army} is defeated."), tone="turn"),
    "fear-passed": _said(_("{army} masters its fear of {enemy}."), _("Ability: {subject}."), *CHECK),
    "fear-failed": _said(
        _("{army} is afraid of {enemy} for the next round."), _("Ability: {subject}."), *CHECK, tone="hit"
    ),
    "breaks": _said(_("{army} failed a check while afraid, and breaks.")),
    "rout-passed": _said(_("{army} holds its nerve."), *ROUT),
    "rout-failed": _said(_("{army} loses its nerve."), *ROUT),
    "rallies": _said(_("{army} tries again: {subject}.")),
    "routed": _said(_("{army} is routed."), tone="turn"),
    "surrenders": _said(_("{army} is trapped, and surrenders."), tone="turn"),
    "victory": _said(_("Victory goes to {side}."), tone="end"),
    "nobody-wins": _said(_("Nobody wins."), tone="end"),
    "stalemate": _said(_("After {rounds} rounds, it is a stalemate.")),
    "reinforces": _gm(_("{army} arrives to fight for {side}."), _("It has {left} hp.")),
    "gm-ends": _gm(_("The GM ends the battle."), _("Reason: {reason}")),
    "gm-ranged": _gm(_("The armies stay at range.")),
    "gm-melee": _gm(_("The armies close without shooting.")),
    "gm-hp": _gm(_("The GM changes the hp of {army} from {before} to {after}.")),
    "gm-morale": _gm(_("The GM changes the Morale of {army} from {before} to {after}.")),
    "gm-status": _gm(_("The GM rules that {army} is {subject}.")),
    "gm-stance": _gm(_("The GM sets {army} to: {subject}.")),
    "gm-gives": _gm(_("The GM gives {army}: {subject}.")),
    "gm-takes": _gm(_("The GM takes from {army}: {subject}.")),
    "gm-terrain": _gm(_("The ground is now: {subject}.")),
    "gm-fortifications": _gm(_("The GM changes the fortifications.")),
    "gm-option": _gm(_("House rule. {subject}.")),
    "gm-modifier-round": _gm(_("{name}: {amount} to {figure} for {whom}, for one round.")),
    "gm-modifier-battle": _gm(_("{name}: {amount} to {figure} for {whom}, for the battle.")),
    "gm-modifier-removed": _gm(_("{name} no longer applies to {whom}.")),
    "loyalty-passed": _said(_("{army} is proud of its victory."), *LOYALTY, tone="heal"),
    "loyalty-failed": _said(_("{army} gains nothing from its victory."), *LOYALTY),
    "boon-passed": _said(_("{commander} learns from the victory."), *LOYALTY, tone="heal"),
    "boon-failed": _said(_("{commander} learns no boon."), *LOYALTY),
    "boon-capped": _said(_("{commander} can learn no more boons for now."), tone="quiet"),
    "tactic-capped": _said(_("{army} can learn no more tactics for now."), tone="quiet"),
    "regroups": _said(_("Stragglers bring {army} back up to its ACR: {after} hp."), tone="heal"),
    "shaken": _said(_("{army} loses 1 Morale for its rout.")),
    "mourned": _said(
        _("The loss of {army} costs its kingdom: Economy {economy}, Loyalty {loyalty}, Stability {stability}.")
    ),
    "cured": _said(_("{army} is cured of its disease: {subject}."), tone="heal"),
    "fate-killed": _said(_("{commander} is killed."), *FATE, tone="turn"),
    "fate-captured": _said(_("{commander} is captured."), *FATE, tone="turn"),
    "fate-escaped": _said(_("{commander} escapes."), *FATE),
    "fate-chosen": _said(_("The GM chooses the fate of {commander}.")),
    "xp": _said(_("{side} earns {xp} XP."), _("For: {xp_parts}."), tone="heal"),
}
