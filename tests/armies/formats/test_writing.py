import io
from random import Random

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from armies.formats import spreadsheets
from armies.formats.writing import Writer
from campaigns.web.markup import MARKUPS
from rulesets.core.text import Translator
from rulesets.kingdom.army import ratings
from rulesets.kingdom.catalogue.stock import STOCK
from rulesets.kingdom.tables import ALIGNMENTS, CREATURE_TYPES, HIT_DICE, ROLES, SIZES
from tests.armies.formats.reader import read
from tests.rulesets.test_properties import some

AWKWARD = [
    "=1+1",
    "'=x",
    "-",
    "none",
    "Total",
    "hp 5",
    "DV",
    "*Guard*",
    "[b]x[/b]",
    "a; b | c",
    'The "Old" 1st',
    "Large army",
    "<i>",
    "1/2",
]
letters = st.characters(exclude_categories=["Cs", "Cc", "Cn"])
names = (
    (st.sampled_from(AWKWARD) | st.text(letters, min_size=1, max_size=12) | st.just("Iron Host"))
    .map(str.strip)
    .filter(bool)
)


@st.composite
def armies(draw):
    random = Random(draw(st.integers(0, 10**9)))
    army = {
        "name": draw(names),
        "side": draw(names),
        "size": random.choice(list(SIZES)),
        "acr": random.choice(ratings.ladder()),
    }
    army |= {"hp_max": random.randint(2, 9999), "dv": random.randint(-9, 60), "om": random.randint(-9, 60)}
    army |= {
        "morale": random.randint(-4, 4),
        "speed": random.randint(0, 9),
        "consumption": random.randint(0, 2000),
        "xp": random.randint(0, 10**7),
    }
    optional = {
        "cr": random.choice(ratings.ladder()),
        "mount_cr": "1/3",
        "hit_die": random.choice(HIT_DICE),
        "hp": 1,
        "ranged": True,
        "alignment": random.choice(list(ALIGNMENTS)),
        "creature_type": random.choice(list(CREATURE_TYPES)),
        "creature": draw(names),
        "notes": "\n".join(draw(st.lists(names, max_size=3))),
        "reserve": draw(names),
        "tactics": some("tactic", random, 4),
        "resources": some("resource", random, 8),
        "abilities": some("ability", random, 9),
        "status": random.choice(["routed", "defeated", "disbanded"]),
        "arrears": 7,
        "payments_missed": 2,
        "side_kind": random.choice(["kingdom", "party"]),
    }
    if random.random() < 0.6:
        army |= {
            "commander": draw(names),
            "level": random.randint(1, 20),
            "charisma": random.randint(-5, 12),
            "ranks": random.randint(0, 20),
        }
        optional |= {
            "role": random.choice(list(ROLES)),
            "boons": some("boon", random, 4),
            "leadership_feat": True,
            "times_captured": 2,
            "player_character": True,
        }
    return army | {name: value for name, value in optional.items() if value and random.random() < 0.6}


@pytest.mark.parametrize("language", ["en", "fr"])
@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(st.lists(armies(), min_size=1, max_size=3))
def test_whatever_is_exported_reads_back_the_same(language, written):
    writer = Writer(STOCK, Translator(language))
    files = {f"{slug}.txt": writer.stat_blocks(written, markup).encode() for slug, markup in MARKUPS.items()}
    files["a.csv"] = spreadsheets.write_csv(writer.rows(written), french=language == "fr")
    files["a.xlsx"] = spreadsheets.write_xlsx(writer.rows(written))
    for name, content in files.items():
        found = read(content, name).armies
        assert [army.stated for army in found] == written, name
        assert [army.kept for army in found] == [[]] * len(written), name


def test_an_ordinary_army_is_an_ordinary_stat_block():
    army = {
        "name": "Pikes",
        "size": "large",
        "alignment": "LG",
        "creature": "humans",
        "acr": "3",
        "hp_max": 16,
        "hp": 9,
    }
    army |= {"dv": 13, "om": 3, "abilities": ["bravery:1"]}
    assert Writer(STOCK, Translator()).stat_blocks([army], MARKUPS["bbcode"]) == (
        "[b]Pikes[/b]\nLG Large army of humans\n[b]hp[/b] 9/16; [b]ACR[/b] 3\n[b]DV[/b] 13; [b]OM[/b] +3\n[b]Special[/b] Bravery (1)\n"
    )


def test_a_name_is_never_a_formula():
    rows = [["Name", "Morale"], ["=1+1", -2]]
    assert spreadsheets.write_csv(rows, french=True).decode("utf-8-sig") == "Name;Morale\r\n'=1+1;-2\r\n"
    cell = openpyxl.load_workbook(io.BytesIO(spreadsheets.write_xlsx(rows))).active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
