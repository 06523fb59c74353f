"""Markers are planted in whatever is hidden, and looked for in all that a player or the display can fetch."""

import re

import pytest

from campaigns.jobs.embedded import run_due_jobs
from campaigns.models import ChronicleEntry
from tests.campaigns.test_access import routes
from tests.visitor import Visitor, text

FIGURES = [
    {"figure": figure, "amount": amount, "name": "SECRETwhy"}
    for figure, amount in (("hp_max", 7319), ("dv", 3556), ("om", -5142))
]
MARKER = re.compile(
    r"SECRET\w*|(?<![\w.-])(?:73[0-5]\d|35[5-7]\d|51[3-5]\d)\b|Relentless|Merciless|Darkvision|Regeneration", re.I
)


def fetch_all(war, visitor, *more):
    """Every route with every key, whether or not a page links to it."""
    campaign = war.campaign
    kinds = {
        "armies": "army",
        "commanders": "commander",
        "factions": "faction",
        "battles": "battle",
        "chronicle": "chronicleentry",
        "journal": "journalentry",
    }
    pages = {address: visitor.get(address) for address in ("/", "/account/", *more)}
    for route in routes():
        if route.startswith("campaigns/") and "<name>" not in route:
            kind = kinds.get(route.split("/")[2])
            keys = (
                getattr(campaign, f"{kind}_set").values_list("key", flat=True) if kind and "<key>" in route else ["-"]
            )
            for key in keys:
                for markup in ("markdown", "bbcode") if "<markup>" in route else ("csv",):
                    address = (
                        route.replace("<campaign>", campaign.key)
                        .replace("<key>", key)
                        .replace("<markup>", markup)
                        .replace("<kind>", markup)
                    )
                    pages[address] = visitor.get(f"/{address}?whole=1")
    for army in campaign.army_set.all():
        for route in ("armies-print", "chronicle", "export"):
            pages[route, army.name] = visitor.get(war.url(route), {"army": army.key})
    return {
        address: page.text + page.get("Content-Disposition", "")
        for address, page in pages.items()
        if page.status_code < 400
    }


def markers_in(page, hidden):
    # The language switch, and the one between layouts, repeat the address that was asked for.
    told = re.sub(r'name="next" value="[^"]*"|[?]army=\w+&amp;cards|<svg[^>]*"qr".*?</svg>', "", page)
    return [key for key in hidden if key in told] + MARKER.findall(told)


def leaks(war, visitor, *more):
    hidden = [war.army("SECRETambush").key, war.army("SECRETreserve").key, war.commander("SECRETchief").key]
    pages = fetch_all(war, visitor, *more)
    assert len(pages) > 15
    return {address: found for address, page in pages.items() if (found := markers_in(page, hidden))}


@pytest.fixture
def planted(war):
    gm = war.gm
    gm.submit(war.url("commander-edit", war.commander("Grukka")), name="SECRETchief", notes="SECRETnote")
    gm.submit(war.url("commander-edit", war.commander("Aude")), notes="SECRETnote")
    war.edit_army("Fangs", creature="SECRETcreature", notes="SECRETnote")
    war.set(war.army("Fangs"), adjustments=FIGURES, hp=7351)
    war.edit_army("Riders", name="SECRETambush")
    war.edit_army("Heron", name="SECRETreserve")
    war.edit_army("Guard", notes="SECRETnote")
    war.edit_army("Archers", name="SECRETformer")
    war.edit_army("SECRETformer", name="Archers")
    for army in ("SECRETambush", "SECRETreserve"):
        war.show(army, "nothing")
    war.show(war.faction("Crown"), "ledger")
    war.act("faction", war.faction("Crown"), "adjust", amount=50, reason="SECRETreason")
    war.do("SECRETreserve", "give-up", resource="healing-potions", takers=war.army("Guard").key)
    gm.submit(war.url("journal-new"), text="SECRETjournal", readers="private")
    war.advance(7)
    war.act(
        "chronicle",
        ChronicleEntry.current(war.campaign).first(),
        "correct",
        {f"money-{war.faction('Crown').key}": 1},
        reason="SECRETreason",
    )
    gm.submit(war.url("battle-edit", war.battle("Siege").battle), name="SECRETplan")
    gm.submit(war.url("battle-edit", war.battle().battle), notes="SECRETnote")
    return war.battle()


def test_the_markers_are_there_to_be_found(war, planted):
    planted.start()
    planted.resolve()
    planted.resolve()
    found = {marker.lower() for markers in leaks(war, war.gm).values() for marker in markers}
    wanted = "secretchief secretnote secretcreature secretambush secretreserve secretformer secretreason"
    assert found >= {
        *wanted.split(),
        "secretplan",
        "secretwhy",
        "7351",
        "3571",
        "5137",
        "merciless",
        war.army("SECRETambush").key,
    }


def test_nothing_hidden_reaches_a_player_or_the_display(war, planted, player):
    table, display = planted, war.link("display")
    table.start()
    table.resolve(
        {
            table.order("Fangs", "tactic"): "relentless-brutality",
            table.order("Guard", "target"): table.force("SECRET").key,
        }
    )
    table.tool("modifier", name="SECRETruling", amount=2, whom=f"army:{table.force('Fangs').key}", figure="om")
    table.post("melee")
    answers = [table.send(player, "Guard", strategy="cautious")]
    assert "an unseen army" in text(answers[0])
    table.resolve()
    assert leaks(war, player, display) == {}

    answers += [table.roll(player, "Guard", 20), table.send(player, "Guard", target=table.force("SECRET").key)]
    table.resolve(Guard=15, Fangs=20)
    table.tool("end", winner=war.faction("Crown").key)
    table.post("apply")
    assert table.battle.status == "settled"
    # The tactics that a player is offered are the rulebook's, and include the enemy's secret one.
    war.set(war.army("Guard"), tactics_owed=0)
    assert "Red Fangs hit" in player.read(table.url("battle-report"))
    assert leaks(war, player, display) == {}
    assert [markers_in(answer.text, [table.force("SECRET").key]) for answer in answers] == [[], [], []]
    assert markers_in(war.gm.get(table.url("battle-report-text", "markdown")).text, []) == []


def board(visitor, table):
    """Without what differs from one request to the next."""
    return re.sub(r'data-drawn="[^"]*"|\w{64}', "", visitor.get(table.url()).text)


@pytest.mark.parametrize("level", ["glimpse", "everything"])
def test_an_enemys_orders_change_nothing_on_the_page(war, player, opponent, level):
    war.show("Fangs", level)
    table, display = war.duel("Guard", "Archers", "Fangs"), Visitor()
    table.post("melee")
    link, pages = war.link("display"), []
    for orders in ({}, {"strategy": "reckless", "tactic": "withdraw", "target": table.force("Archers").key}):
        assert table.send(opponent, "Fangs", **orders).status_code == 200
        pages.append([board(player, table), display.read(link)])
    assert pages[0] == pages[1]
    assert "leave the field" in table.read()


def test_locked_orders_are_still_secret(war, player, opponent):
    war.show("Fangs", "everything")
    table = war.duel()
    table.send(opponent, "Fangs", strategy="reckless", **{"use-rage": "yes"})
    table.resolve()
    assert "Red Fangs changed strategy: Reckless" in opponent.read(table.url())
    assert [
        told
        for told in ("Red Fangs changed", "Red Fangs used", "Reckless strategy")
        if told in player.read(table.url())
    ] == []
    table.roll(opponent, "Fangs", 2)
    table.roll(player, "Guard", 2)
    assert "Red Fangs changed strategy: Reckless" in player.read(table.url())


def test_single_figures_can_be_revealed(war, player):
    table = war.duel()
    assert re.search(r"Red Fangs Huge unharmed", player.read(table.url()))
    assert "hits on" not in player.read(table.url()).lower()
    war.show("Fangs", "glimpse", "dv")
    seen = player.read(table.url())
    assert "Red Fangs Huge unharmed DV 15 DV What makes it up is hidden." in seen.replace(" against Ford Guard", "")
    assert "Hits on 11+" in seen
    war.show("Fangs", "glimpse", "hp")
    assert "Red Fangs Huge 32 / 32 hp unharmed" in player.read(table.url())
    assert 'class="mark"' not in player.get(war.url("army", war.army("Fangs"))).text


def test_an_army_is_a_surprise_until_it_fights(war, player):
    sheet = war.url("army", war.army("Fangs"))
    assert (player.get(sheet).status_code, player.get(war.battle().url()).status_code) == (404, 404)
    table = war.duel()
    table.tool("adjust", "Fangs", hp=16)
    assert "Bloodied" in player.read(sheet)


def test_a_kingdoms_figures_stay_out_of_its_armys_history_until_it_is_shared(war, player):
    war.set(war.army("Guard"), hp=3)
    war.advance(1)
    sheet = war.url("army", war.army("Guard"))
    assert "Ford Guard healed" in player.read(sheet)
    assert "DC 32" not in player.read(sheet)
    war.show(war.faction("Crown"), "page")
    assert "DC 32" in player.read(sheet)
    assert player.get(war.url("ledger", war.faction("Crown"))).status_code == 404


def test_the_display_shows_what_every_player_may_see(war, player):
    war.duel()
    link = war.link("display")
    assert "27 / 27" in Visitor().read(link)
    war.join("Emil", "Fangs")
    assert "Ford Guard Large ○ Anna unharmed" in Visitor().read(link)


def test_players_read_the_aftermath_once_it_is_applied(war, player):
    table = war.duel()
    table.tool("end", winner=war.faction("Crown").key)
    run_due_jobs()
    assert "Loyalty check" in table.read()
    assert "Loyalty check" not in player.read(table.url()) + player.read(table.url("battle-report"))
    table.post("apply")
    assert "Loyalty check" in player.read(table.url())


def test_the_half_of_a_split_army_keeps_its_players_and_its_fog(war, player):
    war.show("Guard", "nothing")
    ally = war.join("Bram", "Archers")
    war.do("Guard", "split", name="Rear Guard")
    assert "Rear Guard" in player.read(war.url("overview"))
    assert "Rear Guard" not in ally.read(war.url("armies"))


def test_a_hidden_army_is_felt_only_when_it_wounds(war, player):
    war.show("Fangs", "nothing")
    table = war.duel("Guard", "Fangs", "Trolls")
    before = player.read(table.url())
    table.tool("modifier", name="Zeal", amount=1, whom=f"army:{table.force('Fangs').key}", figure="om")
    assert (player.read(table.url()), "unseen" in before) == (before, False)
    table.resolve(Guard=2, Fangs=15, Trolls=2)
    assert "An unseen army hit Ford Guard: 5 damage." in player.read(table.url())
