"""What a day does to levies, sieges and walls."""

from collections.abc import Collection
from dataclasses import replace

from armies.models import Army, Siege
from armies.payroll.day import LoadedDay, force_of
from armies.raising.services import free_name
from campaigns.access import Seat
from campaigns.history.recorder import Recorder
from campaigns.models import Campaign, Settlement
from kingdoms.conquest.borders import lose_unheld_towns
from kingdoms.consequences import stir
from kingdoms.sieges import services as sieges
from kingdoms.sieges.front import Front
from rulesets.core.text import Text, phrase
from rulesets.kingdom.war import levies
from rulesets.kingdom.war import sieges as rules
from rulesets.kingdom.war.towns import WalledTown


class LoadedWar:
    """The levies and sieges of a loaded day. Load it before the day's phases, since a hungry garrison does not heal."""

    def __init__(self, loaded: LoadedDay) -> None:
        self.front = front = Front(loaded)
        self.date = loaded.today.date
        self.rules = front.rules
        self.sieges = [(each, front.investment(each)) for each in front.sieges.values() if not each.has_fallen]
        for _siege, invested in self.sieges:
            for force in invested.garrison:
                force.is_starving = not invested.town.stores
        mustering = Army.roster(front.campaign).filter(status=Army.Status.MUSTERING).order_by("pk")
        self.levies = [
            (
                army,
                levies.Levy(
                    force_of(army, loaded.realms[army.faction_id]),
                    army.ready_on,
                    army.garrison_id in front.sieges and not army.mercenary,
                ),
            )
            for army in mustering
        ]
        self.repairs: list[tuple[WalledTown, int]] = []
        self._day = replace(loaded.today, events=[])

    @property
    def recovering(self) -> list[Settlement]:
        """List the settlements that have walls to mend or stores to refill, and no siege."""
        worn = (each for each in self.front.settlements.values() if each.damage or each.eaten)
        return [each for each in worn if each.pk not in self.front.sieges]

    def pass_day(self) -> None:
        """Bring out the levies that are due, and if a week ends today, play it for each siege and each damaged town."""
        today = self._day
        today.dice = self.front.loaded.today.dice
        levies.muster(today, [levy for _army, levy in self.levies])
        if not self.date.ends_week:
            return
        for _siege, invested in self.sieges:
            # Whoever has marched today has left, or has not yet dug in.
            invested.besiegers = [force for force in invested.besiegers if not force.marched]
            if not rules.is_too_weak(invested, self.rules):
                rules.pass_week(today, invested, self.rules)
        self.recover()

    def recover(self) -> None:
        self.repairs = rules.recover(self._day, list(map(self.front.town, self.recovering)), self.rules)

    def save(self, recorder: Recorder) -> None:
        """Save the day. The armies and their marches must have been saved first."""
        front = self.front
        names = front.loaded.names | {army.key: army.name for army, _levy in self.levies}
        recorder.record_events(self._day.events, names)
        self._save_levies(recorder)
        if self.date.ends_week:
            self._save_week(recorder)
        for siege, _invested in self.sieges if self.date.ends_turn else ():
            if not siege.settlement.faction.is_built:
                stir(recorder, siege.settlement.faction, unrest=self.rules.siege_unrest)
        if self.rules.conquest:
            self._count_days_camped(recorder)
        marched = [army for army in front.loaded.armies if front.forces[army.key].marched]
        if front.sieges or any(army.garrison_id for army in marched):
            sieges.reconcile(recorder, {army.key for army in marched if not army.march.get("route")})
        if self.rules.conquest and self.date.ends_week:
            lose_unheld_towns(recorder)

    def _save_levies(self, recorder: Recorder) -> None:
        for army, levy in self.levies:
            if levy.force.now.status == Army.Status.READY:
                take_the_field(recorder, self.front, army)
            else:
                recorder.update_all([(army, {"ready_on": levy.ready_on})])

    def _save_week(self, recorder: Recorder) -> None:
        for settlement in (*self.recovering, *(siege.settlement for siege, _invested in self.sieges)):
            self.front.save_town(recorder, settlement)
            recorder.mention(settlement)
        for siege, invested in self.sieges:
            recorder.mention(siege.faction)
            offer = {"stage": Siege.Stage.OFFERING.value, "asked_on": self.date.day + 1} if invested.gives_in else {}
            recorder.update_all([(siege, {"weeks": invested.weeks, "hunger": invested.hunger, **offer})])
        for town, price in self.repairs:
            # Whether it could be paid was judged on the treasury after today's pay, as it now is.
            recorder.pay(self.front.settlement(town.key).faction, price, "walls", town.name)

    def _count_days_camped(self, recorder: Recorder) -> None:
        placed = [army for army in self.front.loaded.armies if army.place]
        camps: dict[str, set[str]] = {}
        for army in placed:
            camps.setdefault(army.place, set()).add(army.faction.camp)

        def days(army: Army) -> int:
            is_disturbed = self.front.forces[army.key].marched or len(camps[army.place]) > 1
            return 0 if is_disturbed else min(self.rules.pillage_days, army.days_camped + 1)

        recorder.update_all([(army, {"days_camped": days(army)}) for army in placed])


def take_the_field(recorder: Recorder, front: Front, army: Army) -> None:
    """Make a mustered army ready, at its settlement. It holds the walls there, unless they are besieged."""
    settlement = front.settlements.get(army.garrison_id or 0)
    army.name = free_name(army.faction, army.name)
    army.status = Army.Status.READY
    army.place = front.place_of(settlement) if settlement else ""
    if not front.rules.has_towns_at_stake or army.garrison_id in front.sieges:
        army.garrison = None
    recorder.save(army)


def _undecided_today(campaign: Campaign) -> Collection[str]:
    if not campaign.war_rules.sieges:
        return ()
    offering = Siege.current(campaign).filter(stage=Siege.Stage.OFFERING, asked_on=campaign.today.day)
    return tuple(offering.values_list("settlement__name", flat=True))


def offered_today(seat: Seat) -> Text:
    names = tuple(_undecided_today(seat.campaign))
    return phrase("An offer to surrender: {names}.", names=names) if names else ""


def next_offer(campaign: Campaign, days: int) -> None:
    """Foretell no stop, since an offer hangs on a die. The preview gives its chance."""


def is_settled(campaign: Campaign) -> bool:
    return not _undecided_today(campaign)
