import io
import json
import zipfile
from datetime import datetime

import openpyxl
import pytest

from rulesets.core.text import Refusal
from tests.armies.formats.reader import questions, read, stated, warnings

ROSTER = "Name,Size,CR,Hit die,Morale\nGarde d’été,Large,1/2,d8,-1\n"
GUARD = {"name": "Garde d’été", "size": "large", "cr": "1/2", "hit_die": 8, "morale": -1}


def workbook(**tabs):
    book = openpyxl.Workbook()
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        *(ROSTER.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "cp1252", "utf-16")),
        *(ROSTER.replace("\n", ending) for ending in ("\r\n", "\r", "\n,,,,\n\n")),
        *(ROSTER.replace(",", delimiter) for delimiter in (";", "\t", ", ")),
        ROSTER.replace("\n", "\n,(army),(unit),(sides),\n", 1).replace("Garde d’été", '"Garde\nd’été"'),
        ROSTER + "Total,,15,36,2\n",
        "sep=;\n" + ROSTER.replace(",", ";"),
        "Mes armées;;;;\n\nNom;Taille;FP;DV;Moral\nGarde d’été;G;0,5;d8;−1\n",
        "Name,Garde d’été\nSize,200\nCR,0.5\nHD,8.0\nMorale,-1.0\n",
        *(ROSTER.replace("1/2", date) for date in ("02-Jan", "01-févr", "1/2/2026", "2026-01-02", "46024")),
    ],
)
def test_as_spreadsheets_save_it(content):
    assert stated(content, "armies.csv") == [GUARD]


def test_armies_on_any_tab():
    rows = [["Our armies"], [], [None, "Name", "Size", "CR", "Hit die", "Morale"]]
    rows += [[None, "Garde d’été", "Large", datetime(2026, 2, 1), "d8", -1.0], [None, "Total", None, None, None, -1]]
    content = workbook(Kingdom=[["Economy", 12]], Armies=rows)
    assert stated(content) == [GUARD]
    assert [warning.partition(": ")[0] for warning in warnings(content)] == [
        "Kingdom",
        "Row 1 of “Armies”",
        "Row 5 of “Armies”",
        "Cell D4 of “Armies”",
    ]


@pytest.mark.parametrize(
    ("header", "value", "field"),
    [
        ("hp", "27-Nov", "hp_max"),
        ("ACR", "3/4/2026", "acr"),
        ("DV", "1.234", "dv"),
        ("Morale", "1-", "morale"),
        ("OM", "1E+01", "om"),
    ],
)
def test_an_ambiguous_cell_is_asked(header, value, field):
    assert questions(f"Name,Size,CR,HD,{header}\nPikes,Large,1,d8,{value}", "a.csv") == {field: "Cell E2"}


def test_a_formula_with_no_saved_value_is_asked():
    content = workbook(Armies=[["Name", "Size", "CR", "HD", "DV"], ["Pikes", "Large", 1, 8, "=10+C2"]])
    assert list(questions(content)) == ["dv"]


def test_an_unknown_column_is_kept_until_it_is_mapped():
    roster = "Who,Scale,CR,HD,Flag\nPikes,Large,1,d8,red"
    assert read(roster, "a.csv").armies[0].notes == "Who: Pikes\nScale: Large\nFlag: red"
    [army] = read(roster, "a.csv", {"0-0": "name", "0-1": "size", "0-4": "ignored"}).armies
    assert (army.as_json(), army.remarks) == ({"name": "Pikes", "size": "large", "cr": "1", "hit_die": 8}, [])


def test_hp_beside_a_maximum_is_what_is_left():
    assert stated("Name,hp,Max hp\nPikes,4,9\nBows,5,", "a.csv") == [
        {"name": "Pikes", "hp": 4, "hp_max": 9},
        {"name": "Bows", "hp": 5},
    ]


def test_a_header_of_two_rows_and_a_second_table():
    assert stated("Name,ACR,HP,\n,,Current,Max\nPikes,3,9,16\nhp,Name,ACR\n5,Bows,1", "a.csv") == [
        {"name": "Pikes", "acr": "3", "hp": 9, "hp_max": 16},
        {"hp_max": 5, "name": "Bows", "acr": "1"},
    ]


def test_foundry():
    changes = [{"target": "pf1ks_om", "formula": "2"}, {"target": "pf1ks_dv", "formula": "@acr / 2"}]
    system = {"acr": 0.5, "size": "5", "hd": "d8", "alignment": "ce", "hp": {"current": 1}, "morale": {"base": 2}}
    system |= {
        "notes": {"value": "<p>Old &amp; <b>tired</b></p>"},
        "resources": {"magArmor": True, "mounts": False, "seCount": 2},
    }
    items = [{"name": "Challange", "type": "pf1-kingdom-sheet.special", "system": {"changes": changes}}]
    items += [{"name": "War drums", "type": "pf1-kingdom-sheet.special", "system": {"changes": changes}}]
    [army] = read(
        json.dumps({"name": "Orcs", "type": "pf1-kingdom-sheet.army", "system": system, "items": items})
    ).armies
    assert army.as_json() == {
        "name": "Orcs",
        "size": "large",
        "acr": "1/2",
        "alignment": "CE",
        "hit_die": 8,
        "hp": 1,
        "morale": 2,
        "resources": ["magic-armor", "siege-engines:2"],
        "abilities": ["challenge"],
        "adjustments": [{"figure": "om", "amount": 2, "name": "War drums"}],
        "notes": "Old & tired\nWar drums\nWar drums: pf1ks_dv @acr / 2",
    }


def bomb():
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * 31 * 2**20)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("make", "name", "cause"),
    [
        (lambda: b"x" * (5 * 2**20 + 1), "a.csv", "limit is 5 MB"),
        (bomb, "a.xlsx", "limit is 30 MB"),
        (lambda: workbook(A=[["Name"]])[:900], "a.xlsx", "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0\0", "a.xls", "Save it as xlsx"),
        (lambda: ROSTER + "Pikes,Large,1,d8\n" * 500, "a.csv", "armies: the limit is 500"),
        (lambda: "a,b\n" * 20_001, "a.csv", "rows: the limit is 20000"),
        (lambda: "[" * 41 + "]" * 41, "a.json", "nesting: the limit is 40"),
        (lambda: '{"a": 1%s}' % ("0" * 20), "a.json", "digits"),
        (lambda: '{"type": "npc"}', "a.json", "not an army from Foundry"),
        (lambda: " \n", "a.txt", "empty"),
    ],
)
def test_refusals_name_their_cause(make, name, cause):
    with pytest.raises(Refusal, match=cause):
        read(make(), name)
