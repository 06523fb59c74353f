from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from armies.models import Division, General, numbers_of
from battles.engine.start import Combatant
from battles.engine.uploading import FightersUpload
from battles.games.divisions.setup import Entrant, Setup
from campaigns.history.recorder import Recorder
from campaigns.models import Campaign, Faction
from rulesets.core.sides import Side
from rulesets.core.text import Text, phrase
from rulesets.divisions import state
from rulesets.divisions.troops import USUAL_STRATEGY


class DivisionsUpload(FightersUpload):
    start: state.Battle

    def records(self) -> dict[str, tuple[str, Any]]:
        def record(division: state.Division) -> Division:
            figures = {name: getattr(division, name) for name in ("men", "experience", "morale", "fatigue")}
            return Division(arm=division.kind, **figures)

        return {each.key: (each.side, record(each)) for each in self.start.divisions}

    def differences(self, campaign: Campaign) -> list[Text]:
        found: list[Text] = []
        if numbers_of(campaign) != self.start.catalogue:
            found.append(phrase("The file’s tables differ from the campaign’s."))
        if any(army.strategy != USUAL_STRATEGY for army in self.start.armies.values()):
            found.append(
                phrase("The file gives a strategic value, which a campaign takes from its commander-in-chief.")
            )
        return found + super().differences(campaign)

    def add_others(self, recorder: Recorder, factions: Mapping[str, Faction]) -> dict[str, str]:
        """Save the file's generals whose names are new to the campaign."""
        campaign = recorder.entry.campaign
        known = set(General.current(campaign).values_list("name", flat=True))
        for side, army in self.start.armies.items():
            for each in army.generals:
                if each.name not in known:
                    recorder.save(General(campaign=campaign, faction=factions[side], name=each.name, bonus=each.bonus))
        return {}

    def setup(self, keys: Mapping[str, str], sides: Mapping[str, Side]) -> Setup:
        start = self.start
        return Setup(
            tuple(sides[side.key].key for side in start.sides),
            tuple(Entrant(keys[each.key], sides[each.side].key, each.arrives) for each in start.divisions),
            start.defender and sides[start.defender].key,
            start.ground,
            start.rain,
            start.rounds,
            len(start.sectors),
        )

    def adopted(self, state: Any, records: Mapping[str, Combatant], sides: Mapping[str, Side]) -> Any:
        ours = [replace(each, origin=records[each.key].key, name=records[each.key].name) for each in state.divisions]
        return replace(state, sides=tuple(sides[side.key] for side in state.sides), divisions=ours)
