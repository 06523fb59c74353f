"""How each kind of event reads in the log."""

from rulesets.core.events import Wording
from rulesets.core.play import ENDINGS
from rulesets.core.text import phrase, plural

DICE = (phrase("Rolled {rolls}."),)
LEFT = (phrase("{who}: {left} hp left."),)
STOPPED = (phrase("{damage}, less {shielded} for armor and shield."), phrase("{damage}, less {armor} for armor."))
# Only the French has a singular.
AGAINST_HP = (plural("Rolled {roll}, against {left} hp left.", "Rolled {roll}, against {left} hp left.", "left"),)
TOLL = (phrase("Captives taken: {captives}."),)

WORDINGS = ENDINGS | {
    "rolls": Wording(
        phrase("{who}, {skill}: {grade}."),
        (
            (phrase("Rolled {roll}, against {score}."), phrase("Rolled {roll}.")),
            phrase("That is: {score_parts}."),
            phrase("With the skill’s excess over 20, the die counts as {counted}."),
        ),
        "quiet",
    ),
    "tactics": Wording(phrase("{side}: {modifier} to the rolls of its battalions’ commanders.")),
    "skirmish-plan": Wording(phrase("{side}: {modifier} to combat skills in the first round.")),
    "charge-ordered": Wording(phrase("{side}: {modifier} to the charge.")),
    "event": Wording(
        phrase("{unit}: {event} ({modifier})."), (*DICE, phrase("Bonus from the last round: {bonus}.")), "turn"
    ),
    "band-critical": Wording(phrase("{unit}: free, and sees an opening.")),
    "band-success": Wording(phrase("{unit}: free to choose.")),
    "band-failure": Wording(phrase("{unit}: engaged.")),
    "band-fumble": Wording(phrase("{unit}: engaged, and caught off guard.")),
    "does": Wording(phrase("{knight}: {deed}.")),
    "meets": Wording(phrase("{knight} met a foe: {who}.")),
    "tie": Wording(phrase("{knight} and the foe tied, so neither struck.")),
    "strikes": Wording(phrase("{who} struck {whom} for {damage}."), DICE),
    "wounded": Wording(phrase("{who} took a wound of {wound}."), (STOPPED, *LEFT), "hit"),
    "unhurt": Wording(phrase("{who} was not hurt."), (STOPPED,)),
    "knocked-down": Wording(phrase("{who} was knocked down."), tone="hit"),
    "unhorsed": Wording(phrase("{who} was unhorsed."), tone="hit"),
    "falls": Wording(phrase("{who} took {wound} from the fall."), (*DICE, *LEFT), "hit"),
    "major": Wording(phrase("{who}: a major wound."), (phrase("It is at least CON, and needs chirurgery."),), "hit"),
    "mortal": Wording(
        phrase("{who}: a mortal wound."), (phrase("It is at least the full hp, and needs chirurgery."),), "hit"
    ),
    "reels": Wording(phrase("{who} reeled."), AGAINST_HP),
    "stays-awake": Wording(phrase("{who} stayed conscious."), AGAINST_HP),
    "daunted": Wording(phrase("{who} had no heart to fight on."), tone="turn"),
    "unconscious": Wording(
        phrase("{who} lies unconscious."), (phrase("There may be a waking moment, long enough to speak."),), "turn"
    ),
    "dying": Wording(
        phrase("{who} lies dying."),
        (phrase("Without healing, death comes by midnight. There may be time for last words."),),
        "turn",
    ),
    "dead": Wording(phrase("{knight} died before midnight."), tone="turn"),
    "lance-breaks": Wording(phrase("{who} broke a lance.")),
    "weapon-dropped": Wording(phrase("{who} dropped a sword.")),
    "weapon-broken": Wording(phrase("{who} broke a weapon.")),
    "treated": Wording(phrase("{knight} healed {who} by {change}."), LEFT, "heal"),
    "botched": Wording(phrase("{knight} made the wound of {who} worse by {change}."), LEFT, "hit"),
    "already-treated": Wording(phrase("{knight} found {who} already being treated.")),
    "gets-away": Wording(phrase("{knight} got away.")),
    "held": Wording(phrase("{knight} could not get away.")),
    "ransomed": Wording(phrase("{knight} is held for ransom. In pounds: {ransom}."), tone="turn"),
    "prisoner": Wording(phrase("{knight} is at the mercy of a foe who takes no ransom."), tone="turn"),
    "alone": Wording(phrase("{knight} is alone now.")),
    "rejoins": Wording(phrase("{knight} found the unit again."), tone="heal"),
    "remounts": Wording(phrase("{knight} caught a horse."), tone="heal"),
    "loots": Wording(phrase("{knight} looted the fallen. In pounds: {pounds}."), DICE),
    "rallies-critical": Wording(
        plural("{knight} rallied {number} knight at once.", "{knight} rallied {number} knights at once.", "number"),
        DICE,
        "heal",
    ),
    "rallies-success": Wording(
        plural(
            "{knight} rallied {number} knight, who comes next round.",
            "{knight} rallied {number} knights, who come next round.",
            "number",
        ),
        DICE,
        "heal",
    ),
    "deposed": Wording(phrase("{knight} lost the unit to another leader."), tone="turn"),
    "arrive": Wording(
        plural("{unit}: {number} knight came to the rally.", "{unit}: {number} knights came to the rally.", "number"),
        tone="heal",
    ),
    "toll": Wording(
        phrase("{unit}, followers ({number}): killed {killed}, wounded {wounded}, captured {captured}."), TOLL
    ),
    "army-toll": Wording(
        plural(
            "{unit}, out of {number} fighter: killed {killed}, wounded {wounded}, captured {captured}.",
            "{unit}, out of {number} fighters: killed {killed}, wounded {wounded}, captured {captured}.",
            "number",
        ),
        TOLL,
    ),
    "exalted": Wording(
        phrase("{knight} is exalted by {passion}: {skill} is doubled."),
        (phrase("The passion rises by 1, and earns a check."),),
        "heal",
    ),
    "inspired": Wording(
        phrase("{knight} is inspired by {passion}, in {skill}."), (phrase("The passion earns a check."),), "heal"
    ),
    "disheartened": Wording(phrase("{knight} is disheartened."), (phrase("{passion} falls by 1."),), "hit"),
    "mad": Wording(phrase("{knight} went mad, and left the field."), (phrase("{passion} falls by 1."),), "turn"),
    "finds": Wording(phrase("{knight} came upon {what}."), (phrase("Rolled {roll}."),)),
    "beats": Wording(phrase("{knight} beat {who}, for {glory} Glory."), tone="turn"),
    "wins-prize": Wording(phrase("{knight} won the fight for {what}: +{bonus} to the next event."), tone="turn"),
    "battalion-rallies": Wording(phrase("{knight} rallied the whole battalion, for {glory} Glory."), tone="turn"),
    "men-rally": Wording(
        plural("{number} man stood with {knight}.", "{number} men stood with {knight}.", "number"), DICE, "heal"
    ),
    "cuts-down": Wording(phrase("{knight} cut down fugitives: {number}.")),
    "camp": Wording(phrase("{knight} found the enemy camp. In pounds: {pounds}."), DICE, "heal"),
    "hurt-chasing": Wording(phrase("A fugitive turned on {knight}, for {damage}."), DICE),
    "ambushed": Wording(phrase("{knight} was ambushed, for {damage}."), DICE),
    "outcome": Wording(
        phrase("The outcome: {verdict}."),
        (phrase("Rolled {roll}, for a total of {total}."), phrase("That is: {modifiers_parts}.")),
        "turn",
    ),
    "ruled-outcome": Wording(phrase("The outcome: {verdict}."), (phrase("The story decided it."),), "gm"),
    "followers-win": Wording(phrase("The followers carried the day."), tone="turn"),
    "followers-failure": Wording(phrase("The followers retreated."), tone="turn"),
    "followers-fumble": Wording(phrase("The followers routed."), tone="turn"),
    "glory": Wording(
        phrase("{knight} earned {glory} Glory."),
        (
            phrase("{by_the_rules} by the rules, {amendment} by the GM."),
            phrase("Fighting {for_fighting} + command {for_command} + feats {for_feats}."),
            (
                phrase("Base {base} × rounds {results} × outcome {victory} × odds {odds} = {fighting}."),
                phrase("Base {base} × rounds {results} × outcome {victory} × odds {odds}."),
            ),
            phrase("Command of the army: base {base} × rounds {rounds} × outcome {victory} = {for_the_army}."),
            phrase(
                "Command of a battalion: base {base} × rounds {rounds} × outcome {victory} ÷ 3 = {for_a_battalion}."
            ),
            # Only the logs of the first release have these two.
            phrase("For command: {command}."),
            phrase("For feats: {feats}."),
        ),
        "heal",
    ),
    "gm-knight": Wording(phrase("The GM changed {knight}: {status}."), (phrase("{knight}: {left} hp left."),), "gm"),
    "gm-rounds": Wording(phrase("The GM set the number of rounds to {rounds}."), tone="gm"),
    "amended": Wording(
        phrase("The GM amended what {knight} takes from the battle: {glory} Glory."),
        (
            phrase("{by_the_rules} by the rules, {amendment} by the GM."),
            phrase("{knight}: {left} hp left."),
            phrase("Status: {status}."),
            phrase("Plunder, in pounds: {pounds}."),
        ),
        "gm",
    ),
    "applied": Wording(phrase("The GM applied the aftermath."), tone="gm"),
}
