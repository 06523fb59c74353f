import json
import sys
from itertools import groupby
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.utils import translation

from campaigns.speech import say
from rulesets.events import narrate
from rulesets.registry import Replay, play_file
from rulesets.secrets import GM
from rulesets.words import Refusal
from rulesets.words import phrase as _


class Command(BaseCommand):
    help = "Plays the rounds that each battle file lists, and prints the report."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--to-end", action="store_true", help="go on under standing orders until it is over")
        parser.add_argument("--json", action="store_true", dest="as_json", help="print one line of JSON for each file")
        parser.add_argument("--language", choices=["en", "fr"], default="en", help="of the report and of errors")

    def handle(self, *args: Any, files: list[Path], to_end: bool, as_json: bool, language: str, **options: Any) -> None:
        with translation.override(language):
            played = [self._play(path, to_end=to_end, as_json=as_json) for path in files]
        if not all(played):
            sys.exit(1)

    def _play(self, path: Path, *, to_end: bool, as_json: bool) -> bool:
        try:
            replay = play_file(_read(path), to_end=to_end)
        except Refusal as refusal:
            if as_json:
                self.stdout.write(json.dumps({"error": say(refusal.reason)}))
            else:
                self.stderr.write(f"{path}: {say(refusal.reason)}")
            return False
        self.stdout.write(json.dumps(replay.ruleset.report(replay.state)) if as_json else _report(path, replay))
        return True


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Refusal(_("The file cannot be read: {reason}.", reason=str(error.strerror))) from None


def _report(path: Path, replay: Replay) -> str:
    rules, glossary = replay.ruleset, replay.ruleset.glossary(replay.state, GM)
    report = [str(path)]
    for _turn, group in groupby(replay.steps, key=lambda step: step.turn):
        steps = list(group)
        report += ["", say(steps[-1].title)]
        for line in narrate((event for step in steps for event in step.events), rules.wordings, glossary, GM):
            report += [f"  {say(line.headline)}", *(f"      {say(detail)}" for detail in line.details)]
    return "\n".join([*report, "", *map(say, rules.summary(replay.state)), ""])
