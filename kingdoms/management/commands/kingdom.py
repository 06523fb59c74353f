import json
from pathlib import Path
from typing import Any

from campaigns.files.command import FileCommand
from campaigns.i18n import translate
from rulesets.core.events import narrate
from rulesets.core.text import phrase
from rulesets.core.visibility import GM
from rulesets.kingdom_building.files.kingdom_file import Played, play_file
from rulesets.kingdom_building.files.writing import report
from rulesets.kingdom_building.glossary import STATS, Glossary
from rulesets.kingdom_building.wordings import WORDINGS

LABELS = STATS | {"treasury": phrase("Treasury"), "population": phrase("Population"), "manpower": phrase("Manpower")}


class Command(FileCommand):
    help = "Plays the turns that each kingdom file lists, and prints the sheet."

    def report(self, path: Path, content: bytes, **options: Any) -> str:
        played = play_file(content)
        return json.dumps(report(played.kingdom)) if options["as_json"] else _report(path, played)


def _stats(values: dict[str, Any]) -> list[str]:
    return [
        translate(phrase("{stat} {amount}", stat=LABELS[name], amount=value))
        for name, value in values.items()
        if name in LABELS
    ]


def _report(path: Path, played: Played) -> str:
    lines = [str(path)]
    for number, events in enumerate(played.turns, 1):
        lines += ["", translate(phrase("Turn {number}", number=number))]
        for line in narrate(events, WORDINGS, Glossary(played.kingdom.catalogue), GM):
            lines += [f"  {translate(line.headline)}", *(f"      {translate(detail)}" for detail in line.details)]
    sheet = report(played.kingdom)
    lines += ["", sheet["name"], *(f"  {each}" for each in _stats(sheet))]
    lines += [f"  {name}: {', '.join(_stats(town))}" for name, town in sheet["settlements"].items()]
    return "\n".join([*lines, ""])
