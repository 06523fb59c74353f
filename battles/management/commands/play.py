import json
from itertools import groupby
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from campaigns.files.command import FileCommand
from campaigns.i18n import translate
from campaigns.web.markup import DISCORD
from campaigns.web.recaps import fitted
from rulesets.core.events import narrate
from rulesets.core.visibility import GM
from rulesets.registry import Replay, play_file, recap_file


class Command(FileCommand):
    help = "Plays the rounds that each battle file lists, and prints the report."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--to-end", action="store_true", help="go on under standing orders until it is over")
        parser.add_argument("--recap", action="store_true", help="print a recap to post, in place of the report")

    def report(self, path: Path, content: bytes, **options: Any) -> str:
        if options["recap"]:
            replay, recap = recap_file(content, to_end=options["to_end"])
            text = fitted(recap, DISCORD)
            return json.dumps(replay.ruleset.report(replay.state) | {"recap": text}) if options["as_json"] else text
        replay = play_file(content, to_end=options["to_end"])
        return json.dumps(replay.ruleset.report(replay.state)) if options["as_json"] else _report(path, replay)


def _report(path: Path, replay: Replay) -> str:
    rules = replay.ruleset
    glossary = rules.glossary(replay.state, GM)
    report = [str(path)]
    for _turn, group in groupby(replay.steps, key=lambda step: step.turn):
        steps = list(group)
        report += ["", translate(steps[-1].title)]
        for line in narrate((event for step in steps for event in step.events), rules.wordings, glossary, GM):
            report += [f"  {translate(line.headline)}", *(f"      {translate(detail)}" for detail in line.details)]
    return "\n".join([*report, "", *map(translate, rules.summary(replay.state)), ""])
