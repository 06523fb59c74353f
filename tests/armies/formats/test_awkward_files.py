import io
import json
import zipfile

import openpyxl
import pytest
from openpyxl.styles import Font

from armies.formats import orders_of_battle, spreadsheets
from rulesets.core.text import Refusal
from tests.armies.formats.reader import read, stated, warnings

HEADER = "Name,Size,CR,HD,Notes\n"


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        ('A,Large,1,d8,"The brave\nB,Large,1,d8,\nC,Large,1,d8,\n', 2),
        ('A,Large,1,d8,"The brave\nB,Large,1,d8,\nC,Large,1,d8,"Slow, old"\n', 2),
        ('A,Large,1,d8,"Two\nlines"\n"B,Large,1,d8,', 4),
        ('A,Large,1,d8,"The brave\n' + "B,Large,1,d8,\n" * 10_000, 2),
    ],
    ids=["to the end", "to a later one", "on the last line", "in a long file"],
)
def test_an_unclosed_quotation_mark_is_named(rows, line):
    with pytest.raises(Refusal, match=f"Line {line} opens a quotation mark"):
        read(HEADER + rows, "a.csv")


def test_in_an_order_of_battle_too():
    with pytest.raises(Refusal, match="Line 2 opens a quotation mark"):
        orders_of_battle.read(b'Side,Name,Kind,Men,Notes\nA,1st,infantry,9,"Old\nA,2nd,infantry,9,\n', [])


def test_quotation_marks_within_one_line_are_harmless():
    rows = 'A,Large,1,d8,"Iron" men\nB,Large,1,d8,6 ft 2"\nC,Large,1,d8,"Two\nlines"'
    assert [army["notes"] for army in stated(HEADER + rows, "a.csv")] == ["Iron men", '6 ft 2"', "Two\nlines"]


NAMED = f"{HEADER}Épéistes du Gué,Large,1,d8,\n"


@pytest.mark.parametrize(
    "content",
    [*(NAMED.encode(each) for each in ("mac_roman", "cp850", "cp1252")), NAMED.encode() + b"L\xe9gion,Large,1,d8,"],
)
def test_a_guessed_encoding_is_warned_of(content):
    [warning] = warnings(content, "a.csv")
    assert "not in UTF-8" in warning
    assert stated(content, "a.csv")[0]["name"].split(" ")[0] in warning


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_certain_one_is_not(encoding):
    assert warnings(NAMED.encode(encoding), "a.csv") == []


def six_armies(formatted_rows=0):
    tab = (book := openpyxl.Workbook()).active
    for row in [HEADER.strip().split(","), *([f"Army {number}", "Large", 1, 8] for number in range(6))]:
        tab.append(row)
    for number in range(formatted_rows):
        tab.cell(number + 1, 16_384).font = Font(bold=True)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def test_empty_cells_count_for_nothing():
    assert stated(six_armies(formatted_rows=200)) == stated(six_armies())
    assert len(stated(HEADER + f"A,Large,1,d8{',' * 16_380}\n" * 40, "a.csv")) == 40


def test_a_row_beyond_any_spreadsheets_last_is_refused():
    with zipfile.ZipFile(io.BytesIO(six_armies())) as old, zipfile.ZipFile(forged := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'<row r="7"', b'<row r="10000000"'))
    with pytest.raises(Refusal, match="names row"):
        read(forged.getvalue())


def test_a_character_that_xml_forbids_does_not_break_a_workbook():
    [grid] = spreadsheets.read_xlsx(spreadsheets.write_xlsx([["A\uffffB\ufffeC\x01D"]]))
    assert grid.rows[0].cells == ("A B C D",)


@pytest.mark.parametrize("name", ["Pirates 🏴\u200d☠️", "سواره\u200cنظام", "Auf\u200clage"])
def test_a_name_keeps_its_joiners_and_a_figure_loses_them(name):
    [army] = stated(f"{name}\nLarge army\n\u200dhp\u200d 16; ACR \u200c3")
    assert (army["name"], army["hp_max"], army["acr"]) == (name, 16, "3")


def foundry(commander, effects=()):
    system = {"acr": 3, "size": "5", "hd": "d8", "commander": {"actor": commander}}
    return json.dumps({"name": "Orcs", "type": "pf1-kingdom-sheet.army", "system": system, "effects": effects})


def test_foundry_warns_of_a_commander_only_if_there_is_one():
    assert [len(warnings(foundry(commander))) for commander in (None, "a1b2")] == [0, 1]


def test_foundrys_active_conditions_are_kept_with_a_warning():
    source = foundry(None, [{"name": "Ambush"}, {"name": "Fog", "disabled": True}, {"statuses": ["pf1ks-rain"]}])
    assert (read(source).armies[0].notes, len(warnings(source))) == ("Ambush, pf1ks-rain", 1)
