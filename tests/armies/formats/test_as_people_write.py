"""Armies on whole pages, in lists, in sentences and in other tools' files."""

import json

import pytest

from tests.armies.formats.reader import questions, read, stated, warnings

PIKES = {"name": "Pikes", "size": "large", "acr": "3", "hp_max": 16, "dv": 13, "om": 3}
BLOCK = "Pikes\nLarge army\nhp 16; ACR 3\nDV 13; OM +3\n"
BOWS = BLOCK.replace("Pikes", "Bows")
BOTH = [PIKES, PIKES | {"name": "Bows"}]


@pytest.mark.parametrize(
    ("text", "ratings", "is_noted"),
    [
        ("Levy CR 5\nHuge army\nhp 27\nDV 15; OM +5", {"acr": "5"}, True),
        ("Levy Army CR 4\nSmall army\nhp 18\nDV 16\nResources magic armor", {"acr": "4"}, True),
        ("Levée FP 3\nArmée de nains de taille G\npv 16\nVDéf 13", {"acr": "3"}, True),
        ("Levy CR 1\nHuge army\nhp 27\nDV 15", {"cr": "1"}, False),
        ("Levy CR 5\nHuge army\nhp 99\nDV 15", {"cr": "5"}, True),
        ("Levy CR 5\nHuge army\nhp 27", {}, True),
        ("Levy\nHuge army\nSoldier CR 5; hp 27; DV 15", {"cr": "5"}, False),
        ("Levy\nLarge army of elves (ranger 3, ACR 4)\nhp 22", {"acr": "4"}, True),
        ("Levy\nLarge army\nhp 22 (ACR 4)", {"acr": "4"}, True),
        ("Levy\nLarge army of elves (ACR 2)\nhp 22; ACR 4", {"acr": "4"}, False),
        ("Levy (ACR 2)\nLarge army\nhp 22; ACR 4", {"acr": "4"}, True),
        ("Levy\nLarge army of elves (ACR 2) on horses (ACR 4)\nhp 22", {}, True),
    ],
)
def test_which_rating_is_meant(text, ratings, is_noted):
    [army] = stated(text)
    assert ({name: army[name] for name in ("cr", "acr") if name in army}, bool(warnings(text))) == (ratings, is_noted)
    assert ("acr" in questions(text)) == (not ratings)


@pytest.mark.parametrize(
    "entry",
    [
        "{}\nLarge army of elves; ACR {}\n",
        "- {}: Large army of elves, ACR {}",
        "1. {} (Large, ACR {})",
        "* **{}** — LN Large, ACR {}",
        "{} (ACR {})\nLarge army of elves",
        "{}\nArmée d'elfes de taille G ; FPA {}",
        "{}, a Large army of elves (ACR {})",
    ],
)
@pytest.mark.parametrize(
    "names",
    [
        ("Pikes", "Bows", "Axes"),
        ("Reed Garrison", "Special Forces", "2nd Regiment"),
        ("Orc Army", "Garrison", "Commander Vane's Own"),
    ],
)
def test_each_entry_of_a_list_is_an_army(entry, names):
    text = "\n".join(entry.format(name, acr) for name, acr in zip(names, "334", strict=True))
    found = [(army.get("name"), army.get("size"), army.get("acr")) for army in stated(text)]
    assert found == [(name, "large", acr) for name, acr in zip(names, "334", strict=True)]


def test_a_rating_with_an_exponent_is_asked():
    assert questions("Name,Size,CR,HD\nPikes,Large,1E+01,d8", "a.csv") == {"cr": "Cell C2"}


def test_entries_with_one_figure_each():
    assert stated("Pikes - ACR 3\nBows - ACR 3") == [{"name": name, "acr": "3"} for name in ("Pikes", "Bows")]


@pytest.mark.parametrize(
    "text",
    [
        "Pikes, a Large army of elves with mounts and 2 siege engines; led by Ives; hp 16; ACR 3",
        "Pikes are a Large army of elves, equipped with mounts and two catapults, commanded by Ives, with 16 hp and an ACR of 3.",
        "Pikes is an LN Large army of elves (ACR 3, 16 hp) under the command of Ives. They have mounts and 2 siege engines.",
        "Pikes, une armée d'elfes de taille G avec des montures et 2 engins de siège, menée par Ives ; pv 16 ; FPA 3",
        "Pikes\nA Large army of elves with mounts, 2 siege engines, led by Ives.\nhp 16; ACR 3",
    ],
)
def test_an_army_in_a_sentence(text):
    [army] = stated(text)
    found = [army.get(name) for name in ("name", "size", "acr", "hp_max", "commander", "resources")]
    assert found == ["Pikes", "large", "3", 16, "Ives", ["mounts", "siege-engines:2"]]
    assert army["creature"] in ("elves", "elfes")


@pytest.mark.parametrize(
    "prose",
    [
        "Our neighbours like troops of size Small, which are cheap.",
        "A Huge army costs twice as much to feed.",
        "Last week, a large army of orcs crossed the river at night.",
        "An army with ACR 5 has DV 15 and OM +5 before any bonus.",
        "Scouts report ACR 9 raiders near the old ford.",
        "Tactics are chosen in secret, and shown together.",
        "Name: This is what the heralds call the army.",
        "The duke would rather keep every levy at\nsize Small, which spares the harvest.",
        "Les voisins lèvent des troupes de taille M, ce qui simplifie tout.",
        "# Our forces\nHome\nResources\nComments",
        "## Sizes\n| Size | ACR |\n|---|---|\n| Fine | CR −8 |\n| Huge | CR +4 |",
    ],
)
def test_the_page_around_the_blocks_gives_no_figure(prose):
    assert stated("\n\n".join([prose, BLOCK, prose, BOWS])) == BOTH


def test_a_value_with_a_comment_is_no_prose():
    lines = "Speed 2 if they are mounted.\nSpecial they can see far, darkvision."
    assert stated(BLOCK + lines) == [PIKES | {"speed": 2, "abilities": ["darkvision"]}]
    assert stated("Pikes, 200 elves, ACR 3, 16 hp, DV 13, OM +3, they are tired.") == [PIKES | {"creature": "elves"}]


@pytest.mark.parametrize(
    "opening", ["Ives leads the Pikes, a", "Pikes, led by Ives, a", "Army 1: Pikes\nLed by Ives\n"]
)
def test_a_commander_before_the_description(opening):
    assert stated(f"{opening} Large army; hp 16; ACR 3; DV 13; OM +3") == [PIKES | {"commander": "Ives"}]


def test_a_long_page_does_not_fill_the_notes():
    story = "They marched all night, and it rained.\n\n" * 400
    parsed = read(story + BLOCK + story)
    assert len(parsed.armies[0].notes) < 2100
    assert len(parsed.remarks) == 4


@pytest.mark.parametrize(
    "body",
    [
        "<h1>Our forces</h1><p><b>Pikes</b><br>Large\n army<br>hp 16; ACR 3<br>DV 13; OM +3</p>",
        "<h2>Pikes</h2><dl><dt>Size</dt>\n<dd>Large</dd><dt>ACR</dt><dd>3</dd><dt>hp</dt><dd>16</dd></dl>DV 13, OM +3",
        "<table>\n<tr>\n<th>Name</th>\n<th>Size</th><th>ACR</th><th>hp</th><th>DV</th><th>OM</th></tr>\n\n"
        "<tr><td><p>Pikes</p></td>\n<td><p>Large</p></td><td>3</td><td>16</td><td>13</td><td>+3</td></tr></table>",
        f"<pre>{BLOCK}</pre>",
    ],
)
def test_a_saved_page(body):
    head = "<title>Name: x</title><style>p { size: large }</style><script>let a = {hp: 9, name: '<p>'}</script>"
    page = f"<!doctype html><html><head>{head}</head><body><nav>Speed 4</nav>{body}<footer>XP 9</footer></body></html>"
    assert stated(page, "page.html") == [PIKES]


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("MIRE PACKXP 800", "MIRE PACK"),
        ("LOUPS800 PX", "LOUPS"),
        ("MILITIACR 1", "MILITIA"),
        ("WOLVESACR 3", "WOLVES"),
        ("Legion IIXP 800", "Legion II"),
    ],
)
def test_a_label_glued_to_a_name(title, name):
    assert [army["name"] for army in stated(f"{title}\nLarge army\nhp 16; ACR 3")] == [name]


@pytest.mark.parametrize("mark", ["{br}", "{BR}\n", " \\\\ ", "\\\n", "%%%", "[[BR]]", "{{-}}\n", "<br />\n"])
def test_line_breaks_of_wikis(mark):
    assert stated(f"{BLOCK}Commander Ives\n".replace("\n", mark)) == [PIKES | {"commander": "Ives"}]


def test_bare_lines_are_lists_and_not_the_next_name():
    text = f"{BLOCK}Magic Armor\nDarkvision, scent\n\nUndead\n\n{BOWS}- Taunt\n{BLOCK.replace('Pikes', 'Snipers')}"
    assert stated(text) == [
        PIKES | {"resources": ["magic-armor"], "abilities": ["darkvision", "scent"]},
        PIKES | {"name": "Bows", "tactics": ["taunt"]},
        PIKES | {"name": "Snipers"},
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pikes      Army of elves\nSIZE    Large    ACR    3\nhp 16   DV 13   OM +3", [PIKES | {"creature": "elves"}]),
        ("Pikes      Large      ACR 3     hp 16    DV 13    OM +3", [PIKES]),
        ("Pikes      Elf Warriors 3\nSize Large\nACR   hp   DV   OM\n  3    16   13   +3", [PIKES]),
        ("\n".join(f"{a:20}{b}" for a, b in zip(BLOCK.splitlines(), BOWS.splitlines(), strict=True)), BOTH),
    ],
)
def test_columns_of_spaces(text, expected):
    assert stated(text) == expected


@pytest.mark.parametrize("word", ["Vacant", "T.B.D.", "(none yet)", "???", "à pourvoir", "unassigned (was Ives)", "—"])
def test_a_vacancy_is_no_commander(word):
    assert stated(f"{BLOCK}Commander: {word}") == [PIKES]
    assert stated(f"Name,Size,ACR,hp,DV,OM,Commander,Level,Cha\nPikes,Large,3,16,13,3,{word},0,0", "a.csv") == [PIKES]


@pytest.mark.parametrize(
    ("skill", "ranks"),
    [
        ("Profession (soldier) +19", None),
        ("Profession [soldier] +5", None),
        ("Profession (soldier) 19", None),
        ("Profession (soldier) +19 (7 ranks)", 7),
        ("Profession (soldier) ranks +5", 5),
        ("Profession (soldier) 5", 5),
    ],
)
@pytest.mark.parametrize("line", ["Commander Ives (level 7; {})", "Commander Ives\nLevel 7\n{}"])
def test_a_skill_bonus_is_not_ranks(line, skill, ranks):
    text = BLOCK + line.format(skill)
    assert (stated(text)[0].get("ranks"), len(warnings(text))) == (ranks, int(ranks is None))


def test_the_armies_of_a_kingdom_manager_save():
    army = {
        "name": "Pikes",
        "side": "kingdom",
        "size": "large",
        "cr": 0.333,
        "hd": 10,
        "om": 2,
        "dv": 0,
        "specials": [],
    }
    [ours, theirs] = stated(json.dumps({"armies": [army, army | {"side": "enemy", "status": "defeated"}]}))
    adjustments = [{"figure": "om", "amount": 2, "name": "Kingdom-Manager"}]
    assert ours == {"name": "Pikes", "size": "large", "cr": "1/3", "hit_die": 10, "adjustments": adjustments}
    assert theirs == ours | {"side": "Enemy", "status": "defeated"}


def test_any_other_json():
    army = {"id": 7, "armyName": "Pikes", "size": "Large", "stats": {"ACR": 3, "defenseValue": 13, "om": "+3"}}
    army |= {
        "hp": {"current": 9, "max": 16},
        "commander": {"name": "Ives", "level": 4},
        "resources": {"magicArmor": True},
    }
    document = {"towns": [{"name": "Ford", "size": 4, "defense": 2}], "war": {"forces": [army]}}
    assert stated(json.dumps(document)) == [
        PIKES | {"hp": 9, "commander": "Ives", "level": 4, "resources": ["magic-armor"]}
    ]


@pytest.mark.parametrize(
    ("name", "changes", "ability", "warned"),
    [
        ("Spellcasting", {"om": "4", "dv": "+4"}, "spellcasting:4", 0),
        ("Spellcasting", {"om": "4", "dv": "2"}, "spellcasting:4", 1),
        ("Spellcasting", {"om": "@level"}, "spellcasting", 2),
        ("Bravery", {"morale": 2}, "bravery:2", 0),
        ("Darkvision", {"consumption": "1"}, "darkvision", 1),
    ],
)
def test_no_change_of_a_foundry_item_is_dropped_in_silence(name, changes, ability, warned):
    listed = [{"target": f"pf1ks_{target}", "formula": formula} for target, formula in changes.items()]
    item = {"name": name, "type": "pf1-kingdom-sheet.special", "system": {"changes": listed}}
    text = json.dumps({"name": "Pikes", "type": "army", "system": {"acr": 3, "size": "5", "hd": "d8"}, "items": [item]})
    assert (stated(text)[0]["abilities"], len(warnings(text))) == ([ability], warned)


@pytest.mark.parametrize(
    "aside",
    [
        "## Kingdom\nEconomy +31; Loyalty +28; Stability +30\nConsumption 12",
        "## To buy next turn\n\n- Improved Armor\n- Mounts",
        "Wishlist\nImproved Armor",
        "À acheter : montures, armes à distance",
    ],
)
def test_a_wish_list_and_a_kingdoms_stats_are_left_out_with_a_word(aside):
    text = f"{BLOCK}\n{aside}\n\n{BOWS}"
    assert (stated(text), bool(warnings(text))) == (BOTH, True)


def test_a_lists_total_is_no_armys_but_an_armys_own_total_is():
    listed = stated("Pikes: Large, ACR 4, hp 22\nBows: Huge, ACR 6, hp 39\n\nTotal consumption: 7")
    assert [army.get("consumption") for army in listed] == [None, None]
    assert stated(f"{BLOCK}Total consumption: 7")[0]["consumption"] == 7


def test_one_line_entries_keep_their_gear_and_stay_apart():
    text = "Pikes: Large, ACR 4, hp 22, mounts, improved armor\nBows, a Large army of elves who ran; hp 11; ACR 2"
    assert [(army["name"], army.get("resources")) for army in stated(text)] == [
        ("Pikes", ["mounts", "improved-armor"]),
        ("Bows", None),
    ]


def test_a_count_is_no_name_and_a_multiplier_draws_a_warning():
    assert (stated(text := "Pikes\n70 humans\nACR 3; hp 16")[0]["name"], "size" in questions(text)) == ("Pikes", True)
    assert "may be several armies" in " ".join(warnings("3x Pikes: Medium, ACR 1, hp 5"))
