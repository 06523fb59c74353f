"""A new army is offered for the side, and at the size, that its link was pressed for."""

import re

from armies.models import UnitType
from tests.visitor import filled


def test_raising_from_a_sides_page_offers_that_side(war):
    horde = war.faction("Horde")
    library = re.search(r'href="([^"]+)">Raise an army', war.gm.get(war.url("faction", horde)).text)[1]
    page = war.gm.get(library).text
    for link in (re.search(r'href="([^"]+)" aria-label="Raise', page), re.search(r'href="([^"]+)">New army', page)):
        assert filled(war.gm.get(link[1]), {})["faction"] == [str(horde.pk)]


def test_raising_from_the_balance_offers_its_size_and_the_enemys_side(war):
    asked = {"party": war.army("Guard").key, "enemy": UnitType.objects.first().key, "find": "size"}
    asked |= {"size": "medium", "number": 1, "terrain": "plains"}
    ladder = war.gm.get(war.url("balance-odds"), asked).text
    link = re.search(r'href="([^"]+)" aria-label="Raise 1 × Huge"', ladder)[1].replace("&amp;", "&")
    form = filled(war.gm.get(link), {})
    assert (form["size"], form["faction"]) == (["huge"], [str(war.faction("Horde").pk)])


def test_another_sides_commanders_are_marked_and_come_last(war):
    for address in (war.url("army-edit", war.army("Fangs")), war.url("army-act", war.army("Fangs"), "assign")):
        page = war.gm.read(address)
        assert page.index("Nobody Grukka") < page.index("Aude · The Crown (now with Ford Guard)")


def test_the_rulebook_shows_slugs_only_when_asked(war):
    assert ["cavalry-experts" in war.gm.read(war.url("rulebook") + query) for query in ("", "?slugs=1")] == [
        False,
        True,
    ]
