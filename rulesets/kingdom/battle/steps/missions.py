"""What a mission's result does on the field."""

from msgspec.structs import replace

from rulesets.core import limits
from rulesets.core.events import Event
from rulesets.core.play import figure, public
from rulesets.core.text import phrase, require_between, require_one_of
from rulesets.core.visibility import PUBLIC, WORKINGS, SecretTag
from rulesets.kingdom.army import sheet
from rulesets.kingdom.battle.commands import AddModifier, Adjust, Override, SetField, SettleMission, Stake
from rulesets.kingdom.battle.state import Battle, Force, Ruling
from rulesets.kingdom.battle.steps.play import Play
from rulesets.kingdom.battle.steps.siege import worn
from rulesets.kingdom.tables import HIGHEST_MORALE, LOWEST_MORALE

MOST_STAKES = 20
MOST_AMOUNT = 99
FIGURES = {"om": "om", "dv": "dv", "om-dv": "om-dv", "damage": "damage", "morale-checks": "morale"}
"""The figure that each kind of modifier changes."""
FATES = ("absent", "captured", "killed")
OF_THE_TOWN = ("defense", "stores")
TOLD_AS_STAKES = {f"gm-{kind}": f"stake-{kind}" for kind in ("hp", "morale", "gives", "takes", "fortifications")}


def check_stakes(stakes: tuple[Stake, ...]) -> None:
    limits.require_at_most(len(stakes), MOST_STAKES, phrase("stakes"))
    for stake in stakes:
        require_between(stake.amount, -MOST_AMOUNT, MOST_AMOUNT, phrase("A stake’s amount"))


def check_mission(battle: Battle, command: SettleMission) -> None:
    check_stakes(command.stakes)
    for stake in command.stakes:
        if stake.army:
            require_one_of(stake.army, (force.key for force in battle.forces), phrase("army"))
        elif stake.kind not in OF_THE_TOWN:
            require_one_of(stake.side, (side.key for side in battle.sides), phrase("side"))


def targets(battle: Battle, stake: Stake) -> list[Force]:
    """List the armies that a stake falls on, among those that are on the field or on their way."""
    named = (
        force for force in battle.forces if stake.army == force.key or (not stake.army and stake.side == force.side)
    )
    return [force for force in named if force.fighting or force.arrives_in]


def without_entry(references: tuple[str, ...], kind: str, entry: str) -> tuple[str, ...]:
    return tuple(each for each in references if f"{kind}:{each.partition(':')[0]}" != entry)


def changed_hp(hp: int, hp_max: int, amount: int) -> int:
    """Return an army's hp after a stake, which never takes its last."""
    return max(1, min(hp_max, hp + amount))


def changed_morale(morale: int, amount: int) -> int:
    return max(LOWEST_MORALE, min(HIGHEST_MORALE, morale + amount))


def overrides_for(battle: Battle, name: str, stake: Stake) -> list[Override]:
    """Turn a stake into the overrides with which a GM would make the same change, if there are any."""
    if stake.kind in FIGURES:
        ruling = Ruling(name, FIGURES[stake.kind], stake.amount, stake.army, "" if stake.army else stake.side)  # type: ignore[arg-type]
        return [AddModifier(ruling)]
    if stake.kind == "defense":
        forts = (replace(fort, parts=worn(fort.parts, -stake.amount)) for fort in battle.fortifications)
        return [SetField(fortifications=tuple(forts))]
    return [adjust for force in targets(battle, stake) if (adjust := _adjustment(force, stake))]


def _adjustment(force: Force, stake: Stake) -> Adjust | None:
    army = force.army
    match stake.kind:
        case "hp":
            return Adjust(force.key, hp=changed_hp(force.hp, sheet.hp_max(army), stake.amount))
        case "morale":
            return Adjust(force.key, morale=changed_morale(army.morale, stake.amount))
        case "loses":
            resources = without_entry(army.resources, "resource", stake.entry)
            abilities = without_entry(army.abilities, "ability", stake.entry)
            return Adjust(force.key, resources=resources, abilities=abilities)
        case "ambush" | "heroics":
            others = without_entry(force.conditions, "position", f"position:{stake.kind}")
            added = "ambush" if stake.kind == "ambush" else f"heroics:{stake.amount}"
            return Adjust(force.key, conditions=(*others, added))
    return None


def as_stake(event: Event) -> Event:
    """Reword an override's event, so that the log does not put a mission's work down to the GM."""
    return replace(event, kind=TOLD_AS_STAKES.get(event.kind, event.kind))


def move_people(play: Play, stake: Stake) -> None:
    """Take away the commanders, or hold back the armies, that a stake names."""
    for force in targets(play.battle, stake):
        if stake.kind in FATES and force.army.commander:
            name = figure(force, "commander", force.army.commander.name)
            force.army = replace(force.army, commander=None)
            play.tell("commander-absent" if stake.kind == "absent" else f"fate-{stake.kind}", force, commander=name)
        elif stake.kind == "never":
            force.status, force.arrives_in = "withdrawn", 0
            play.tell("never-arrives", force)
        elif stake.kind == "arrives" and stake.amount > play.battle.round:
            force.status, force.arrives_in = "withdrawn", stake.amount
            play.tell("is-delayed", force, round=figure(force, WORKINGS, stake.amount))
        elif stake.kind == "arrives":
            arrive(play, force)


def arrive(play: Play, force: Force) -> None:
    if force.arrives_in:
        force.status, force.arrives_in = "fighting", 0
        if play.battle.melee_rounds:
            force.strategy = force.opening_strategy
        play.tell("arrives", force)


def tell_result(play: Play, command: SettleMission) -> None:
    """Tell how a mission ended, to those who may see what goes into its side's totals."""
    if not play.unwatched:
        tag = SecretTag(command.side, WORKINGS) if command.side else PUBLIC
        play.events.append(Event("mission-won" if command.won else "mission-lost", tag, {"name": public(command.name)}))
