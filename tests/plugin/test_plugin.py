import os
import subprocess
import sys

from tests.site import ROOT


def test_a_sixth_ruleset_is_played_undone_backed_up_and_given_to_a_player():
    """In a process of its own, so that the other tests see only the product's rulesets."""
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("TEST_DATABASE", "PYTEST"))
    }
    options = ["-q", "-n0", "-p", "no:cacheprovider", "--ds", "tests.plugin.settings"]
    command = [sys.executable, "-m", "pytest", *options, "tests/plugin/scenarios.py"]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert (done.returncode, "6 passed" in done.stdout) == (0, True), done.stdout + done.stderr
