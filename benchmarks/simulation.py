"""The simulation's pace against the engine's, over the battles of draw.jsonl. It exits with 1 if it misses a target.

.venv/bin/python benchmarks/simulation.py [--before GIT_REVISION]

Times are CPU time, which other work on a shared machine disturbs less than it does the clock.
"""

import json
import subprocess
import sys
import tarfile
from argparse import ArgumentParser
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time
from typing import NamedTuple

from draw import state_of

from rulesets.core import trials
from rulesets.core.odds import Odds
from rulesets.core.trials import Trial
from rulesets.kingdom.ruleset import KINGDOM

ROOT = Path(__file__).parent.parent
DRAW = ROOT / "benchmarks/draw.jsonl"
EXAMPLE = ROOT / "examples/three-against-three.json"
SIMULATED = replace(KINGDOM, solve=lambda state, answers: None)
"""The rules without their exact solver, which would win a duel with no simulation at all."""
LONGEST = 2
"""The seconds after which a battle's pace is taken as known, even if its margin has not been reached."""
TIME_THE_ENGINE = """
import json, random, sys, time
try:
    from rulesets.core.dice import SimulationDice
except ImportError:  # A revision from before rulesets/core
    from rulesets.dice import LooseDice as SimulationDice
from rulesets.registry import play_file
for line in open(sys.argv[1]):
    drawn = json.loads(line)
    replay, dice, battles = play_file(json.dumps(drawn["file"]).encode()), SimulationDice(random=random.Random(1)), 0
    replay.ruleset.run_out(replay.state, drawn["answers"], dice)  # Its caches are filled before it is timed.
    start = time.process_time()
    while time.process_time() < start + 0.3:
        replay.ruleset.run_out(replay.state, drawn["answers"], dice)
        battles += 1
    print((time.process_time() - start) / battles)
"""


class Timing(NamedTuple):
    odds: Odds
    seconds: float

    @property
    def each(self) -> float:
        return self.seconds / self.odds.battles


def timed(trial: Trial) -> Timing:
    """Time the odds to ±1 point as a page gets them, with every table built from nothing."""
    start = process_time()
    [odds] = trials.refine(SIMULATED, [trial], [], enough=lambda: process_time() > start + LONGEST)
    assert odds
    return Timing(odds, process_time() - start)


def engine_times(revision: str | None) -> list[float]:
    """Return the seconds that one battle of each drawn kind takes the engine, as it is or at a revision."""
    with TemporaryDirectory() as folder:
        if revision:
            archive = subprocess.run(
                ["git", "archive", revision, "rulesets"], cwd=ROOT, capture_output=True, check=True
            )
            with tarfile.open(fileobj=BytesIO(archive.stdout)) as tar:
                tar.extractall(folder, filter="data")
        command = [sys.executable, "-c", TIME_THE_ENGINE, str(DRAW)]
        done = subprocess.run(command, cwd=folder if revision else ROOT, stdout=subprocess.PIPE, check=True)
    return list(map(float, done.stdout.split()))


def main(revision: str | None) -> bool:
    example = timed(Trial(state_of(json.loads(EXAMPLE.read_bytes())), of_fates=True))
    print(
        f"{EXAMPLE.name}: ±{100 * example.odds.margin():.2f} points from {example.odds.battles} battles"
        f" in {example.seconds:.2f} s, loading NumPy included"
    )
    drawn = list(map(json.loads, DRAW.read_text(encoding="utf-8").splitlines()))
    ours = [timed(Trial(state_of(each["file"]), each["answers"], of_fates=True)) for each in drawn]
    theirs = engine_times(revision)
    fallbacks = sum(each.odds.simulator == "engine" for each in ours)
    ratios = [engine / each.each for engine, each in zip(theirs, ours, strict=True)]
    overall = sum(theirs) / sum(each.each for each in ours)
    seconds = [each.seconds for each in ours]
    print(f"{len(drawn)} drawn battles, of which {fallbacks} fell back to the engine")
    print(f"  The engine at {revision or 'this revision'}: {len(theirs) / sum(theirs):.0f} battles a second")
    print(f"  Banneret: {len(ours) / sum(each.each for each in ours):.0f} battles a second, or {overall:.1f} times")
    print(f"  Battle by battle: {min(ratios):.1f} to {max(ratios):.0f} times, with a median of {median(ratios):.0f}")
    print(f"  To ±1 point: a median of {median(seconds):.2f} s, and over 1 s for {sum(each > 1 for each in seconds)}")
    return example.seconds <= 1 and overall >= 20 and fallbacks <= len(drawn) / 10


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("--before", metavar="GIT_REVISION", help="time the engine as it was then")
    sys.exit(not main(parser.parse_args().before))
