import pytest


@pytest.fixture
def table(war):
    war.edit_army("Guard", name="*Guard* [b]_1_")
    table = war.duel()
    table.resolve(Guard=15, Fangs=2)
    table.resolve(Guard=12, Fangs=19)
    return table


def test_the_page_charts_each_round(table):
    page = table.gm.get(table.url("battle-report"))
    assert 'points="0,0 300,32 600,44"' in page.text
    assert "hp Start Melee 1 Melee 2" in table.gm.read(table.url("battle-report"))


def test_markdown(table):
    report = table.gm.get(table.url("battle-report-text", "markdown"))
    assert report["Content-Disposition"] == 'attachment; filename="duel.md"'
    assert "- **Red Fangs** (The Horde, wounded) █▇▆ 32 → 27 → 25 hp\n" in report.text
    assert "## Melee 1\n\n- \\*Guard\\* \\[b\\]\\_1\\_ hit Red Fangs: 5 damage.\n" in report.text


def test_bbcode(table):
    report = table.gm.get(table.url("battle-report-text", "bbcode")).text
    assert "[b]Melee 1[/b]\n\n[list]\n[*]*Guard* [\u200bb]_1_ hit Red Fangs: 5 damage.\n" in report


def test_with_players_the_gm_must_ask_for_the_secrets(war, table):
    war.join("Anna", "Guard")
    address = table.url("battle-report-text", "markdown")
    assert "- **Red Fangs** (The Horde, wounded) █▆▆\n" in table.gm.get(address).text
    assert "27 → 25" in table.gm.get(address, {"whole": 1}).text
