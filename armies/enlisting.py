"""Armies that already exist elsewhere join a campaign as they stand: nothing is paid, and nothing is rolled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from armies.models import Army
from campaigns import chronicle
from campaigns.access import Seat
from campaigns.models import Campaign, ChronicleEntry, Faction, Penalty, Settlement
from campaigns.models.faction import SCORES
from campaigns.recorder import Recorder
from catalogue.models import catalogue_of
from commanders.models import Commander
from rulesets.kingdom import army as rules
from rulesets.kingdom import muster, ratings, sheet
from rulesets.kingdom.campaign.books import deserts
from rulesets.kingdom.campaign.calendar import MINUTES_A_DAY
from rulesets.kingdom.settlements import quarters_for
from rulesets.kingdom.tables import HIT_DICE, SIZES
from rulesets.words import Refusal
from rulesets.words import phrase as _

IMPORTED = chronicle.Deed("armies-imported", _("Imported: {subject}."), "armies")
TROOPS = ("size", "cr", "hit_die", "mount_cr", "speed", "ranged", "alignment", "creature", "creature_type", "morale")
COMMANDER = ("level", "charisma", "ranks", "leadership_feat", "player_character", "role", "boons")


@dataclass(frozen=True)
class Recruit:
    """`stated` is in a reader's terms, with `side` and `captor` as names. What it leaves out takes its default."""

    stated: Mapping[str, Any]
    replaces: bool = False


class Rejected(Refusal):
    def __init__(self, place: int, refusal: Refusal) -> None:
        super().__init__(refusal.reason, refusal.field)
        self.place = place


def may_set_date(campaign: Campaign) -> bool:
    """Once the app has kept the books for a day, only advancing moves the date."""
    passed = ChronicleEntry.current(campaign).filter(deed__in=chronicle.deeds_of("time"))
    return not passed.exists() and not campaign.advance_set.filter(finished=False).exists()


def enlist(
    *, seat: Seat, recruits: Sequence[Recruit], day: int | None = None, scores_include_losses: bool = True
) -> ChronicleEntry:
    """All of them or none. A refusal is a `Rejected`, which says whose it is."""
    names = [each.stated["name"] for each in recruits]
    subject = ", ".join(names[:3]) + f" (+{len(names) - 3})" * (len(names) > 3)
    with chronicle.change(seat, IMPORTED, subject or seat.campaign.name) as recorder:
        if day not in (None, seat.campaign.today.day) and not may_set_date(seat.campaign):
            raise chronicle.Stale
        if day is not None:
            recorder.update_all([(seat.campaign, {"minute": day * MINUTES_A_DAY})])
        roll = Roll(recorder)
        for place, recruit in enumerate(recruits):
            try:
                roll.enter(recruit, scores_include_losses=scores_include_losses)
            except Refusal as refusal:
                raise Rejected(place, refusal) from None
    return recorder.entry


class Roll:
    def __init__(self, recorder: Recorder) -> None:
        self.recorder, self.campaign = recorder, recorder.entry.campaign
        self.catalogue = catalogue_of(self.campaign)
        self.sides = {faction.name: faction for faction in Faction.current(self.campaign)}
        self.entered: set[int] = set()

    def side(self, name: str) -> Faction:
        if name not in self.sides:
            self.sides[name] = Faction.next_in(self.campaign, name=name, kind=Faction.Kind.FACTION)
            self.recorder.save(self.sides[name])
        return self.sides[name]

    def enter(self, recruit: Recruit, *, scores_include_losses: bool = True) -> Army:
        stated = recruit.stated
        army = self._record(recruit)
        was_lost = army.status == Army.Status.DEFEATED
        army.faction, army.status = self.side(stated["side"]), stated.get("status", Army.Status.READY)
        self._take_figures(army, stated)
        army.notes = stated.get("notes", army.notes)
        army.arrears = stated.get("arrears", 0)
        army.payments_missed = max(1, army.payments_missed) if army.arrears else 0
        army.illness, army.drained, army.infected = (
            stated.get(name, getattr(army, name)) for name in ("illness", "drained", "infected")
        )
        army.reserve = self._settlement(army, stated["reserve"]) if "reserve" in stated and army.is_standing else None
        commander = self._commander(army, stated) if "commander" in stated else army.commander
        army.commander = (
            commander if commander and army.is_standing and commander.status == Commander.Status.FREE else None
        )
        if army.is_standing and deserts(army.present_morale):
            raise Refusal(_("With its penalties, that Morale would disband it at once."), "morale")
        self.recorder.save(army)
        self.entered.add(army.pk)
        if army.status == Army.Status.DEFEATED and army.faction.is_kingdom and not was_lost:
            self._mourn(army, is_counted=scores_include_losses)
        return army

    def _record(self, recruit: Recruit) -> Army:
        name = recruit.stated["name"]
        namesakes = Army.roster(self.campaign).filter(name=name)
        standing = namesakes.filter(status__in=Army.STANDING).first()
        if recruit.replaces and (army := standing or namesakes.last()) and army.pk not in self.entered:
            army.check_free()
            return army
        if standing and recruit.stated.get("status", Army.Status.READY) in Army.STANDING:
            raise Refusal(_("That name is already taken."), "name")
        return Army(campaign=self.campaign, name=name)

    def _take_figures(self, army: Army, stated: Mapping[str, Any]) -> None:
        army.unit_type = None
        for name in TROOPS:
            setattr(army, name, stated.get(name, None if name == "hit_die" else getattr(Army(), name)))
        army.tactics = [each for each in stated.get("tactics", ()) if each not in sheet.BASIC_TACTICS]
        army.resources, army.abilities = list(stated.get("resources", ())), list(stated.get("abilities", ()))
        army.adjustments = list(stated.get("adjustments", ()))
        typed = {figure: stated[figure] for figure in rules.SHEET_FIGURES if figure in stated}
        if "acr" in typed:
            typed["acr"] = ratings.rung(typed["acr"], "acr")
        _work_back(army, typed)
        muster.check_makeup(army.as_raised, self.catalogue)
        troops = sheet.with_totals(army.as_raised, self.catalogue, typed)
        army.adjustments = msgspec.to_builtins(list(troops.adjustments))
        muster.check_army(troops, self.catalogue)
        army.hp = 0 if army.status == Army.Status.DEFEATED else stated.get("hp", army.hp_max)

    def _settlement(self, army: Army, name: str) -> Settlement:
        settlement = Settlement.current(self.campaign).filter(name=name).first()
        if not settlement:
            settlement = Settlement(
                campaign=self.campaign, faction=army.faction, name=name, buildings=quarters_for(army.size)
            )
            self.recorder.save(settlement)
        return settlement

    def _commander(self, army: Army, stated: Mapping[str, Any]) -> Commander:
        name = stated["commander"]
        commander = Commander.current(self.campaign).filter(name=name).first()
        if commander and commander.leads not in (None, army) and (army.is_standing or "captor" in stated):
            raise Refusal(_("{name} already leads {army}.", name=name, army=str(commander.leads)), "commander")
        commander = commander or Commander(campaign=self.campaign, faction=army.faction, name=name)
        commander.check_free()
        for field in COMMANDER:
            setattr(commander, field, stated.get(field, getattr(commander, field)))
        commander.role_boon_taken = commander.role_boon_taken or bool(commander.role and commander.boons)
        if "captor" in stated:
            commander.times_captured += commander.status != Commander.Status.CAPTURED
            commander.status, commander.captor = Commander.Status.CAPTURED, self.side(stated["captor"])
            commander.ransom = stated.get("ransom", sheet.total(army.as_raised, self.catalogue, "consumption").value)
        self.recorder.save(commander)
        return commander

    def _mourn(self, army: Army, *, is_counted: bool) -> None:
        """If the typed scores already count the loss, they are raised by as much, so that it can still be lifted."""
        penalties = SIZES[army.size].defeat._asdict()
        if any(penalties.values()):
            self.recorder.save(Penalty(campaign=self.campaign, faction=army.faction, name=army.name, **penalties))
            for score in SCORES if is_counted else ():
                setattr(army.faction, score, getattr(army.faction, score) - penalties[score])
            self.recorder.save(army.faction)


def _work_back(army: Army, typed: Mapping[rules.SheetFigure, int]) -> None:
    """The CR and hit die that give exactly the printed figures. Without them, splitting it would not weaken it."""
    if "acr" in typed and not (army.cr or army.mount_cr):
        rung = typed["acr"] - SIZES[army.size].acr_steps
        army.cr = ratings.rating(rung) if ratings.LOWEST_RUNG <= rung <= ratings.HIGHEST_CR else ""
    if "acr" in typed and "hp_max" in typed and not army.hit_die:
        rated = rules.Army("", "medium", adjustments=(rules.Adjustment("acr", typed["acr"]),))
        fitting = [
            die for die in HIT_DICE if sheet.hp_max(msgspec.structs.replace(rated, hit_die=die)) == typed["hp_max"]
        ]
        army.hit_die = fitting[-1] if fitting else None
