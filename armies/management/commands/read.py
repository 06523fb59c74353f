import json
from pathlib import Path
from typing import Any

from armies.formats import sources
from armies.formats.labels import LABELS
from armies.formats.reading import ParsedArmy, ParsedFile
from campaigns.files.command import FileCommand
from campaigns.i18n import translate
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom.catalogue.stock import STOCK


class Command(FileCommand):
    help = (
        "Reads stat blocks, spreadsheets or other tools' JSON as the import page does, and prints what it understood."
    )

    def report(self, path: Path, content: bytes, **options: Any) -> str:
        parsed = sources.read(content, path.name, STOCK)
        if not parsed.armies:
            headers = tuple(column.header for column in parsed.columns[:20])
            raise Refusal(
                phrase(
                    "No army was found under these columns: {headers}. Rename them, or map them on the import page.",
                    headers=headers,
                )
            )
        warnings = [translate(remark.text) for remark in parsed.every_remark]
        if options["as_json"]:
            return json.dumps({"armies": list(map(_as_json, parsed.armies)), "warnings": warnings})
        return "\n".join([str(path), *_lines(parsed), "", *(f"! {warning}" for warning in warnings), ""])


def _unused(army: ParsedArmy) -> list[str]:
    return [translate(trait) for trait in army.creature.unused] if army.creature else []


def _as_json(army: ParsedArmy) -> dict[str, Any]:
    return army.as_json() | ({"unused_traits": _unused(army)} if army.creature else {})


def _lines(parsed: ParsedFile) -> list[str]:
    lines = []
    for army in parsed.armies:
        lines += ["", army.stated.get("name", "?")]
        for name, value in (army.stated | {"notes": army.notes}).items():
            shown = ", ".join(map(str, value)) if isinstance(value, list) else str(value).replace("\n", "\n    ")
            if shown and name != "name":
                lines.append(f"  {translate(LABELS.get(name, name))}: {shown}")
        if unused := _unused(army):
            lines.append("  " + translate(phrase("No effect in mass combat: {traits}.", traits=tuple(unused))))
    return lines
