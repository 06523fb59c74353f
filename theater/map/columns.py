"""The divisions on the map and their couriers, as the rules see them, and the writing back of what they did."""

from armies.models import Division, General, nations_of, numbers_of
from battles.engine import serialization
from campaigns.history.recorder import Recorder
from rulesets.divisions.campaign import couriers, scouting
from rulesets.divisions.campaign.state import Formation, Theater
from rulesets.divisions.state import COMING, FRONT, Battle
from rulesets.divisions.tables import Numbers
from theater.models import Dispatch, Map


class LoadedDivisions:
    """The divisions on the map and their couriers. To save them, load them under the campaign's lock."""

    def __init__(self, of_map: Map, *, if_any_placed: bool = False) -> None:
        """Load them. With `if_any_placed`, none is loaded unless one of them stands on the map."""
        self.campaign = of_map.campaign
        hex_map = of_map.hex_map
        standing = Division.standing(self.campaign).order_by("pk")
        is_needed = not if_any_placed or standing.exclude(place="").exists()
        self.divisions = {each.key: each for each in standing} if is_needed else {}
        self.dispatches: dict[str, Dispatch] = {}
        if not self.divisions:
            self.theater = Theater(hex_map, Numbers(), self.campaign.minute, [])
            return
        numbers = numbers_of(self.campaign)
        nations = nations_of(self.campaign, numbers)
        chiefs = General.current(self.campaign).filter(chief=True)
        formations = [
            Formation(
                each.key,
                each.name,
                each.faction.key,
                *each.figures,
                each.faction.camp,
                nations[each.nation].speeds[each.arm],
                place,
                each.on_the_road,
                each.engaged,
            )
            for each in self.divisions.values()
            if (place := hex_map.locate(each.place))
        ]
        self.dispatches = {each.key: each for each in Dispatch.current(self.campaign).filter(delivered=False)}
        self.theater = Theater(
            hex_map,
            numbers,
            self.campaign.minute,
            formations,
            of_map.rain,
            dict(chiefs.values_list("faction__key", "rides_with__key")),
            frozenset(each.faction.key for each in self.divisions.values() if each.arm == "cavalry"),
            [each.letter for each in self.dispatches.values()],
        )

    @property
    def names(self) -> dict[str, str]:
        return {key: each.name for key, each in self.divisions.items()}

    def save(self, recorder: Recorder) -> None:
        theater = self.theater
        recorder.update_all(
            [
                (
                    self.divisions[each.key],
                    {
                        "place": each.place.label,
                        "column": serialization.as_json(each.column),
                        "morale": each.morale,
                        "fatigue": each.fatigue,
                    },
                )
                for each in theater.formations
            ]
        )
        recorder.update_all(
            [(self.dispatches[each.key], Dispatch.values_for(each)) for each in theater.mail if each.key]
        )
        for letter in theater.mail:
            if not letter.key:
                recorder.save(Dispatch(campaign=self.campaign, **Dispatch.values_for(letter)))
        recorder.record_events(theater.events, self.names)


def report_battle(recorder: Recorder, ended: Battle) -> None:
    """Give each side of a finished battle a sighting of the enemies that stood at a front."""
    if not (of_map := Map.of(recorder.entry.campaign)):
        return
    loaded = LoadedDivisions(of_map)
    present = {each.key for each in ended.divisions if each.place != COMING}
    seen = {each.key for each in ended.divisions if each.has_fought or each.place.endswith(FRONT)}
    scouting.report_battle(loaded.theater, present, seen)
    couriers.deliver(loaded.theater)
    loaded.save(recorder)
