"""The kingdom armies on the map, as the rules of marching see them."""

import msgspec

from armies.models import Army
from armies.payroll.day import LoadedDay
from battles.engine import serialization
from campaigns.history.recorder import Recorder
from rulesets.core.hex_map import HexMap
from rulesets.kingdom.campaign import marching
from rulesets.kingdom.campaign.marching import March, Marcher
from theater.map.towns import settlements_on


class LoadedMarches:
    def __init__(self, loaded: LoadedDay, hex_map: HexMap) -> None:
        self.loaded = loaded
        self.today = loaded.today
        self.hex_map = hex_map
        self.armies: dict[str, Army] = {army.key: army for army in loaded.armies}
        self.marchers = {
            army.key: Marcher.of(
                force, self.today, loaded.factions[army.faction_id].camp, place, msgspec.convert(army.march, March)
            )
            for army, force in zip(loaded.armies, self.today.forces, strict=True)
            if (place := hex_map.locate(army.place))
        }

    def pass_day(self) -> bool:
        """March the armies for a day, and say whether enemies met, or an army ended its march at an enemy's town."""
        moving = [each for each in self.marchers.values() if each.march.route]
        met = marching.march(self.today, self.hex_map, list(self.marchers.values()))
        arrived = [each for each in moving if not each.march.route]
        if not (arrived and self.loaded.campaign.war_rules.has_towns_at_stake):
            return met
        towns = settlements_on(self.loaded.campaign, self.hex_map)
        return met or any(
            each.place.label in towns and towns[each.place.label].faction.camp != each.camp for each in arrived
        )

    def save(self, recorder: Recorder) -> None:
        recorder.update_all(
            [
                (self.armies[key], {"place": each.place.label, "march": serialization.as_json(each.march)})
                for key, each in self.marchers.items()
            ]
        )
