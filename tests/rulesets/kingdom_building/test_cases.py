"""Kingdom files whose answers come from a separate implementation of the rules. `worked-turn` is the book's example."""

import json
from pathlib import Path

import pytest

from rulesets.core.text import Refusal
from rulesets.kingdom_building.files.kingdom_file import play_document
from rulesets.kingdom_building.files.writing import report

LINES = Path(__file__).with_name("cases.jsonl").read_text(encoding="utf-8").splitlines()
CASES = {case["name"]: case for case in map(json.loads, LINES)}
REFUSED = {
    "limit": "over this turn’s limit",
    "treasury": "the treasury holds",
    "vacancy": "With no ruler",
    "anarchy": "In anarchy",
    "terrain": "wrong terrain",
}


def narrowed(found, expected):
    return {key: narrowed(found[key], expected[key]) for key in expected} if isinstance(expected, dict) else found


@pytest.mark.parametrize("name", [name for name in CASES if name not in REFUSED])
def test_a_file_ends_with_its_expected_sheet(name):
    expected = CASES[name]["expect"]
    assert narrowed(report(play_document(CASES[name]["file"]).kingdom), expected) == expected


@pytest.mark.parametrize("name", REFUSED)
def test_a_forbidden_action_refuses_the_file_with_its_reason(name):
    with pytest.raises(Refusal, match=f"^Turn 1: .*{REFUSED[name]}"):
        play_document(CASES[name]["file"])
