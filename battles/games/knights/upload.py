from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from armies.models import Foe, Knight, knights_catalogue
from battles.engine.start import Combatant
from battles.engine.uploading import FightersUpload
from battles.games.knights.setup import Setup, Unit
from campaigns.history.recorder import Recorder
from campaigns.models import Campaign, Faction
from rulesets.core.sides import Side
from rulesets.core.text import Text, phrase
from rulesets.knights import state
from rulesets.knights.sheets import STOCK_FOES
from rulesets.knights.tables import DEFAULTS


class KnightsUpload(FightersUpload):
    start: state.Battle

    def records(self) -> dict[str, tuple[str, Any]]:
        def record(knight: state.Knight) -> Knight:
            passions = [{"name": name, "score": score} for name, score in knight.sheet.passions.items()]
            return Knight.of(knight.sheet, hp=knight.hp, chirurgery=knight.chirurgery, passions=passions)

        return {each.key: (self.start.sides[0].key, record(each)) for each in self.start.knights}

    def differences(self, campaign: Campaign) -> list[Text]:
        ours = knights_catalogue(campaign)
        theirs = self.start.catalogue
        found: list[Text] = []
        if ours.tables != theirs.tables or any(ours.foes[key] != theirs.foes[key] for key in STOCK_FOES):
            found.append(phrase("The file’s tables or stock foes differ from the campaign’s."))
        return found + super().differences(campaign)

    def add_others(self, recorder: Recorder, factions: Mapping[str, Faction]) -> dict[str, str]:
        """Save the file's own foes, unless the campaign has the very same, and return every foe's key."""
        campaign = recorder.entry.campaign
        keys = {key: key for key in STOCK_FOES}
        known = knights_catalogue(campaign).foes
        for key, written in self.start.catalogue.foes.items():
            if key not in keys:
                points = written.armor if isinstance(written.armor, int) else DEFAULTS[f"armor.{written.armor}.points"]
                foe = Foe.of(written, campaign=campaign, name=written.name or key, armor=str(points))
                keys[key] = next((each for each, sheet in known.items() if sheet == foe.sheet_with()), foe.key)
                if keys[key] == foe.key:
                    recorder.save(foe)
        return {f"foe:{key}": ours for key, ours in keys.items()}

    def setup(self, keys: Mapping[str, str], sides: Mapping[str, Side]) -> Setup:
        start = self.start
        enemy = start.opposition

        def officer(each: state.Officer) -> state.Officer:
            return replace(each, knight=keys.get(each.knight, ""))

        return Setup(
            tuple(sides[side.key].key for side in start.sides),
            (start.armies[0].led_by(officer), start.armies[1]),
            tuple(Unit(officer(band.leader), band.followers, band.battalion) for band in start.bands),
            tuple((keys[each.key], start.bands.index(start.band_of(each))) for each in start.knights),
            replace(
                enemy,
                **{role: keys[f"foe:{getattr(enemy, role)}"] for role in ("ranks", "champion", "commander", "guard")},
            ),
            start.homeland,
            start.rounds,
        )

    def adopted(self, state: Any, records: Mapping[str, Combatant], sides: Mapping[str, Side]) -> Any:
        knights = [
            replace(each, origin=records[each.key].key, sheet=replace(each.sheet, name=records[each.key].name))
            for each in state.knights
        ]
        return replace(state, sides=tuple(sides[side.key] for side in state.sides), knights=knights)
