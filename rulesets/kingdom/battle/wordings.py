"""How each kind of event reads in the log."""

from rulesets.core.events import Wording
from rulesets.core.play import ENDINGS
from rulesets.core.text import Phrase
from rulesets.core.text import phrase as _

CHECK = (
    (_("Rolled {roll} {bonus_signed} = {result}, against DC {dc}."), _("Rolled {roll} {bonus_signed} = {result}.")),
    _("Morale check: {bonus_parts}."),
    _("No roll is needed: {waiver}."),
)
AGAINST_DV = (
    (_("Rolled {roll} {om_signed} = {result}, against DV {dv}."), _("Rolled {roll} {om_signed} = {result}.")),
    _("OM: {om_parts}."),
    _("DV: {dv_parts}."),
)
ATTACK = (
    *AGAINST_DV,
    _("Damage: {raw_parts}."),
    _("Damage dice: {extras}."),
    _("Then {shares_percents}: {before} became {damage}."),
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
    (_("Rolled {roll} {bonus_signed} = {result}, against DC {dc}."), _("Rolled {roll}.")),
    _("Loyalty check: {bonus_parts}."),
    _("A natural {natural} decides it, whatever the total."),
)
ROUT = (*CHECK, _("Why: it took damage, and {subject} hp is no more than its ACR."))
FATE = (
    _("Rolled {roll}: 1 to 20 is killed, 21 to 70 captured, 71 to 100 escapes."),
    _("Mindless victors take no prisoners: {victors}."),
)


def _said(
    headline: Phrase, *details: Phrase | tuple[Phrase, ...], tone: str = "", veiled: Phrase | None = None
) -> Wording:
    return Wording(headline, details, tone, veiled)


def _blow(headline: Phrase, veiled: Phrase) -> Wording:
    return Wording(headline, ATTACK, "hit", veiled, felt="damage")


def _gm(headline: Phrase, *details: Phrase) -> Wording:
    return Wording(headline, details, "gm")


WORDINGS = ENDINGS | {
    "deployed": _said(_("{army} faced {enemy}."), _("Tactic: {subject}.")),
    "ambush-sprung": _said(_("{army} ambushed {enemy}, forcing the standard tactic."), *AGAINST_DV, tone="hit"),
    "ambush-foiled": _said(_("{army} failed to surprise {enemy}."), *AGAINST_DV),
    "bleeds": _said(
        _("{army} suffered from earlier wounds: {damage} damage."),
        _("{subject} of {enemy}: rolled {roll}."),
        _("Resistance: {resisted_parts}."),
        _("It has {left} hp."),
        tone="hit",
        veiled=_("{army} suffered from earlier wounds."),
    ),
    "power-used": _said(_("{army} used {subject}.")),
    "power-chosen": _said(_("{army} used {subject}: {choice}.")),
    "power-ended": _said(_("{army} ended {subject}.")),
    "condition-begins": _said(_("Now on the field: {subject}.")),
    "condition-ends": _said(_("No longer on the field: {subject}.")),
    "tactic-set": _said(_("{army} changed tactic: {subject}.")),
    "tactic-passed": _said(_("{army} changed tactic: {subject}."), *CHECK),
    "tactic-failed": _said(_("{army} failed to change tactic to {subject}."), *CHECK),
    "strategy-set": _said(_("{army} changed strategy: {subject}.")),
    "strategy-passed": _said(_("{army} changed strategy: {subject}."), *CHECK),
    "strategy-failed": _said(_("{army} failed to change strategy to {subject}."), *CHECK),
    "taunt-passed": _said(_("{army} ignored the taunts of {enemy}."), *CHECK),
    "taunt-failed": _said(_("{army} fell for the taunts of {enemy}."), *CHECK),
    "shakes-off": _said(_("{army} shook off {enemy}."), *CONTEST),
    "caught": _said(_("{army} failed to shake off {enemy}."), *CONTEST),
    "lets-go": _said(_("{army} let {enemy} go.")),
    "keeps-range": _said(_("{army} kept at range.")),
    "withdrawn": _said(_("{army} withdrew from the field."), tone="turn"),
    "bombards": _said(
        _("{army} battered the defenses of {enemy}."),
        _("Rolled {rolls}."),
        _("Defense fell from {before} to {after}."),
        tone="hit",
    ),
    "no-attack": _said(_("{army} made no attack: {reason}."), tone="quiet", veiled=_("{army} made no attack.")),
    "melee-damage": _blow(_("{army} hit {enemy}: {damage} damage."), _("{army} hit {enemy}.")),
    "melee-harmless": _said(_("{army} hit {enemy}, but did no damage."), *ATTACK),
    "melee-miss": _said(_("{army} missed {enemy}."), *ATTACK),
    "ranged-damage": _blow(_("{army} shot {enemy}: {damage} damage."), _("{army} shot {enemy}.")),
    "ranged-harmless": _said(_("{army} shot {enemy}, but did no damage."), *ATTACK),
    "ranged-miss": _said(_("{army} shot at {enemy}, and missed."), *ATTACK),
    "parting-damage": _blow(
        _("{army} struck {enemy} with a parting shot: {damage} damage."),
        _("{army} struck {enemy} with a parting shot."),
    ),
    "parting-harmless": _said(_("{army} struck {enemy} with a parting shot, but did no damage."), *ATTACK),
    "parting-miss": _said(_("{army} missed {enemy} with a parting shot."), *ATTACK),
    "engine-wrecked": _said(_("{army} wrecked a siege engine of {enemy}."), *AGAINST_DV, tone="hit"),
    "engine-spared": _said(_("{army} failed to reach the siege engines of {enemy}."), *AGAINST_DV),
    "heals": _said(_("{army} healed {healed} hp."), _("Healing, up to its maximum: {healing_parts}."), tone="heal"),
    "scoured": _said(_("{army} took 1 damage: {subject}."), tone="hit"),
    "stands": _said(_("{army}: {left} hp left."), tone="quiet"),
    "paralysed": _said(_("{army} lost 1 DV for the battle: {subject}."), veiled=_("{army} lost 1 DV for the battle.")),
    "drained": _said(
        _("{army} lost 1 OM and 1 DV for a day: {subject}."), veiled=_("{army} lost 1 OM and 1 DV for a day.")
    ),
    "infected": _said(
        _("{army} will fall ill after the battle: {subject}."), veiled=_("{army} will fall ill after the battle.")
    ),
    "rises": _said(_("{army} rose again with 1 hp: {subject}."), tone="heal", veiled=_("{army} rose again.")),
    "fights-on": _said(
        _("{army} refused to fall, for one last stand: {subject}."), tone="turn", veiled=_("{army} refused to fall.")
    ),
    "spawns": _said(_("{army} raised {brood} from the fallen."), _("Ability: {subject}."), tone="turn"),
    "defeated": _said(_("{army}: defeated."), tone="turn"),
    "fear-passed": _said(_("{army} stood firm against the fear of {enemy}."), _("Ability: {subject}."), *CHECK),
    "fear-failed": _said(
        _("{enemy} frightened {army} for the next round."), _("Ability: {subject}."), *CHECK, tone="hit"
    ),
    "breaks": _said(_("{army} failed a check while afraid, and broke.")),
    "rout-passed": _said(_("{army} passed the rout check."), *ROUT),
    "rout-failed": _said(_("{army} failed the rout check."), *ROUT),
    "rallies": _said(_("{army} tried again: {subject}.")),
    "routed": _said(_("{army}: routed."), tone="turn"),
    "surrenders": _said(_("{army} had no way out, and surrendered."), tone="turn"),
    "reinforces": _gm(_("{army} arrived to fight for {side}."), _("It has {left} hp.")),
    "gm-heroics": _gm(_("The heroes’ own fight bore on the battle.")),
    "gm-no-heroics": _gm(_("The heroes’ own fight changed nothing here.")),
    "gm-ranged": _gm(_("The armies stayed at range.")),
    "gm-melee": _gm(_("The armies closed without shooting.")),
    "gm-hp": _gm(_("The GM changed the hp of {army} from {before} to {after}.")),
    "gm-morale": _gm(_("The GM changed the Morale of {army} from {before} to {after}.")),
    "gm-status": _gm(_("The GM changed the status of {army}: {subject}.")),
    "gm-stance": _gm(_("The GM set {army} to: {subject}.")),
    "gm-gives": _gm(_("The GM gave {army}: {subject}.")),
    "gm-takes": _gm(_("The GM took from {army}: {subject}.")),
    "gm-terrain": _gm(_("The ground is now: {subject}.")),
    "gm-fortifications": _gm(_("The GM changed the fortifications.")),
    "gm-option": _gm(_("House rule. {subject}.")),
    "gm-modifier-round": _gm(_("{name}: {amount} to {figure} for {whom}, for one round.")),
    "gm-modifier-battle": _gm(_("{name}: {amount} to {figure} for {whom}, for the battle.")),
    "gm-modifier-removed": _gm(_("{name} no longer applies to {whom}.")),
    "loyalty-passed": _said(_("{army} passed the Loyalty check, and took heart."), *LOYALTY, tone="heal"),
    "loyalty-failed": _said(_("{army} failed the Loyalty check, and gained nothing."), *LOYALTY),
    "boon-passed": _said(_("{commander} passed a second Loyalty check, and earned a boon."), *LOYALTY, tone="heal"),
    "boon-failed": _said(_("{commander} failed the Loyalty check for a boon."), *LOYALTY),
    "boon-capped": _said(_("{commander} can learn no more boons for now."), tone="quiet"),
    "tactic-capped": _said(_("{army} can learn no more tactics for now."), tone="quiet"),
    "regroups": _said(_("Stragglers brought {army} back up to the ACR: {after} hp."), tone="heal"),
    "shaken": _said(_("{army} lost 1 Morale for the rout.")),
    "mourned": _said(
        _("The loss of {army} cost the kingdom: Economy {economy}, Loyalty {loyalty}, Stability {stability}.")
    ),
    "cured": _said(_("{army} recovered from disease: {subject}."), tone="heal"),
    "fate-killed": _said(_("{commander} was killed."), *FATE, tone="turn"),
    "fate-captured": _said(_("{commander} was captured."), *FATE, tone="turn"),
    "fate-escaped": _said(_("{commander} escaped."), *FATE),
    "fate-chosen": _said(_("The GM chooses the fate of {commander}.")),
    "gm-amends": _gm(
        _("The GM amended what follows for {army}."), _("It ends {status}, with {hp} hp and Morale {morale}.")
    ),
    "applied": _gm(_("The GM applied the aftermath."), _("XP awarded: {xp}.")),
    "xp": _said(_("{side} earned {xp} XP."), _("What each beaten enemy was worth: {xp_parts}."), tone="heal"),
}
