"""How each kind of event reads in the log."""

from rulesets.core.events import Wording
from rulesets.core.play import ENDINGS
from rulesets.core.text import Phrase, phrase, plural

CHECK = (
    (
        phrase("Rolled {roll} {bonus_signed} = {result}, against DC {dc}."),
        phrase("Rolled {roll} {bonus_signed} = {result}."),
    ),
    phrase("Morale check: {bonus_parts}."),
    phrase("No roll is needed: {waiver}."),
)
AGAINST_DV = (
    (phrase("Rolled {roll} {om_signed} = {result}, against DV {dv}."), phrase("Rolled {roll} {om_signed} = {result}.")),
    phrase("OM: {om_parts}."),
    phrase("DV: {dv_parts}."),
)
ATTACK = (
    *AGAINST_DV,
    phrase("Damage: {raw_parts}."),
    phrase("Damage dice: {extras}."),
    phrase("Then {shares_percents}: {before} became {damage}."),
    phrase("A natural {twenty} always does at least 1 damage."),
    phrase("A natural {stumble} costs it its attack in the next round."),
)
CONTEST = (
    phrase("{army} rolled {roll} {bonus_signed} = {result}."),
    phrase("Morale check: {bonus_parts}."),
    phrase("{enemy} rolled {enemy_roll} {enemy_bonus_signed} = {enemy_result}."),
    phrase("Pursuit: {enemy_bonus_parts}."),
    phrase("No roll is needed: {waiver}."),
)
LOYALTY = (
    (phrase("Rolled {roll} {bonus_signed} = {result}, against DC {dc}."), phrase("Rolled {roll}.")),
    phrase("Loyalty check: {bonus_parts}."),
    phrase("A natural {natural} decides it, whatever the total."),
)
ROUT = (*CHECK, phrase("Why: it took damage, and {subject} hp is no more than its ACR."))
FATE = (
    phrase("Rolled {roll}: 1 to 20 is killed, 21 to 70 captured, 71 to 100 escapes."),
    phrase("No enemy is left to hold a captive, so {unheld} is an escape."),
    phrase("Mindless victors take no prisoners: {victors}."),
)


def _wording(
    headline: Phrase, *details: Phrase | tuple[Phrase, ...], tone: str = "", veiled: Phrase | None = None
) -> Wording:
    return Wording(headline, details, tone, veiled)


def _blow(headline: Phrase, veiled: Phrase) -> Wording:
    return Wording(headline, ATTACK, "hit", veiled, felt="damage")


def _gm(headline: Phrase, *details: Phrase) -> Wording:
    return Wording(headline, details, "gm")


WORDINGS = ENDINGS | {
    "deployed": _wording(phrase("{army} faced {enemy}."), phrase("Tactic: {subject}.")),
    "ambush-sprung": _wording(phrase("{army} ambushed {enemy}, forcing the standard tactic."), *AGAINST_DV, tone="hit"),
    "ambush-foiled": _wording(phrase("{army} failed to surprise {enemy}."), *AGAINST_DV),
    "bleeds": Wording(
        phrase("{army} took {damage} damage from earlier wounds."),
        (
            phrase("{subject} of {enemy}: rolled {roll}."),
            phrase("Resistance: {resisted_parts}."),
            phrase("It has {left} hp."),
        ),
        tone="hit",
        veiled=phrase("{army} took damage from earlier wounds."),
        specific=(phrase("{army} took {poison} poison damage."), phrase("{army} took {bleed} bleed damage.")),
    ),
    "power-used": _wording(phrase("{army} used {subject}.")),
    "power-chosen": _wording(phrase("{army} used {subject}: {choice}.")),
    "power-ended": _wording(phrase("{army} ended {subject}.")),
    "condition-begins": _wording(phrase("Now on the field: {subject}.")),
    "condition-ends": _wording(phrase("No longer on the field: {subject}.")),
    "tactic-set": _wording(phrase("{army} changed tactic: {subject}.")),
    "tactic-passed": _wording(phrase("{army} changed tactic: {subject}."), *CHECK),
    "tactic-failed": _wording(phrase("{army} failed to change tactic to {subject}."), *CHECK),
    "strategy-set": _wording(phrase("{army} changed strategy: {subject}.")),
    "strategy-passed": _wording(phrase("{army} changed strategy: {subject}."), *CHECK),
    "strategy-failed": _wording(phrase("{army} failed to change strategy to {subject}."), *CHECK),
    "taunt-passed": _wording(phrase("{army} ignored the taunts of {enemy}."), *CHECK),
    "taunt-failed": _wording(phrase("{army} fell for the taunts of {enemy}."), *CHECK),
    "shakes-off": _wording(phrase("{army} shook off {enemy}."), *CONTEST),
    "caught": _wording(phrase("{army} failed to shake off {enemy}."), *CONTEST),
    "lets-go": _wording(phrase("{army} let {enemy} go.")),
    "keeps-range": _wording(phrase("{army} kept at range.")),
    "withdrawn": _wording(phrase("{army} withdrew from the field."), tone="turn"),
    "bombards": _wording(
        phrase("{army} battered the defenses of {enemy}."),
        phrase("Rolled {rolls}."),
        phrase("Defense fell from {before} to {after}."),
        tone="hit",
    ),
    "no-attack": _wording(
        phrase("{army} made no attack: {reason}."), tone="quiet", veiled=phrase("{army} made no attack.")
    ),
    "melee-damage": _blow(phrase("{army} hit {enemy}: {damage} damage."), phrase("{army} hit {enemy}.")),
    "melee-harmless": _wording(phrase("{army} hit {enemy}, but did no damage."), *ATTACK),
    "melee-miss": _wording(phrase("{army} missed {enemy}."), *ATTACK),
    "ranged-damage": _blow(phrase("{army} shot {enemy}: {damage} damage."), phrase("{army} shot {enemy}.")),
    "ranged-harmless": _wording(phrase("{army} shot {enemy}, but did no damage."), *ATTACK),
    "ranged-miss": _wording(phrase("{army} shot at {enemy}, and missed."), *ATTACK),
    "parting-damage": _blow(
        phrase("{army} struck {enemy} with a parting shot: {damage} damage."),
        phrase("{army} struck {enemy} with a parting shot."),
    ),
    "parting-harmless": _wording(phrase("{army} struck {enemy} with a parting shot, but did no damage."), *ATTACK),
    "parting-miss": _wording(phrase("{army} missed {enemy} with a parting shot."), *ATTACK),
    "engine-wrecked": _wording(phrase("{army} wrecked a siege engine of {enemy}."), *AGAINST_DV, tone="hit"),
    "engine-spared": _wording(phrase("{army} failed to reach the siege engines of {enemy}."), *AGAINST_DV),
    "heals": _wording(
        phrase("{army} healed {healed} hp."), phrase("Healing, up to its maximum: {healing_parts}."), tone="heal"
    ),
    "scoured": _wording(phrase("{army} took 1 damage: {subject}."), tone="hit"),
    "stands": _wording(phrase("{army}: {left} hp left."), tone="quiet"),
    "paralysed": _wording(
        phrase("{army} lost 1 DV for the battle: {subject}."), veiled=phrase("{army} lost 1 DV for the battle.")
    ),
    "drained": _wording(
        phrase("{army} lost 1 OM and 1 DV for a day: {subject}."), veiled=phrase("{army} lost 1 OM and 1 DV for a day.")
    ),
    "infected": _wording(
        phrase("{army} will fall ill after the battle: {subject}."),
        veiled=phrase("{army} will fall ill after the battle."),
    ),
    "rises": _wording(
        phrase("{army} rose again with 1 hp: {subject}."), tone="heal", veiled=phrase("{army} rose again.")
    ),
    "fights-on": _wording(
        phrase("{army} refused to fall, for one last stand: {subject}."),
        tone="turn",
        veiled=phrase("{army} refused to fall."),
    ),
    "spawns": _wording(phrase("{army} raised {brood} from the fallen."), phrase("Ability: {subject}."), tone="turn"),
    "defeated": _wording(phrase("{army}: defeated."), tone="turn"),
    "fear-passed": _wording(
        phrase("{army} stood firm against the fear of {enemy}."), phrase("Ability: {subject}."), *CHECK
    ),
    "fear-failed": _wording(
        phrase("{enemy} frightened {army} for the next round."), phrase("Ability: {subject}."), *CHECK, tone="hit"
    ),
    "breaks": _wording(phrase("{army} failed a check while afraid, and broke.")),
    "rout-passed": _wording(phrase("{army} passed the rout check."), *ROUT),
    "rout-failed": _wording(phrase("{army} failed the rout check."), *ROUT),
    "rallies": _wording(phrase("{army} tried again: {subject}.")),
    "routed": _wording(phrase("{army}: routed."), tone="turn"),
    "surrenders": _wording(phrase("{army} had no way out, and surrendered."), tone="turn"),
    "reinforces": _gm(phrase("{army} arrived to fight for {side}."), phrase("It has {left} hp.")),
    "mission-won": _wording(phrase("Mission won: {name}."), tone="turn"),
    "mission-lost": _wording(phrase("Mission lost: {name}."), tone="turn"),
    "stake-hp": _wording(phrase("The hp of {army} went from {before} to {after}.")),
    "stake-morale": _wording(phrase("The Morale of {army} went from {before} to {after}.")),
    "stake-gives": _wording(phrase("{army} gained: {subject}.")),
    "stake-takes": _wording(phrase("{army} lost: {subject}.")),
    "stake-fortifications": _wording(phrase("The fortifications’ Defense changed.")),
    "commander-absent": _wording(phrase("{commander} was kept from the battle."), tone="turn"),
    "is-delayed": _wording(
        phrase("{army} will arrive in round {round}."), tone="turn", veiled=phrase("{army} will arrive late.")
    ),
    "never-arrives": _wording(phrase("{army} will not come to the field."), tone="turn"),
    "arrives": _wording(phrase("{army} came to the field."), tone="turn"),
    "gm-heroics": _gm(phrase("The heroes’ own fight bore on the battle.")),
    "gm-no-heroics": _gm(phrase("The heroes’ own fight changed nothing here.")),
    "gm-ranged": _gm(phrase("The armies stayed at range.")),
    "gm-melee": _gm(phrase("The armies closed without shooting.")),
    "gm-hp": _gm(phrase("The GM changed the hp of {army} from {before} to {after}.")),
    "gm-morale": _gm(phrase("The GM changed the Morale of {army} from {before} to {after}.")),
    "gm-status": _gm(phrase("The GM changed the status of {army}: {subject}.")),
    "gm-stance": _gm(phrase("The GM set {army} to: {subject}.")),
    "gm-gives": _gm(phrase("The GM gave {army}: {subject}.")),
    "gm-takes": _gm(phrase("The GM took from {army}: {subject}.")),
    "gm-terrain": _gm(phrase("The terrain is now: {subject}.")),
    "gm-fortifications": _gm(phrase("The GM changed the fortifications.")),
    "gm-option": _gm(phrase("House rule. {subject}.")),
    "gm-modifier-round": _gm(phrase("{name}: {amount} to {figure} for {whom}, for one round.")),
    "gm-modifier-battle": _gm(phrase("{name}: {amount} to {figure} for {whom}, for the battle.")),
    "gm-modifier-removed": _gm(phrase("{name} no longer applies to {whom}.")),
    "loyalty-passed": _wording(phrase("{army} passed the Loyalty check, and took heart."), *LOYALTY, tone="heal"),
    "loyalty-failed": _wording(phrase("{army} failed the Loyalty check, and gained nothing."), *LOYALTY),
    "boon-passed": _wording(
        phrase("{commander} passed their own Loyalty check, and earned a boon."), *LOYALTY, tone="heal"
    ),
    "boon-failed": _wording(phrase("{commander} failed the Loyalty check for a boon."), *LOYALTY),
    "boon-capped": _wording(phrase("{commander} can learn no more boons for now."), tone="quiet"),
    "tactic-capped": _wording(phrase("{army} can learn no more tactics for now."), tone="quiet"),
    "regroups": _wording(phrase("Stragglers brought {army} back up to the ACR: {after} hp."), tone="heal"),
    "shaken": _wording(phrase("{army} lost 1 Morale for the rout.")),
    "mourned": _wording(
        phrase("The loss of {army} cost the kingdom: Economy {economy}, Loyalty {loyalty}, Stability {stability}.")
    ),
    "cured": _wording(phrase("{army} recovered from disease: {subject}."), tone="heal"),
    "fate-killed": _wording(phrase("{commander} was killed."), *FATE, tone="turn"),
    "fate-captured": _wording(phrase("{commander} was captured."), *FATE, tone="turn"),
    "fate-escaped": _wording(phrase("{commander} escaped."), *FATE),
    "fate-chosen": _wording(phrase("The GM chooses the fate of {commander}.")),
    "gm-amends": _gm(
        phrase("The GM edited the result for {army}."), phrase("It ends {status}, with {hp} hp and Morale {morale}.")
    ),
    "gm-fate-killed": _gm(phrase("The GM changed the fate of {commander}: killed.")),
    "gm-fate-captured": _gm(phrase("The GM changed the fate of {commander}: captured.")),
    "gm-fate-escaped": _gm(phrase("The GM changed the fate of {commander}: escaped.")),
    "applied": _gm(phrase("The GM applied the aftermath."), phrase("XP awarded: {xp}.")),
    # Only the French has a singular.
    "xp": _wording(
        plural("{side} earned {xp} XP.", "{side} earned {xp} XP.", "xp"),
        phrase("What each beaten enemy was worth: {xp_parts}."),
        tone="heal",
    ),
}
