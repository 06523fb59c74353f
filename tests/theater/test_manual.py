import re

import pytest
from bs4 import BeautifulSoup

from tests.campaigns.test_access import routes
from tests.visitor import Visitor, link
from theater.manual import pages, topics


def ids(name):
    return [each["id"] for each in BeautifulSoup(pages.page(name).html, "html.parser").select("[id]")]


@pytest.mark.parametrize("name", sorted(pages.names()))
def test_every_link_of_a_page_leads_somewhere(name):
    assert len(ids(name)) == len(set(ids(name)))
    for each in BeautifulSoup(pages.page(name).html, "html.parser").select("a[href]:not([href*='://'])"):
        target, anchor = re.fullmatch(r"(?:/manual/([\w.-]+)/)?(?:#(.*))?", each["href"]).groups()
        assert not anchor or pages._parser.normalizeLinkText(anchor) in ids(target or name), each["href"]


@pytest.mark.parametrize("name", sorted(each for each in pages.names() if each.endswith(".fr")))
def test_a_french_page_is_level_with_its_twin(name):
    french, english = ((pages.FOLDER / f"{each}.md").read_text("utf-8") for each in (name, name.removesuffix(".fr")))
    assert re.findall("^#+ ", french, re.M) == re.findall("^#+ ", english, re.M)
    assert len(french) > 0.8 * len(english)


def test_every_part_that_a_page_links_to_exists_in_both_languages():
    for part in {*topics.PARTS.values(), topics.A_PLAYERS}:
        name, _mark, anchor = part.partition("#")
        assert all(not anchor or anchor in ids(pages.in_language(name, each)) for each in ("en", "fr")), part


def test_no_page_of_a_campaign_is_left_with_the_manuals_first_page():
    left = {route for route in routes() if route.startswith("campaigns/") and topics.part_for(route) == topics.HOME}
    # These are downloads, streams and buttons, which show no page.
    assert {route.split("/")[2] for route in left} <= {"stream", "backup", "archive", "penalties"}


def test_help_follows_the_page_the_game_the_role_and_the_language(war, player):
    def help_on(visitor, url):
        return link(visitor.get(url), "Help")

    table = war.duel()
    assert help_on(war.gm, table.url()) == "/manual/guide/#fight-a-battle"
    assert help_on(player, table.url()) == "/manual/players/#if-you-are-a-player"
    assert help_on(player, war.url("war")) == "/manual/players/#if-you-are-a-player"
    assert help_on(war.gm, war.battle("Greyfell").url()) == "/manual/zones/"
    war.gm.post("/language/", {"language": "fr", "next": "/"})
    assert link(war.gm.get(war.url("journal")), "Aide") == "/manual/story.fr/#the-journal"


def test_it_is_read_without_signing_in(db):
    assert "Fight a battle" in Visitor().read("/manual/guide/")
    assert Visitor().get("/manual/nothing/").status_code == 404
