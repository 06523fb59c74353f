"""The manual's examples and links stay true."""

import json
import re

import pytest

from rulesets.kingdom.battle.commands import Adjust, Order
from rulesets.kingdom.files import battle_file
from tests.rulesets.table import fight, having, melee
from tests.site import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FORMAT = (ROOT / "docs" / "battle-file.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#]+)[^)]*\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not ("://" in link or (page.parent / link).exists())] == []


def test_every_key_of_a_battle_file_is_documented():
    shapes = (battle_file.BattleFile, battle_file.WrittenArmy, battle_file.WrittenRound, Order, Adjust)
    assert [key for shape in shapes for key in shape.__struct_fields__ if f"`{key}`" not in FORMAT] == []


def test_the_example_entry_plays():
    entry = json.loads(re.search(r"```json\n(.*?)```", FORMAT, re.DOTALL)[1])
    assert (
        fight(having("pike-hedge"), having("mount"), melee(A={"use": ["pike-hedge"]}, B=15), catalogue=[entry]).a.hp
        == 30
    )
