"""The catalogue entries that bear on an army in battle, and the works that shelter it."""

from rulesets.kingdom import sheet
from rulesets.kingdom.catalogue import Held
from rulesets.kingdom.entries import Behavior
from rulesets.kingdom.state import Battle, Force, Work


def holdings(battle: Battle, force: Force) -> list[Held]:
    catalogue = battle.catalogue
    held = sheet.equipment(force.army, catalogue) + sheet.boons(force.army, catalogue)
    slugs = {each.entry.slug for each in held}
    held += [
        catalogue.held("ability", force.using[each.entry.key])
        for each in held
        if each.entry.power
        and each.entry.power.grants
        and force.using.get(each.entry.key, each.entry.slug) not in slugs
    ]
    held.append(catalogue.held("tactic", force.tactic))
    # A feint pays off in the next round, whatever the tactic is by then.
    if force.feinted and force.springs_in == battle.round and force.feinted[0] != force.tactic:
        held.append(catalogue.held("tactic", force.feinted[0]))
    held += [catalogue.held("position", reference) for reference in force.conditions]
    weather = (catalogue.held("field", reference) for reference in battle.conditions)
    return held + [each for each in weather if each.entry.slug not in force.exempt]


def influences(battle: Battle) -> list[Force]:
    """Armies that may hold something that bears on another. Most do not, which keeps a large battle quick."""
    reach, outward = battle.catalogue.reach_others, battle.catalogue.outward
    if reach(battle.conditions):
        return battle.forces
    return [
        force
        for force in battle.forces
        if force.tactic in outward
        or force.feinted
        or (force.using and reach(tuple(force.using.values())))
        or reach(
            force.army.abilities
            + force.army.resources
            + force.conditions
            + (force.army.commander.boons if force.army.commander else ())
        )
    ]


def bars(force: Force, held: list[Held]) -> dict[str, str]:
    """What the army cannot use just now, each with the key of the entry that bars it."""
    return {
        key: each.key
        for each in held
        if each.entry.bars and (each.entry.power is None or each.entry.key in force.using)
        for key in each.entry.bars
    }


def usable(battle: Battle, force: Force) -> list[Held]:
    held = holdings(battle, force)
    barred = bars(force, held)
    return [each for each in held if each.entry.key not in barred] if barred else held


def immunity(held: list[Held], against: Held) -> str:
    """The key of whatever, among these entries, makes an enemy's ability useless."""
    if against.entry.kind != "ability":
        return ""
    names = {against.entry.slug, against.entry.counts_as}
    for each in held:
        if any((each.value if slug == "value" else slug) in names for slug in each.entry.immune):
            return each.key
    return ""


def own_works(battle: Battle, force: Force) -> Held | None:
    positions = (battle.catalogue.held("position", reference) for reference in force.conditions)
    return next((held for held in positions if any(h.behavior == Behavior.FORTIFIED for h in held.entry.hooks)), None)


def works(battle: Battle, force: Force) -> list[Work]:
    """The parts of its own and its shared fortifications that still give Defense."""
    own = own_works(battle, force)
    parts = [Work("stone", own.number)] if own else []
    parts += [part for fort in battle.fortifications if fort.name == force.fortification for part in fort.parts]
    return [part for part in parts if part.defense > 0]
