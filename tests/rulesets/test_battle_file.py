import json

import pytest

from rulesets.core.text import Refusal
from rulesets.registry import play_file
from tests.rulesets.table import army, document, fight, having, melee

PIKES = {
    "kind": "ability",
    "slug": "pikes",
    "name": {"en": "Pikes"},
    "about": {"en": ""},
    "effects": [{"figure": "dv", "amount": 3, "when": ["used", "enemy-mounted"]}],
    "power": {"lasts": "round"},
}


def written(*args, **fields):
    return json.dumps(document(*args, **fields)).encode()


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "empty"),
        (b"{\n  oops", "line 2"),
        (b"[]", "one JSON object"),
        (b'{"format": 1, "name": "\xe9"}', "UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"format": 1, "format": 1}', "given twice"),
        (written(format=2), "not a valid format"),
        (written(format="1"), "in quotation marks"),
        (written(ruleset="chess"), "The choices are: kingdom"),
        (written({"side": "south"}), "two sides"),
        (written(others=[army("A", "south")]), "Two armies are named"),
        (written({"size": "enormous"}), "A: “enormous” is not a valid size. The choices are: fine, diminutive"),
        (written({"moral": 1}), "unknown field `moral`"),
        (written({"hp": 34}), "hp must be from 1 to 33, not 34"),
        (written({"cr": "lots"}), "not a rating"),
        (written(having("flying")), "The choices are: ability-damage, alchemy"),
        (written(having("bravery:lots")), "whole number"),
        (written(having("rend", "rend")), "listed twice"),
        (written(conditions=["wind:breezy"]), "strong, severe"),
        (written(None, None, melee(A=21)), "Round 1: A, attack: A d20 shows 1 to 20, not 21."),
        (written(None, None, melee(A={"atack": 3})), "not a valid purpose"),
        (
            written(catalogue=[PIKES | {"effects": [{"figure": "om", "amount": 1, "when": ["terrain:forrest"]}]}]),
            "plains, forest",
        ),
        (
            written(catalogue=[PIKES | {"effects": [{"figure": "om", "amount": 1, "when": ["enemy-has:flihgt"]}]}]),
            "flight",
        ),
        (written(catalogue=[PIKES | {"power": None}]), "has a power"),
        (written(None, None, melee(Z=3)), "The choices are: A, B."),
        (
            written(catalogue=[PIKES | {"effects": [{"figure": "om", "amount": 1, "when": ["tuesday"]}]}]),
            "not a valid circumstance",
        ),
        (
            written(catalogue=[PIKES | {"hooks": [{"behavior": "mounted", "when": ["mounted"]}]}]),
            "cannot depend on another",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(content, reason):
    with pytest.raises(Refusal) as refusal:
        play_file(content)
    assert reason in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_is_read(encoding):
    assert play_file(written(None, None, melee(A=15)).decode().encode(encoding)).state.forces[1].hp == 28


def test_a_files_own_entry_works_like_a_stock_one():
    charge = melee(A={"use": ["pikes"]}, B=15)
    assert fight(having("pikes"), having("mount"), charge, melee(B=15), catalogue=[PIKES]).a.hp == 33 - 3 - 6
    with pytest.raises(Refusal, match="no use left"):
        fight(having("pikes"), None, charge, charge, catalogue=[PIKES])
