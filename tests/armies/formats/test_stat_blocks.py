import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesets.core.text import Refusal
from tests.armies.formats.reader import questions, read, stated, warnings

PIKES = {"name": "Pikes", "size": "large", "acr": "3", "hp_max": 16, "dv": 13, "om": 3}
BLOCK = "Pikes\nSize: Large\nACR 3; hp 16\nDV 13; OM +3\n"
SHAPES = [
    BLOCK,
    "Pikes: Large, ACR 3, hp 16, DV 13, OM +3",
    "Pikes - Size Large - om +3 - dv 13 - HP 16 - acr 3",
    "## Pikes\n**Size** Large\n\n**hp** 16; **ACR** 3  **DV** 13; **OM** +3",
    "[size=150][b]Pikes[/b][/size]\n[b]Size[/b]: Large [b]HP[/b]: 16 [b]ACR[/b]: 3\n[b]DV[/b] 13 [b]OM[/b] +3",
    "== Pikes ==\n* '''Size''' Large\n* '''hp''' 16 ; '''ACR''' 3\n* '''DV''' 13 ; '''OM''' +3",
    "h3. Pikes -- Large army hp 16; ACR 3 DV 13; OM +3",
    "PikesACR 3\nLarge army\nDEFENSE\nHit Points\n16\nDefense Value (DV): 13\nOFFENSE\nOffense Modifier +3",
    "Pikes (ACR 3)\nLarge army\n16 hp, DV = 13, OM = 3",
    "# Pikes\n| Stat | Value |\n|---|---|\n| **Size** | Large |\n| ACR | 3 |\n| HP | 16 |\n| DV | 13 |\n| OM | +3 |",
    "| Army | Size | ACR | HP | DV | OM |\n|---|---|---|---|---|---|\n| Pikes | Large | 3 | 16 | 13 | +3 |",
    '{| class="wikitable"\n! Name !! Size !! ACR !! hp !! DV !! OM\n|-\n| [[Foot|Pikes]]\n| Large\n| 3\n| 16\n| 13\n| +3\n|}',
    "<h2>Pikes</h2><table><tr><td>Size</td><td>Large</td><td>ACR</td><td>3</td></tr></table><p>hp 16<br>DV 13; OM +3</p>",
    "```\nName    Size    ACR   HP   DV   OM\n----    ----\nPikes   Large   3     16   13   +3\n```",
    '! Name !! Size !! ACR !! hp !! DV !! OM\n|-\n| style="color:red" | Pikes || Large || 3 || 16 || 13 || +3',
    "Name\tSize\tACR\thp\tDV\tOM\nPikes\tLarge\t3\t16\t13\t+3\n",
    "Pikes\r\nTAILLE G ; FPA 3\r\nPV\xa0: 16 ; VDEF\xa0: 13 ; MA\xa0: +3",
    "-Pikes :(FPA3)\nGrande armée\nPv : 16\nVdéf : 13 MA : +3",
]


@pytest.mark.parametrize("text", SHAPES)
def test_every_shape_gives_the_same_army(text):
    assert (stated(text), warnings(text)) == ([PIKES], [])


@pytest.mark.parametrize("text", [shape for shape in SHAPES if "Name" not in shape and "Army" not in shape])
def test_one_after_another(text):
    assert stated(f"{text}\n\n{text.replace('Pikes', 'Bows')}") == [PIKES, PIKES | {"name": "Bows"}]


def test_several_on_one_line():
    text = "river guard medium army hp 11 acr 2 tactics taunt speed 1 Hill Clans XP 400 CN Large army hp 5 ACR 1"
    assert [(army["name"], army["hp_max"]) for army in stated(text)] == [("river guard", 11), ("Hill Clans", 5)]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("hp 11/27", {"hp": 11, "hp_max": 27}),
        ("HP 2 (16 max)", {"hp": 2, "hp_max": 16}),
        ("hp 27 (11 left)", {"hp": 11, "hp_max": 27}),
        ("ACR ½", {"acr": "1/2"}),
        ("FP 0,33", {"cr": "1/3"}),
        ("OM –1; Morale −2", {"om": -1, "morale": -2}),
        ("OM +7, ranged", {"om": 7, "ranged": True}),
        ("DV 13 (10 + 2 ACR + 1 armor)", {"dv": 13}),
        ("1 600 PX", {"xp": 1600}),
        ("Commandant : Chef Grukka", {"commander": "Chef Grukka"}),
        ("Special poison (immune), fear immunity", {"abilities": ["immunity:poison", "immunity:fear"]}),
        ("ACR 3<sup>2</sup>", {"acr": "3"}),
        ("CR 2, d10", {"cr": "2", "hit_die": 10}),
        ("Dés de vie : d8", {"hit_die": 8}),
        ("Armée de taille G d'humains", {"size": "large", "creature": "humains"}),
        ("Commander: =Ives", {"commander": "=Ives"}),
        ("taille TG", {"size": "huge"}),
        ("pv 5 ; DV d10 ; VDéf 12", {"hp_max": 5, "hit_die": 10, "dv": 12}),
        ("pv 5 ; DV 8 ; VDéf 12", {"hp_max": 5, "hit_die": 8, "dv": 12}),
        ("Morale +5 (+2 base, +3 commander)", {"morale": 2}),
        (
            "Resources MWK weapons and armor, 2 catapults",
            {"resources": ["improved-weapons", "improved-armor", "siege-engines:2"]},
        ),
        ("Resources Improved Armor: Magical", {"resources": ["magic-armor"]}),
        ("Ressources :\n*Armes améliorées (MA +1)\n*Montures (Vdéf +2)", {"resources": ["improved-weapons", "mounts"]}),
        (
            "Special\n- Track: +2 OM, sometimes\n- Favored enemy (orc, undead)",
            {"abilities": ["track", "favored-enemy:orc", "favored-enemy:undead"]},
        ),
        (
            "Special fear; immune to bleed, and poison; scent",
            {"abilities": ["fear", "immunity:bleed", "immunity:poison", "scent"]},
        ),
        (
            "Spécial : immunité au poison et à la maladie, courage +2",
            {"abilities": ["immunity:poison", "immunity:disease", "bravery:2"]},
        ),
        ("Tactiques : mur protecteur et sales coups", {"tactics": ["defensive-wall", "dirty-fighters"]}),
        ("Note +4 OM due to feats; DV 30 at night", {"notes": "+4 OM due to feats; DV 30 at night"}),
        (
            "Commander Ives (Cha +2, Prof (soldier) 6 ranks, level 5, boons: hit and run, Bonus Tactic: Taunt)",
            {
                "commander": "Ives",
                "charisma": 2,
                "ranks": 6,
                "level": 5,
                "boons": ["hit-and-run", "bonus-tactic:taunt"],
            },
        ),
    ],
)
def test_values(line, expected):
    assert stated(f"Pikes\nSpeed 2\n{line}") == [{"name": "Pikes", "speed": 2} | expected]


@pytest.mark.parametrize(
    ("line", "field"),
    [
        ("Morale +7", "morale"),
        ("Morale +2 (with the commander)", "morale"),
        ("Consumption 200 gp", "consumption"),
        ("Consumption 8 BP/month", "consumption"),
        ("Consumption: 12 (monthly)", "consumption"),
        ("Morale: +2 -> +1", "morale"),
        ("Morale: ~~+2~~ +1", "morale"),
        ("Speed 30 ft", "speed"),
        ("Speed 999999", "speed"),
        ("Special favored enemy", "abilities"),
    ],
)
def test_what_is_ambiguous_is_asked_with_its_line(line, field):
    assert questions(BLOCK + line) == {field: "Line 5"}


def test_a_french_dv_that_may_be_a_hit_die_is_asked():
    assert questions("Piques\ntaille M ; FPA 3 ; pv 16\nDV 10") == {"dv": "Line 3"}


@pytest.mark.parametrize(
    "line", ["Special laser eyes", "Value: 650 GP", "DV 30", "They march at dawn, with OM +2 or so."]
)
def test_what_is_not_understood_is_kept_and_warned_of(line):
    [army] = read(BLOCK + line).armies
    assert (army.stated, bool(army.remarks)) == (PIKES, True)
    assert line.split()[-1] in army.notes


@pytest.mark.parametrize("item", ["~~mounts~~", "mounts (lost)", "siege engines (0)", "improved armor or magic armor"])
def test_gear_that_may_not_be_there_is_not_given(item):
    assert (stated(f"{BLOCK}Resources: {item}"), len(warnings(f"{BLOCK}Resources: {item}"))) == ([PIKES], 1)


def test_a_gap_in_an_aligned_table_shifts_nothing():
    assert stated("Name      Size   hp  DV\nOld Guard Large      12") == [
        {"name": "Old Guard", "size": "large", "dv": 12}
    ]


def test_an_armys_figures_never_go_to_the_one_before():
    assert stated("Alpha\nSize: Large\nCR: 2\nHD: d10\n\nBeta\nhp 9\nACR 2\nSize: Small") == [
        {"name": "Alpha", "size": "large", "cr": "2", "hit_die": 10},
        {"name": "Beta", "hp_max": 9, "acr": "2", "size": "small"},
    ]


def test_a_description_that_a_label_cuts_short():
    assert stated("Piques\nArmée de nains pv 5 de taille M")[0]["hp_max"] == 5


def test_a_text_with_no_army_is_refused():
    with pytest.raises(Refusal, match="No army was found"):
        read("Dear all, we play on Friday.")


PIECES = [
    *{word for shape in SHAPES for word in shape.split(" ")},
    *(
        "Tactics",
        "Special",
        "immune to",
        "Commander",
        "boons:",
        "Morale",
        "Notes",
        "army of",
        "Armée de",
        "taille",
        "Cha",
        "1/2",
    ),
    *"()[]|;,:*\\\"'\n\n\n\t-#=<>{}&",
    *("9" * 30, "²", "٣", "\U000f0100", "İ", "\\u0000", ': "'),
]


@settings(derandomize=True, database=None, deadline=None, max_examples=600)
@given(st.lists(st.sampled_from(sorted(PIECES)) | st.text(max_size=4), max_size=50), st.sampled_from([" ", ""]))
def test_it_never_crashes(pieces, glue):
    try:
        armies = read(glue.join(pieces)).armies
    except Refusal:
        return
    assert all(army.as_json() or army.remarks for army in armies)


@pytest.mark.parametrize(
    "piece", ["(", "[b", "*", "a ", "1 ", "hp ", "Special a, ", "| ", "armée ", "<a ", '"', "Note: \\"]
)
def test_long_repetitions_end(piece):
    """With a pattern that backtracks, these would outlast any run of the tests."""
    assert stated(BLOCK + piece * 30_000)[0]["acr"] == "3"
