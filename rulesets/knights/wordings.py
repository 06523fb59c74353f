"""How each kind of event reads in the log."""

from rulesets.core.events import Wording
from rulesets.core.play import ENDINGS
from rulesets.core.text import phrase as _

DICE = (_("Rolled {rolls}."),)
LEFT = (_("{who}: {left} hp left."),)
STOPPED = (_("{damage}, less {shielded} for armor and shield."), _("{damage}, less {armor} for armor."))
TOLL = (_("Captives taken: {captives}."),)

WORDINGS = ENDINGS | {
    "rolls": Wording(
        _("{who}, {skill}: {grade}."),
        (
            (_("Rolled {roll}, against {score}."), _("Rolled {roll}.")),
            _("That is: {score_parts}."),
            _("With the skill’s excess over 20, the die counts as {counted}."),
        ),
        "quiet",
    ),
    "tactics": Wording(_("{side}: {modifier} to the rolls of its battalions’ commanders.")),
    "skirmish-plan": Wording(_("{side}: {modifier} to combat skills in the first round.")),
    "charge-ordered": Wording(_("{side}: {modifier} to the charge.")),
    "event": Wording(_("{unit}: {event} ({modifier})."), (*DICE, _("Bonus from the last round: {bonus}.")), "turn"),
    "band-critical": Wording(_("{unit}: free, and sees an opening.")),
    "band-success": Wording(_("{unit}: free to choose.")),
    "band-failure": Wording(_("{unit}: engaged.")),
    "band-fumble": Wording(_("{unit}: engaged, and caught off guard.")),
    "does": Wording(_("{knight}: {deed}.")),
    "meets": Wording(_("{knight} met a foe: {who}.")),
    "tie": Wording(_("{knight} and the foe tied, so neither struck.")),
    "strikes": Wording(_("{who} struck {whom} for {damage}."), DICE),
    "wounded": Wording(_("{who} took a wound of {wound}."), (STOPPED, *LEFT), "hit"),
    "unhurt": Wording(_("{who} was not hurt."), (STOPPED,)),
    "knocked-down": Wording(_("{who} was knocked down."), tone="hit"),
    "unhorsed": Wording(_("{who} was unhorsed."), tone="hit"),
    "falls": Wording(_("{who} took {wound} from the fall."), (*DICE, *LEFT), "hit"),
    "major": Wording(_("{who}: a major wound."), (_("It is at least CON, and needs chirurgery."),), "hit"),
    "mortal": Wording(_("{who}: a mortal wound."), (_("It is at least the full hp, and needs chirurgery."),), "hit"),
    "reels": Wording(_("{who} reeled."), (_("Rolled {roll}, against {left} hp left."),)),
    "stays-awake": Wording(_("{who} stayed conscious."), (_("Rolled {roll}, against {left} hp left."),)),
    "daunted": Wording(_("{who} had no heart to fight on."), tone="turn"),
    "unconscious": Wording(
        _("{who} lies unconscious."), (_("There may be a waking moment, long enough to speak."),), "turn"
    ),
    "dying": Wording(
        _("{who} lies dying."),
        (_("Without healing, death comes by midnight. There may be time for last words."),),
        "turn",
    ),
    "dead": Wording(_("{knight} died before midnight."), tone="turn"),
    "lance-breaks": Wording(_("{who} broke a lance.")),
    "weapon-dropped": Wording(_("{who} dropped a sword.")),
    "weapon-broken": Wording(_("{who} broke a weapon.")),
    "treated": Wording(_("{knight} healed {who} by {change}."), LEFT, "heal"),
    "botched": Wording(_("{knight} made the wound of {who} worse by {change}."), LEFT, "hit"),
    "already-treated": Wording(_("{knight} found {who} already being treated.")),
    "gets-away": Wording(_("{knight} got away.")),
    "held": Wording(_("{knight} could not get away.")),
    "ransomed": Wording(_("{knight} is held for ransom. In pounds: {ransom}."), tone="turn"),
    "prisoner": Wording(_("{knight} is at the mercy of a foe who takes no ransom."), tone="turn"),
    "alone": Wording(_("{knight} is alone now.")),
    "rejoins": Wording(_("{knight} found the unit again."), tone="heal"),
    "remounts": Wording(_("{knight} caught a horse."), tone="heal"),
    "loots": Wording(_("{knight} looted the fallen. In pounds: {pounds}."), DICE),
    "rallies-critical": Wording(_("{knight} rallied {number} knights at once."), DICE, "heal"),
    "rallies-success": Wording(_("{knight} rallied {number} knights, who come next round."), DICE, "heal"),
    "deposed": Wording(_("{knight} lost the unit to another leader."), tone="turn"),
    "arrive": Wording(_("{unit}: {number} knights came to the rally."), tone="heal"),
    "toll": Wording(_("{unit}, followers ({number}): killed {killed}, wounded {wounded}, captured {captured}."), TOLL),
    "army-toll": Wording(
        _("{unit}, out of {number} fighters: killed {killed}, wounded {wounded}, captured {captured}."), TOLL
    ),
    "exalted": Wording(
        _("{knight} is exalted by {passion}: {skill} is doubled."),
        (_("The passion rises by 1, and earns a check."),),
        "heal",
    ),
    "inspired": Wording(
        _("{knight} is inspired by {passion}, in {skill}."), (_("The passion earns a check."),), "heal"
    ),
    "disheartened": Wording(_("{knight} is disheartened."), (_("{passion} falls by 1."),), "hit"),
    "mad": Wording(_("{knight} went mad, and left the field."), (_("{passion} falls by 1."),), "turn"),
    "finds": Wording(_("{knight} came upon {what}."), (_("Rolled {roll}."),)),
    "beats": Wording(_("{knight} beat {who}, for {glory} Glory."), tone="turn"),
    "wins-prize": Wording(_("{knight} won the fight for {what}: +{bonus} to the next event."), tone="turn"),
    "battalion-rallies": Wording(_("{knight} rallied the whole battalion, for {glory} Glory."), tone="turn"),
    "men-rally": Wording(_("{number} men stood with {knight}."), DICE, "heal"),
    "cuts-down": Wording(_("{knight} cut down fugitives: {number}.")),
    "camp": Wording(_("{knight} found the enemy camp. In pounds: {pounds}."), DICE, "heal"),
    "hurt-chasing": Wording(_("A fugitive turned on {knight}, for {damage}."), DICE),
    "ambushed": Wording(_("{knight} was ambushed, for {damage}."), DICE),
    "outcome": Wording(
        _("The outcome: {verdict}."),
        (_("Rolled {roll}, for a total of {total}."), _("That is: {modifiers_parts}.")),
        "turn",
    ),
    "ruled-outcome": Wording(_("The outcome: {verdict}."), (_("The story decided it."),), "gm"),
    "followers-win": Wording(_("The followers carried the day."), tone="turn"),
    "followers-failure": Wording(_("The followers retreated."), tone="turn"),
    "followers-fumble": Wording(_("The followers routed."), tone="turn"),
    "glory": Wording(
        _("{knight} earned {glory} Glory."),
        (
            _("{by_the_rules} by the rules, {amendment} by the GM."),
            _("Fighting {for_fighting} + command {for_command} + feats {for_feats}."),
            (
                _("Base {base} × rounds {results} × outcome {victory} × odds {odds} = {fighting}."),
                _("Base {base} × rounds {results} × outcome {victory} × odds {odds}."),
            ),
            _("Command of the army: base {base} × rounds {rounds} × outcome {victory} = {for_the_army}."),
            _("Command of a battalion: base {base} × rounds {rounds} × outcome {victory} ÷ 3 = {for_a_battalion}."),
            # Only the logs of the first release have these two.
            _("For command: {command}."),
            _("For feats: {feats}."),
        ),
        "heal",
    ),
    "gm-knight": Wording(_("The GM changed {knight}: {status}."), (_("{knight}: {left} hp left."),), "gm"),
    "gm-rounds": Wording(_("The GM set the number of rounds to {rounds}."), tone="gm"),
    "amended": Wording(
        _("The GM amended what {knight} takes from the battle: {glory} Glory."),
        (
            _("{by_the_rules} by the rules, {amendment} by the GM."),
            _("{knight}: {left} hp left."),
            _("Status: {status}."),
            _("Plunder, in pounds: {pounds}."),
        ),
        "gm",
    ),
    "applied": Wording(_("The GM applied the aftermath."), tone="gm"),
}
