"""The import of armies that already exist elsewhere. They join as they stand: nothing is paid or rolled."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from armies.change_types import IMPORTED
from armies.fields import owned_by
from armies.importing import stated_figures
from armies.models import Army
from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.history.recorder import Recorder
from campaigns.models import Campaign, ChronicleEntry, Faction, Penalty, Settlement
from campaigns.models.faction import SCORES
from campaigns.names import natural
from catalogue.models import catalogue_of
from commanders.models import Commander
from rulesets.core.calendar import MINUTES_A_DAY
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom.army import army as rules
from rulesets.kingdom.army import sheet, validation
from rulesets.kingdom.campaign.day import deserts
from rulesets.kingdom.campaign.settlements import quarters_for
from rulesets.kingdom.tables import SIZES


@dataclass(frozen=True)
class ImportedArmy:
    """An army to import. `stated` is in the parser's terms, with `side` and `captor` as names.

    A field that is not stated takes its default in a new army, and stays as it is in an army that is replaced.
    """

    stated: Mapping[str, Any]
    replaces: bool = False
    default_side: str = ""


class Rejected(Refusal):
    """The refusal of one army of an import, with that army's index."""

    def __init__(self, index: int, refusal: Refusal) -> None:
        super().__init__(refusal.reason, refusal.field)
        self.index = index


def may_set_date(campaign: Campaign) -> bool:
    """Say whether an import may set the date. Once a day has passed in the app, only advancing time moves it."""
    passed = ChronicleEntry.current(campaign).filter(deed__in=chronicle.change_types_of("time"))
    return not passed.exists() and not campaign.advance_set.filter(finished=False).exists()


def import_armies(
    *,
    seat: Seat,
    armies: Sequence[ImportedArmy],
    day: int | None = None,
    scores_include_losses: bool = True,
    kinds: Mapping[str, str] | None = None,
) -> ChronicleEntry:
    """Import all the armies, or none: raise Rejected for the first that is refused."""
    names = [each.stated["name"] for each in armies]
    subject = ", ".join(names[:3])
    if len(names) > 3:
        subject += f" (+{len(names) - 3})"
    with chronicle.change(seat, IMPORTED, subject or seat.campaign.name) as recorder:
        if day not in (None, seat.campaign.today.day) and not may_set_date(seat.campaign):
            raise chronicle.Stale
        if day is not None:
            recorder.update_all([(seat.campaign, {"minute": day * MINUTES_A_DAY})])
        importer = ImportRun(recorder, kinds)
        for index, imported in enumerate(armies):
            try:
                importer.import_army(imported, scores_include_losses=scores_include_losses)
            except Refusal as refusal:
                raise Rejected(index, refusal) from None
    return recorder.entry


def _is_of_side(army: Army, stated: Mapping[str, Any]) -> bool:
    return "side" not in stated or natural(army.faction.name) == natural(stated["side"])


def _stands_alike(army: Army, stated: Mapping[str, Any]) -> bool:
    return army.is_standing == (stated.get("status", Army.Status.READY) in Army.STANDING)


def is_duplicate(namesakes: Sequence[Army], stated: Mapping[str, Any]) -> bool:
    """Say whether a stated army is one of these namesakes.

    An army of another side is not, nor is a new army that is named after a lost one.
    """
    return any(_is_of_side(army, stated) and _stands_alike(army, stated) for army in namesakes)


def choose_replaced(namesakes: Sequence[Army], stated: Mapping[str, Any]) -> Army:
    """Return the namesake that a stated army replaces. Raise a Refusal if several sides have a candidate."""
    for fits in (_is_of_side, _stands_alike):
        namesakes = [army for army in namesakes if fits(army, stated)] or namesakes
    if len(sides := tuple(dict.fromkeys(army.faction.name for army in namesakes))) > 1:
        raise Refusal(phrase("Several sides have an army of this name: {sides}. Choose one.", sides=sides), "side")
    return namesakes[-1]


class ImportRun:
    """The state of one import. `kinds` gives the kind of each new side by name, and the default is a faction."""

    def __init__(self, recorder: Recorder, kinds: Mapping[str, str] | None = None) -> None:
        self.recorder = recorder
        self.campaign = recorder.entry.campaign
        self.catalogue = catalogue_of(self.campaign)
        self.kinds = kinds or {}
        self.sides = {faction.name: faction for faction in Faction.current(self.campaign)}
        self.imported_pks: set[int] = set()
        self.new_settlements: set[str] = set()

    def side(self, name: str) -> Faction:
        """Return the side of this name, creating it if necessary."""
        if name not in self.sides:
            self.sides[name] = Faction.next_in(
                self.campaign, name=name, kind=self.kinds.get(name, Faction.Kind.FACTION)
            )
            self.recorder.save(self.sides[name])
        return self.sides[name]

    def import_army(self, imported: ImportedArmy, *, scores_include_losses: bool = True) -> Army:
        """Create or replace one army, with its commander and its reserve."""
        stated = imported.stated
        army = self.find_record(imported)
        former = army.as_raised if army.pk else None
        was_lost = army.status == Army.Status.DEFEATED
        if "side" in stated or not army.pk:
            army.faction = self.side(stated.get("side", imported.default_side))
        for name in ("status", "illness", "drained", "infected"):
            setattr(army, name, stated.get(name, getattr(army, name)))
        stated_figures.apply_figures(army, stated, self.catalogue)
        army.hp = _present_hp(army, former, stated)
        army.notes = _merged_notes(army.notes, stated.get("notes", ""))
        _take_arrears(army, stated)
        self._station(army, stated)
        if "commander" in stated:
            army.commander = self._commander(army, stated)
        stated_figures.discount_boons(army, former, stated, self.catalogue)
        if army.commander and not (army.is_standing and army.commander.status == Commander.Status.FREE):
            army.lose_commander()
        if army.is_standing and deserts(army.present_morale):
            raise Refusal(phrase("With its penalties, that Morale would disband it at once."), "morale")
        self.recorder.save(army)
        self.imported_pks.add(army.pk)
        if army.status == Army.Status.DEFEATED and army.faction.is_kingdom and not was_lost:
            self._add_defeat_penalty(army, is_counted=scores_include_losses)
        return army

    def find_record(self, imported: ImportedArmy) -> Army:
        """Return the army that the imported army replaces, or else a new one."""
        name = imported.stated["name"]
        if not imported.replaces:
            return Army(campaign=self.campaign, name=name, hit_die=None)
        if not (namesakes := list(Army.roster(self.campaign).filter(name__natural=name))):
            raise Refusal(phrase("There is no army of this name to replace."), "name")
        army = choose_replaced(namesakes, imported.stated)
        if army.pk in self.imported_pks:
            raise Refusal(phrase("An earlier row has the same name."), "name")
        army.require_editable()
        return army

    def _station(self, army: Army, stated: Mapping[str, Any]) -> None:
        """Put the army in the reserve that is stated, or leave it in its own for as long as that can house it."""
        if "reserve" in stated and army.is_standing:
            army.reserve = self._settlement(army, stated["reserve"])
            army.march = {}
        elif army.reserve and not (
            army.is_standing and army.reserve.faction_id == army.faction_id and army.fits_in(army.reserve)
        ):
            army.reserve = None

    def _settlement(self, army: Army, name: str) -> Settlement:
        """Return the settlement of this name. A new one gets a building for each army that this import puts in it."""
        settlement = Settlement.current(self.campaign).filter(name__natural=name).first()
        if not settlement or settlement.key in self.new_settlements:
            settlement = settlement or Settlement(campaign=self.campaign, faction=army.faction, name=name)
            settlement.buildings = dict(Counter(settlement.buildings) + Counter(quarters_for(army.size)))
            self.recorder.save(settlement)
            self.new_settlements.add(settlement.key)
        return settlement

    def _commander(self, army: Army, stated: Mapping[str, Any]) -> Commander:
        name = stated["commander"]
        commander = Commander.current(self.campaign).filter(name__natural=name).first()
        if commander and commander.leads not in (None, army) and (army.is_standing or "captor" in stated):
            raise Refusal(phrase("{name} already leads {army}.", name=name, army=str(commander.leads)), "commander")
        commander = commander or Commander(campaign=self.campaign, faction=army.faction, name=name)
        commander.require_editable()
        if "captor" in stated:
            if commander.status != Commander.Status.CAPTURED:
                commander.times_captured += 1
            commander.status = Commander.Status.CAPTURED
            commander.captor = self.side(stated["captor"])
            commander.ransom = stated.get("ransom", sheet.total(army.as_raised, self.catalogue, "consumption").value)
        for field in owned_by("commander"):
            setattr(commander, field, stated.get(field, getattr(commander, field)))
        commander.role_boon_taken = commander.role_boon_taken or bool(commander.role and commander.boons)
        self.recorder.save(commander)
        return commander

    def _add_defeat_penalty(self, army: Army, *, is_counted: bool) -> None:
        """Give the kingdom the penalty for losing this army.

        If its scores already count the loss, they are raised by as much, so that the penalty can still be lifted.
        """
        penalties = SIZES[army.size].defeat._asdict()
        if any(penalties.values()):
            self.recorder.save(Penalty(campaign=self.campaign, faction=army.faction, name=army.name, **penalties))
            if is_counted:
                for score in SCORES:
                    setattr(army.faction, score, getattr(army.faction, score) - penalties[score])
            self.recorder.save(army.faction)


def _present_hp(army: Army, former: rules.Army | None, stated: Mapping[str, Any]) -> int:
    """Return the stated hp. Without them a new army is unhurt, and a replaced one keeps its share of wounds."""
    is_defeated = army.status == Army.Status.DEFEATED
    if "hp" in stated:
        if is_defeated:
            validation.check_hp(army.as_raised, stated["hp"], is_defeated=True)
        return int(stated["hp"])
    wounded = sheet.same_wounds(army.hp, sheet.hp_max(former), army.hp_max) if former else army.hp_max
    return validation.hp_for_status(army.as_raised, wounded, is_defeated=is_defeated)


def _merged_notes(former: str, stated: str) -> str:
    """Add the stated notes to the former ones, since they may be no more than what the parser did not understand."""
    known = set(former.splitlines())
    added = [line for line in stated.splitlines() if line not in known]
    return "\n".join([former, *added]) if former else stated


def _take_arrears(army: Army, stated: Mapping[str, Any]) -> None:
    if stated.get("arrears") and stated["arrears"] != army.arrears and not army.faction.keeps_books:
        reason = phrase(
            "{side} is a faction, which pays for nothing, so it can owe no arrears.", side=army.faction.name
        )
        raise Refusal(reason, "arrears")
    army.arrears = stated.get("arrears", army.arrears) if army.faction.keeps_books else 0
    army.payments_missed = max(1, stated.get("payments_missed", army.payments_missed)) if army.arrears else 0
