"""How each kind of event reads in a kingdom's log."""

from rulesets.core.events import Wording
from rulesets.core.text import phrase

CHECK = (
    phrase("Rolled {roll} {bonus_signed} = {result}, against DC {dc}."),
    phrase("That is: {bonus_parts}."),
    phrase("A natural {natural} decides it, whatever the total."),
)
ROLLS = (phrase("Rolled {rolls}."),)

WORDINGS = {
    "event": Wording(phrase("{what}. {story}"), tone="turn", specific=(phrase("{what} ({place}). {story}"),)),
    "event-continues": Wording(
        phrase("Still going on: {what}."), tone="turn", specific=(phrase("Still going on: {what} ({place})."),)
    ),
    "settlers": Wording(
        phrase("They built: {what}."),
        (phrase("Building the same next to it in the next Edict phase ends the penalties."),),
        specific=(phrase("They built in {hex}: {what}."),),
    ),
    "check-passed": Wording(phrase("{purpose}: the {score} check succeeded."), CHECK, tone="heal"),
    "check-failed": Wording(phrase("{purpose}: the {score} check failed."), CHECK, tone="hit"),
    "check-anarchy": Wording(phrase("{purpose}: in anarchy, the {score} check failed."), tone="hit"),
    "settled-in-person": Wording(phrase("The party settled it in person."), tone="heal"),
    "hired": Wording(phrase("Adventurers were hired for {cost} BP, and gave +{bonus}.")),
    "changed": Wording(phrase("{cause}: {changes_parts}."), ROLLS),
    "changed-for-a-turn": Wording(phrase("{cause}, for a turn: {changes_parts}."), ROLLS),
    "changed-for-a-year": Wording(phrase("{cause}, for a year: {changes_parts}."), ROLLS),
    "next-consumption": Wording(phrase("The next Upkeep pays {percent}% of the Consumption.")),
    "upkeep-skipped": Wording(phrase("With no land, there is no Upkeep."), tone="quiet"),
    "consumption-paid": Wording(
        phrase("Consumption took {bp} BP, which left {treasury}."), (phrase("The granaries gave {eaten} BP."),)
    ),
    "item-arrived": Wording(phrase("A magic item ({grade}) is for sale in {town}."), tone="quiet"),
    "item-found": Wording(phrase("A magic item ({grade}) is for sale in {town}, for one turn."), tone="quiet"),
    "item-gone": Wording(phrase("A magic item left the market of {town}."), tone="quiet"),
    "item-sold": Wording(phrase("An item worth {gp} gp was sold in {town}, for {bp} BP.")),
    "withdrew": Wording(phrase("{bp} BP were withdrawn, as {gp} gp.")),
    "deposited": Wording(phrase("{gp} gp were deposited, as {bp} BP.")),
    "income": Wording(
        phrase("Taxes brought {taxes} BP. The treasury holds {treasury}."),
        (
            phrase("Taxes are a third of the check’s {result}."),
            phrase("Mines and other income added {works} BP."),
            phrase("Sieges kept {cut_off} BP of taxes from it."),
        ),
        tone="heal",
    ),
    "no-treasurer": Wording(phrase("With no treasurer, nothing was collected."), tone="hit"),
    "claimed": Wording(phrase("{hex} was claimed.")),
    "abandoned": Wording(phrase("{hex} was abandoned.")),
    "hex-lost": Wording(phrase("{hex} was lost."), tone="turn"),
    "hex-cut-off": Wording(phrase("{hex} was cut off from the capital, and lost."), tone="turn"),
    "town-freed": Wording(phrase("{town} became a free city."), tone="turn"),
    "improved": Wording(phrase("Built in {hex}: {what}.")),
    "improvement-lost": Wording(phrase("Destroyed in {hex}: {what}."), tone="hit"),
    "site-prepared": Wording(phrase("Work began on a site in {hex}."), (phrase("Months to go: {months}."),)),
    "founded": Wording(phrase("{town} was founded, in {hex}."), tone="turn"),
    "district-added": Wording(phrase("{town} gained a district.")),
    "built": Wording(phrase("Built in {town}: {what}.")),
    "upgraded": Wording(phrase("Upgraded in {town}: {old} to {what}.")),
    "placed": Wording(phrase("Placed in {town}: {what}."), tone="quiet"),
    "demolished": Wording(phrase("Demolished in {town}: {what}.")),
    "repaired": Wording(phrase("Repaired in {town}: {what}.")),
    "damaged": Wording(phrase("Damaged in {town}: {what}."), tone="hit"),
    "destroyed": Wording(phrase("Destroyed in {town}: {what}."), tone="hit"),
    "gift": Wording(phrase("Given to {town}: {what}."), tone="heal"),
    "edict-issued": Wording(phrase("Edict. {what}: {step}.")),
    "appointed": Wording(phrase("{leader} took office: {role}.")),
    "left-role": Wording(phrase("{leader} left office: {role}.")),
    "role-unsettled": Wording(phrase("Counts as vacant until the next turn ends: {role}."), tone="hit"),
    "role-changing-hands": Wording(phrase("Counts as vacant until this turn ends: {role}."), tone="hit"),
    "capital-moved": Wording(phrase("{town} became the capital."), tone="turn"),
    "xp-earned": Wording(
        phrase("The leaders earned {xp} XP."),
        (
            phrase("The kingdom reached Size {size}."),
            phrase("A settlement reached {lots} lots."),
            phrase("{capital} became its first capital."),
        ),
        tone="heal",
    ),
    "kingdom-ended": Wording(phrase("With no land for a whole turn, the kingdom came to an end."), tone="end"),
    "effect-ended": Wording(phrase("No longer in effect: {what}."), tone="quiet"),
    "no-event": Wording(phrase("The month passed without an event."), tone="quiet"),
    "event-goes-on": Wording(phrase("It goes on next turn."), tone="hit"),
    "event-ends": Wording(phrase("It is over."), tone="heal"),
    "event-left-behind": Wording(phrase("No longer the kingdom’s concern: {what}."), tone="quiet"),
    "festival": Wording(phrase("A festival is held in {town}, at no cost. The GM says what it gives."), tone="heal"),
    "another-den": Wording(phrase("Another den opens next turn, in {town}."), tone="hit"),
    "exhibits": Wording(phrase("The museum of {town} gained {gp} gp of exhibits.")),
    "offer-embassy": Wording(phrase("The envoy offers an embassy.")),
    "offer-treaty": Wording(phrase("The envoy offers a treaty.")),
    "offer-alliance": Wording(phrase("The envoy offers an alliance.")),
    "feast-attended": Wording(
        phrase("For a year, the kingdom has Fame +1 with that realm, and +2 on edicts about it.")
    ),
    "feast-declined": Wording(phrase("The leaders declined."), tone="quiet"),
    "rush-lifted": Wording(
        phrase("The settlers were brought into line, and the land rush’s penalties ended."), tone="heal"
    ),
    "targeted": Wording(phrase("The target is {leader} ({role}).")),
    "assassinated": Wording(phrase("{leader} was killed."), tone="turn"),
    "survived": Wording(phrase("{leader} survived."), tone="heal"),
    "demand-built": Wording(phrase("They want this built by next turn: {what}.")),
    "demand-removed": Wording(phrase("They want this removed by next turn: {what}.")),
    "demand-met": Wording(phrase("The people’s demand was met: {what}."), tone="heal"),
    "demand-unmet": Wording(phrase("The people’s demand went unmet: {what}."), tone="hit"),
    "hex-struck": Wording(phrase("It strikes {hex}.")),
    "building-struck": Wording(phrase("It threatens: {what}.")),
    "monster": Wording(phrase("Its CR is {cr}.")),
    "plague-spreads": Wording(phrase("The plague spread to {hex}."), tone="hit"),
    "crops-failed": Wording(
        phrase("At the next Upkeep, the farms in and next to that hex save {saves} BP each."), tone="hit"
    ),
    "squatters-left": Wording(phrase("The squatters left. They need a house or a tenement by next turn.")),
    "squatters-housed": Wording(phrase("The squatters were housed."), tone="heal"),
    "squatters-unhoused": Wording(phrase("The squatters were left with no roof."), tone="hit"),
}
