"""An army of the bestiary's soldiers."""

from collections.abc import Iterator

from armies.models import Army
from armies.raising import services as raising
from campaigns.i18n import translate
from campaigns.models import Faction
from rulesets.core.text import Text, phrase
from rulesets.kingdom.bestiary.creature import Creature
from rulesets.kingdom.bestiary.soldiers import Soldiers, mounted
from rulesets.kingdom.catalogue.stock import STOCK


def remarks(soldiers: Soldiers) -> Iterator[Text]:
    """Yield what the army's stats do not show: the choices that are left, and the traits that have no effect."""
    if soldiers.to_choose:
        names = tuple(STOCK.of_kind("ability")[slug].name for slug in soldiers.to_choose)
        yield phrase("To add on its sheet, with your choice: {abilities}.", abilities=names)
    if soldiers.unused:
        yield phrase("No effect in mass combat: {traits}.", traits=soldiers.unused)


def notes_on(soldiers: Soldiers) -> str:
    return "\n".join(map(translate, remarks(soldiers)))


def army_of(soldiers: Soldiers, faction: Faction, size: str, mount: Creature | None, name: str = "") -> Army:
    """Build a new army of these soldiers, at full strength and not yet saved."""
    troops = soldiers.as_army(translate(soldiers.name), size)
    army = raising.of_troops(mounted(troops, mount) if mount else troops, faction, name)
    army.notes = notes_on(soldiers)
    return army
