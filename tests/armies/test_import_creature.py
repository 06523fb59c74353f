"""The import page, given a creature's stat block."""

from tests.armies.formats.test_creatures import GNASHER
from tests.armies.test_import import confirm, figures, preview
from tests.visitor import text


def test_it_asks_only_how_many(war):
    page = preview(war, GNASHER)
    assert "How many are in the army?" in text(page)
    assert "No effect in mass combat · mud bath, DR 5/silver" in text(page)
    assert confirm(war, page).status_code == 422
    confirm(war, page, {"heads": 50})
    assert [figures(war, "Bog Gnasher")[name] for name in ("size", "acr", "hp_max")] == ["small", "4", 22]


def test_a_count_between_two_sizes_asks_which(war):
    page = confirm(war, preview(war, GNASHER), {"heads": 70})
    assert "70 is between two sizes" in text(page)
    page = confirm(war, page, {"heads": 300, "size": "medium"})
    assert "300 is between two sizes" in text(page)
    confirm(war, page, {"size": "huge"})
    assert war.army("Bog Gnasher").size == "huge"


def test_a_known_creature_gives_its_plural_and_no_figure(war):
    confirm(war, preview(war, GNASHER.replace("Bog Gnasher", "Wolf (100)")))
    assert figures(war, "Wolves")["acr"] == "6"
