"""A new army is offered for the side, and at the size, that its link was pressed for."""

from tests.visitor import filled, link


def test_raising_from_a_sides_page_offers_that_side(war):
    horde = war.faction("Horde")
    page = war.gm.get(link(war.gm.get(war.url("faction", horde)), "Raise an army"))
    for name in ("Raise ", "New army"):
        assert filled(war.gm.get(link(page, name)), {})["faction"] == [str(horde.pk)]


def test_another_sides_commanders_are_marked_and_come_last(war):
    for address in (war.url("army-edit", war.army("Fangs")), war.url("army-act", war.army("Fangs"), "assign")):
        page = war.gm.read(address)
        assert page.index("Nobody Grukka") < page.index("Aude · The Crown (now with Ford Guard)")


def test_the_rulebook_shows_slugs_only_when_asked(war):
    assert ["cavalry-experts" in war.gm.read(war.url("rulebook") + query) for query in ("", "?slugs=1")] == [
        False,
        True,
    ]
