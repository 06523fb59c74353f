"""What resources cost, and who can be given one."""

from collections.abc import Collection, Sequence
from math import floor
from typing import NamedTuple

from rulesets.core.text import Refusal, Text, phrase, plural
from rulesets.kingdom.army import ratings, sheet
from rulesets.kingdom.army.army import Army
from rulesets.kingdom.campaign.settlements import BUILDINGS
from rulesets.kingdom.catalogue.catalogue import Catalogue, Held
from rulesets.kingdom.catalogue.entries import Behavior
from rulesets.kingdom.options import Options
from rulesets.kingdom.tables import SIZES


class Kit(NamedTuple):
    """A resource, in the quantity that equips an army of this size."""

    held: Held
    size: str
    mount_cr: str = ""

    @property
    def reference(self) -> str:
        return self.held.key.removeprefix("resource:")

    @property
    def is_counted(self) -> bool:
        """Say whether the resource is bought one by one, whatever the army's size."""
        return self.held.entry.takes == "number"

    @property
    def price(self) -> int:
        price = self.held.entry.price
        if self.is_counted:
            return price * self.held.number
        quality = ratings.value(self.mount_cr) if self.mount_cr else 1
        return max(1, floor(price * quality * SIZES[self.size].multiplier)) if price else 0

    @property
    def resale(self) -> int:
        return self.price // 2


def is_ridden(held: Held) -> bool:
    return any(hook.behavior == Behavior.MOUNTED for hook in held.entry.hooks)


def kits(army: Army, catalogue: Catalogue) -> list[Kit]:
    holdings = (catalogue.held("resource", reference) for reference in army.resources)
    return [Kit(held, army.size, (army.mount_cr or "") if is_ridden(held) else "") for held in holdings]


def with_kit(army: Army, kit: Kit, catalogue: Catalogue) -> tuple[list[str], list[Kit]]:
    """Return the army's resources once it has this kit too, and the lesser grades that it then has no use for."""
    entry = kit.held.entry
    kept = []
    spare = []
    reference = kit.reference
    for own in kits(army, catalogue):
        if own.held.entry.slug == entry.slug and kit.is_counted:
            reference = f"{entry.slug}:{own.held.number + kit.held.number}"
        elif entry.slug in (own.held.entry.slug, own.held.entry.replaces):
            raise Refusal(phrase("{army} already has {resource}.", army=army.name, resource=own.held.entry.name))
        elif own.held.entry.slug == entry.replaces:
            spare.append(own)
        else:
            kept.append(own.reference)
    catalogue.held("resource", reference)
    return [*kept, reference], spare


def warnings(
    army: Army, kit: Kit, catalogue: Catalogue, buildings: Collection[str] | None, *, brewers: bool = False
) -> list[Text]:
    """List the objections to a purchase that the GM can overrule. `buildings` is None where nothing has to be made."""
    entry = kit.held.entry
    found = list[Text]()
    behaviors = {hook.behavior for hook in entry.hooks}
    brewed = brewers and Behavior.DRINKS in behaviors
    if buildings is not None and entry.buildings and not brewed and not set(entry.buildings) & set(buildings):
        names = tuple(BUILDINGS[slug].name if slug in BUILDINGS else slug for slug in entry.buildings)
        found.append(
            phrase(
                "{resource}: no settlement has one of the buildings needed ({buildings}).",
                resource=entry.name,
                buildings=names,
            )
        )
    if Behavior.BESIEGES in behaviors and sheet.constant_sources(army, catalogue, Behavior.MINDLESS):
        found.append(phrase("Mindless troops cannot normally work siege engines."))
    return found


def check_sharing(kit: Kit, takers: Sequence[Army], options: Options) -> None:
    """Refuse to share a kit among armies that it cannot equip."""
    if not takers:
        raise Refusal(phrase("Choose who receives it."), "takers")
    heads = SIZES[kit.size].heads
    needed = sum(SIZES[army.size].heads for army in takers)
    if kit.is_counted:
        if len(takers) > kit.held.number:
            raise Refusal(
                plural(
                    "There is only {number} to share.",
                    "There are only {number} to share.",
                    "number",
                    number=kit.held.number,
                ),
                "takers",
            )
    elif needed > heads and (len(takers) > 1 or options.transfers != "any"):
        raise Refusal(
            plural(
                "It equips {heads} soldier, and the armies chosen have {needed}.",
                "It equips {heads} soldiers, and the armies chosen have {needed}.",
                "heads",
                heads=heads,
                needed=needed,
            ),
            "takers",
        )


def shares(kit: Kit, number: int, catalogue: Catalogue) -> list[Kit | None]:
    """Return what each of `number` armies gets of a kit. Things that are counted are dealt out, and may run short."""
    if not kit.is_counted:
        return [kit] * number
    counts = (len(range(first, kit.held.number, number)) for first in range(number))
    return [
        kit._replace(held=catalogue.held("resource", f"{kit.held.entry.slug}:{count}")) if count else None
        for count in counts
    ]
