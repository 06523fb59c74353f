import json
from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from battles.odds.display import OddsView
from campaigns.files.command import FileCommand
from campaigns.i18n import translate
from rulesets.core import trials
from rulesets.core.odds import Odds
from rulesets.core.text import phrase
from rulesets.core.visibility import GM
from rulesets.registry import play_file

MARGINS = (0.001, 0.5)


def margin(typed: str) -> float:
    if not MARGINS[0] <= float(typed) <= MARGINS[1]:
        raise ArgumentTypeError(f"a margin is from {MARGINS[0]} to {MARGINS[1]}, not {typed}")
    return float(typed)


class Command(FileCommand):
    help = "Plays the rounds that each battle file lists, then gives the chances under standing orders."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        about = f"where the odds are simulated, stop at this 95%% half-width ({trials.TARGET})"
        parser.add_argument("--margin", type=margin, default=trials.TARGET, help=about)

    def report(self, path: Path, content: bytes, **options: Any) -> str:
        rules, _steps, state, seed = play_file(content)
        odds = trials.compute_odds(rules, state, target=options["margin"], seed=seed)
        return json.dumps(_as_json(odds)) if options["as_json"] else _report(path, OddsView(rules, state, odds, GM))


def _as_json(odds: Odds) -> dict[str, Any]:
    simulated = {"method": "simulated", "margin": odds.margin(), "battles": odds.battles, "simulator": odds.simulator}
    return {
        "method": "exact",
        "win": odds.win,
        "nobody": odds.nobody,
        **(simulated if odds.battles else {}),
        "stalemate": odds.stalemate,
        "forces": {
            key: {
                "status": fate.statuses,
                "points": fate.points,
                "points_lost": fate.points_lost,
                "commander_lost": fate.commander_lost,
            }
            for key, fate in odds.fates.items()
        },
        "rounds": odds.rounds,
    }


def _report(path: Path, view: OddsView) -> str:
    shares = [
        translate(phrase("{name}: {chance}", name=translate(each.name), chance=each.chance)) for each in view.shares
    ]
    fates = [
        translate(
            phrase(
                "{army}: routed {routed}, destroyed {destroyed}, {hp} hp left on average",
                army=row.name,
                routed=row.routed,
                destroyed=row.destroyed,
                hp=row.points,
            )
        )
        for row in view.fates
    ]
    return "\n".join(
        [
            str(path),
            *(f"  {line}" for line in (*shares, *fates, *view.withdrawals, view.length, view.label) if line),
            "",
        ]
    )
