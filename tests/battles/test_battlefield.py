import json

from bs4 import BeautifulSoup

from campaigns.models import Faction
from tests.visitor import text


def picture(visitor, url):
    return BeautifulSoup(visitor.get(url).text, "html.parser").select_one("#battlefield")


def melee(war):
    table = war.duel()
    table.post("melee")
    return table


def moves(drawn):
    return [(move["kind"], move["caption"]) for move in json.loads(drawn["data-moves"])]


def arrows(visitor, table):
    return [" ".join(each["class"]) for each in picture(visitor, table.url()).select(".arrow")]


def test_a_block_shrinks_with_its_hp(war):
    table = melee(war)

    def width():
        return int(picture(war.gm, table.url()).select_one(".right .standing")["data-width"])

    whole = width()
    table.tool("adjust", "Fangs", hp=16)
    assert width() == whole // 2


def test_a_third_side_shares_the_line_that_is_shorter(war):
    fey = Faction.objects.create(campaign=war.campaign, name="The Fey", color="vert")
    war.set(war.army("Trolls"), faction=fey)
    drawn = picture(war.gm, war.duel("Guard", "Archers", "Fangs", "Trolls").url())
    assert [each.text.strip() for each in drawn.select(".side-ground.right")] == ["The Horde", "The Fey"]


def test_a_siege_has_its_walls_weather_and_ground(war):
    drawn = picture(war.gm, war.battle("Siege").url())
    assert "on-urban" in drawn["class"]
    assert [len(drawn.select(each)) for each in (".wall.left", ".wall.right", ".rain", ".dim-light")] == [2, 0, 1, 1]


def test_a_player_sees_no_damage_and_no_order_that_is_hidden(war, player):
    table = melee(war)
    table.gm.post(table.url("battle-asks"), {"*": []})
    assert len(picture(war.gm, table.url()).select(".arrow")) == 2
    assert arrows(player, table) == ["arrow azure", "arrow gules past"]
    table.resolve(Guard=17, Fangs=14)
    assert moves(picture(war.gm, table.url())) == [("blow", "−7"), ("blow", "−3")]
    theirs = picture(player, table.url())
    assert moves(theirs) == [("blow", "hit"), ("blow", "−3")]
    assert [" ".join(each.text.split()) for each in theirs.select(".state")] == ["24 / 27 −3", "wounded"]
    assert theirs.select_one(".right .standing")["data-width"] == str(144 * 75 // 100)


def test_a_past_arrow_shows_what_the_log_told_and_not_the_new_order(war, player):
    table = war.battle()
    table.start()
    table.resolve()
    table.post("melee")
    assert "Red Fangs faced Ford Guard." in player.read(table.url())
    before = picture(player, table.url()).select(".arrow.past")
    ours = picture(war.gm, table.url()).select(".arrow")
    table.post("draft", {table.order("Fangs", "target"): table.force("Archers").key})
    assert picture(war.gm, table.url()).select(".arrow") != ours
    assert picture(player, table.url()).select(".arrow.past") == before != []


def test_an_army_that_is_hidden_is_not_drawn(war, player):
    table = melee(war)
    war.show("Fangs", "nothing")
    assert arrows(player, table) == []
    table.resolve(Guard=17, Fangs=14)
    drawn = picture(player, table.url())
    assert (len(drawn.select(".banner")), table.force("Fangs").key in str(drawn)) == (1, False)


def test_a_report_opens_with_who_won(war):
    table = melee(war)
    table.tool("adjust", "Fangs", hp=0)
    report = war.gm.read(table.url("battle-report"))
    assert report.index("Victory goes to The Crown") < report.index("Red Fangs")
    assert war.gm.get(table.url("battle-report-text", "markdown")).text.startswith(
        "# Duel\n\n**Victory goes to The Crown**"
    )


def test_a_player_is_told_when_the_gm_changes_their_order(war, player, opponent):
    table = melee(war)
    told = "The GM changed an order of Ford Guard. Strategy: Cautious."
    table.post("draft", {table.order("Guard", "strategy"): "cautious"})
    assert told in player.read(table.url())
    assert "GM changed" not in opponent.read(table.url())
    assert told in text(table.send(player, "Guard"))
    assert "GM changed" not in text(table.send(player, "Guard", strategy="aggressive"))
    table.resolve({table.order("Guard", "strategy"): "cautious"}, Guard=2, Fangs=2)
    assert "The GM changed the orders of Ford Guard." in player.read(table.url())
    assert "GM changed" not in opponent.read(table.url())
