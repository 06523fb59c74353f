"""An army's sheet as one viewer may see it, outside any battle."""

from msgspec import Struct

from rulesets.core.modifiers import Breakdown, Term, break_down
from rulesets.core.text import Text, phrase
from rulesets.core.visibility import GM, SecretTag, Viewer
from rulesets.kingdom.army import sheet, validation
from rulesets.kingdom.army.army import SHEET_FIGURES, Army
from rulesets.kingdom.campaign.equipment import kits
from rulesets.kingdom.catalogue.catalogue import Catalogue
from rulesets.kingdom.glossary import Glossary
from rulesets.kingdom.options import Options
from rulesets.kingdom.tables import ALIGNMENTS, CREATURE_TYPES, SIZES


class StatBlock(Struct, frozen=True):
    """An army's sheet, without what the viewer may not know."""

    name: str
    figures: dict[str, Breakdown]
    acr: str = ""
    size: Text = ""
    makeup: Text = ""
    speed: int = 0
    shoots: bool = False
    tactic_cap: int = 0
    tactics: tuple[Term, ...] = ()
    resources: tuple[Term, ...] = ()
    abilities: tuple[Term, ...] = ()
    boons: tuple[Term, ...] = ()
    warnings: tuple[Text, ...] = ()
    worth: int = 0
    """What the army's resources cost to buy, in BP."""


def stat_block(key: str, army: Army, catalogue: Catalogue, options: Options, viewer: Viewer) -> StatBlock:
    words = Glossary(catalogue, options)
    totals = {str(figure): sheet.total(army, catalogue, figure) for figure in SHEET_FIGURES}
    totals["morale"] = sheet.morale_total(army, catalogue, options)
    knows_all = viewer.knows(key)
    sees_entries = viewer.sees(SecretTag(key, "entries"))
    figures = {
        name: break_down(total, words, GM) if knows_all else Breakdown(total.value, ())
        for name, total in totals.items()
        if viewer.sees(SecretTag(key, "hp" if name == "hp_max" else name))
    }
    acr = sheet.acr(army) if "acr" in figures else ""
    if not sees_entries:
        return StatBlock(army.name, figures, acr, SIZES[army.size].name if viewer.sees(SecretTag(key, "size")) else "")
    size = SIZES[army.size]
    makeup = (
        phrase("{size} army of {heads}", size=size.name, heads=size.heads),
        army.creature,
        CREATURE_TYPES.get(army.creature_type),
        ALIGNMENTS.get(army.alignment),
    )
    return StatBlock(
        army.name,
        figures,
        acr,
        size.name,
        tuple(filter(None, makeup)) if knows_all else "",
        army.speed if knows_all else 0,
        sheet.shoots(army, catalogue),
        sheet.tactic_cap(army) if knows_all else 0,
        tactics=tuple(catalogue.term("tactic", tactic) for tactic in sheet.known_tactics(army, catalogue)),
        resources=tuple(catalogue.term("resource", resource) for resource in army.resources),
        abilities=tuple(catalogue.term("ability", ability) for ability in army.abilities),
        boons=tuple(words(held.key) for held in sheet.boons(army, catalogue)),
        warnings=tuple(validation.army_warnings(army, catalogue)) if viewer.gm else (),
        worth=sum(kit.price for kit in kits(army, catalogue)) if knows_all else 0,
    )
