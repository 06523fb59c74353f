"""What a mass combat's recap tells of."""

from collections.abc import Iterator, Sequence

from rulesets.core.events import SeenEvent
from rulesets.core.highlights import DECISIVE, MAJOR, MINOR, NOTABLE, Highlights, Moment, by_kind, moment
from rulesets.core.text import Phrase, Text, listed, phrase
from rulesets.kingdom.battle.steps.attacks import NATURAL_HIT

BLOWS = ("melee-damage", "ranged-damage", "parting-damage")
HEAVY_BLOW = 4
TOLD: dict[str, tuple[int, Phrase | None]] = {
    "gm-heroics": (MAJOR, None),
    "surrenders": (DECISIVE, phrase("With no way out, {army} surrendered.")),
    "withdrawn": (MAJOR, phrase("{army} withdrew in good order.")),
    "rises": (MAJOR, phrase("{army} fell, and rose again.")),
    "fights-on": (MAJOR, phrase("{army} made one last stand.")),
    "spawns": (NOTABLE, phrase("The fallen rose to serve {army}.")),
    "reinforces": (MAJOR, phrase("{army} joined the fight.")),
    "arrives": (MAJOR, phrase("{army} joined the fight.")),
    "never-arrives": (MAJOR, phrase("{army} never came.")),
    "commander-absent": (NOTABLE, None),
    "engine-wrecked": (MINOR + 10, phrase("{enemy} lost a siege engine to {army}.")),
    "mission-won": (DECISIVE + 10, phrase("The mission “{name}” succeeded.")),
    "mission-lost": (DECISIVE + 10, phrase("The mission “{name}” failed.")),
    "ambush-sprung": (MAJOR, phrase("{army} caught {enemy} in an ambush.")),
    "fear-failed": (MINOR + 10, phrase("{army} faltered in fear of {enemy}.")),
    "rout-passed": (MINOR + 10, phrase("{army} came close to breaking, and held.")),
    "bombards": (NOTABLE, phrase("The engines of {army} battered the walls.")),
}
FALLS = {
    ("defeated", "melee-damage"): (
        phrase("{army} cut down {enemy}."),
        phrase("{enemy} fell to {army}."),
        phrase("{army} finished off {enemy}."),
    ),
    ("defeated", "ranged-damage"): (
        phrase("Volleys from {army} destroyed {enemy}."),
        phrase("{enemy} fell under the fire of {army}."),
    ),
    ("defeated", "parting-damage"): (phrase("{army} ran down {enemy} in full flight."),),
    ("routed", "melee-damage"): (
        phrase("{army} put {enemy} to flight."),
        phrase("{enemy} broke under the attack of {army}."),
    ),
    ("routed", "ranged-damage"): (phrase("{enemy} broke and ran under the fire of {army}."),),
}
"""How an army's fall is told, by what became of it and by the blow that did most to bring that about."""
FALLS_BY_TWENTY = {
    "defeated": phrase("A natural 20 from {army} wiped out {enemy}."),
    "routed": phrase("A natural 20 from {army} put {enemy} to flight."),
}
FALLS_UNAIDED = {"defeated": phrase("That was the end of {army}."), "routed": phrase("{army} broke and ran.")}
FATES = {
    "killed": phrase("{commander}, who led {army}, was killed."),
    "captured": phrase("{commander}, who led {army}, is a captive."),
    "escaped": phrase("{commander}, who led {army}, got away."),
}


def moments(turn: Sequence[SeenEvent]) -> Iterator[Moment]:
    yield from by_kind(turn, TOLD)
    blows = sorted((event for event in turn if event.kind in BLOWS), key=lambda blow: -blow.numbers.get("damage", 0))
    falls: dict[str, list[SeenEvent]] = {}
    for event in turn:
        if event.kind in FALLS_UNAIDED:
            falls.setdefault(event.force("army"), []).append(event)
    for army, (fall, *later) in falls.items():
        taken = [blow for blow in blows if blow.is_about("enemy", army)]
        blows = [blow for blow in blows if blow not in taken]
        yield _fall(fall, next((blow for blow in taken if blow.place < fall.place), None), is_caught=bool(later))
    yield from map(_blow, blows)
    stumble = phrase("A natural 1 threw {army} into disorder.")
    yield from (moment(event, MINOR + 5, stumble, sort="stumble") for event in turn if "stumble" in event.numbers)


def _fall(fall: SeenEvent, blow: SeenEvent | None, *, is_caught: bool) -> Moment:
    """Tell how an army fell. One that `is_caught` was routed, and then destroyed by parting shots."""
    if blow and blow.numbers.get("roll") == NATURAL_HIT:
        told = moment(blow, DECISIVE + 10, FALLS_BY_TWENTY[fall.kind], sort="felled by a 20")
    elif blow and (fall.kind, blow.kind) in FALLS:
        told = moment(blow, DECISIVE, *FALLS[fall.kind, blow.kind], sort=fall.kind)
    else:
        told = moment(fall, DECISIVE, FALLS_UNAIDED[fall.kind])
    return told._replace(place=fall.place, then=[phrase("Parting shots ended the army.")] if is_caught else [])


def _blow(blow: SeenEvent) -> Moment:
    damage = blow.numbers.get("damage", 0)
    if blow.numbers.get("roll") == NATURAL_HIT:
        told = phrase("{army} rolled a natural 20 against {enemy}, for {damage} damage.")
        veiled = phrase("{army} rolled a natural 20 against {enemy}.")
        return moment(blow, MAJOR + min(damage, 15), told if damage else veiled, sort="twenty")
    if damage < HEAVY_BLOW:
        return moment(blow, MINOR + damage, phrase("{army} drew blood from {enemy}."), sort="blow")
    if blow.kind == "ranged-damage":
        tellings = (
            phrase("A volley from {army} cost {enemy} {damage} hp."),
            phrase("{enemy} lost {damage} hp to the fire of {army}."),
        )
    else:
        tellings = (
            phrase("{army} tore into {enemy}, for {damage} damage."),
            phrase("{enemy} took {damage} damage from {army}."),
        )
    return moment(blow, MINOR + min(2 * damage, 30), *tellings, sort="blow")


def sequels(events: Sequence[SeenEvent]) -> Iterator[Text]:
    """Tell of the aftermath: commanders' fates, as the GM last left them, then XP and who gained or must rally."""
    fates = {event.force("army"): event for event in events if event.kind.removeprefix("gm-").startswith("fate-")}
    for fate, telling in FATES.items():
        yield from (told for each in fates.values() if each.kind.endswith(fate) and (told := each.fill(telling)))
    last = {event.kind: event for event in events}
    if (earned := last.get("xp")) and (applied := last.get("applied", earned)).numbers.get("xp"):
        yield phrase("The victory is worth {xp} XP.", xp=applied.numbers["xp"])
    tellings = {
        "shaken": phrase("The rout costs {names} 1 Morale."),
        "loyalty-passed": phrase("Morale rises for {names}."),
        "boon-passed": phrase("A new boon goes to {names}."),
    }
    amended = {event.force("army") for event in events if event.kind == "gm-amends"}
    for kind, telling in tellings.items():
        blank = "commander" if kind == "boon-passed" else "army"
        told_of = [each for each in events if each.kind == kind and each.force("army") not in amended]
        if names := [each.blanks[blank] for each in told_of if blank in each.blanks]:
            yield telling.filled({"names": listed(names, 4)})
    yield from (event.line.headline for event in events if event.kind == "mourned")


HIGHLIGHTS = Highlights(moments, sequels)
