"""Every route, with a fixed cast. A route that has no row here fails the test."""

import re
from copy import deepcopy
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver

from armies.models import Foe, Nation
from campaigns.models import Penalty, Portrait, Settlement
from tests.armies.test_homebrew import PIKES
from tests.snapshots import played_once
from tests.theater.test_map import picture, upload
from tests.visitor import Visitor

CAST = {"gm", "player", "opponent", "display", "rival", "removed", "anonymous"}
SIGNED_IN = CAST - {"display", "anonymous"}
MEMBERS, OUR_SIDE, GM = {"gm", "player", "opponent"}, {"gm", "player"}, {"gm"}
WRITE = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) (?!"django_session"|"campaigns_attempt")')


def rows(allowed, routes):
    return dict.fromkeys(routes.split(), allowed)


SITE = {
    **rows(CAST, "healthz sign-in/ admin/login/ language/ welcome/<token>/ manual/<name>/"),
    # Whoever has the link.
    **rows(CAST, "join/<token>/ return/<token>/ display/<token>/ display/<token>/stream/"),
    **rows(CAST, "display/<token>/pictures/<key>/"),
    **rows(SIGNED_IN, "account/ account/password/ sign-out/"),
    **rows(CAST, "new-password/<uidb64>/<token>/"),
    # For an admin, and closed by default.
    **rows(set(), "status/ sign-up/"),
    "": SIGNED_IN,
    **rows({"gm", "rival"}, "demo/ restore/"),
}
KINGDOM_PAGES = " print/ file/ check/ turn/ turn/play/ plan/ orders/ leaders/ land/ forecast/"
KINGDOM_PAGES += " settlements/ settlements/<town>/"
CAMPAIGN = {
    "": MEMBERS,
    **rows(
        MEMBERS, "stream/ armies/ armies/print/ armies/export/ armies/export/<kind>/ commanders/ chronicle/ battles/"
    ),
    **rows(MEMBERS, "armies/<key>/ battles/<key>/ battles/<key>/log/ battles/<key>/rolls/"),
    **rows(MEMBERS, "barracks/ battles/<key>/report/ battles/<key>/report/<markup>/"),
    **rows(MEMBERS, "kingdom/ pictures/<key>/ divisions/ map/ map/picture/ map/planner/"),
    **rows(OUR_SIDE, "factions/<key>/ledger/<kind>/ map/orders/ chronicle/<key>/"),
    **rows(OUR_SIDE, "battles/<key>/orders/ commanders/<key>/ factions/<key>/ factions/<key>/ledger/"),
    **rows(OUR_SIDE, "war/levy/<key>/ war/levy/<key>/hire/<army>/ war/towns/<key>/"),
    # These answer alike whether the captive or the fallen town is hidden, or gone.
    **rows(MEMBERS, "war/ war/towns/<key>/fate/ war/captives/<key>/do/<name>/ war/captives/<key>/withdraw/"),
    **rows(MEMBERS, "journal/ journal/new/ recap/ battles/<key>/recap/ history/ history/markdown/"),
    **rows(OUR_SIDE, "journal/<key>/ journal/<key>/edit/ journal/<key>/remove/ journal/<key>/restore/"),
    **rows(OUR_SIDE, "factions/<key>/choose/ factions/<key>/plan/<item>/<name>/"),
    **rows(OUR_SIDE, " ".join(f"kingdoms/<key>/{page}" for page in KINGDOM_PAGES.split(" "))),
    **rows(
        GM,
        """
        settings/ archive/ restore/ fog/ fog/<key>/ fog/preset/ fog/<key>/remove/ pictures/<key>/change/
        players/ players/customs/ players/links/<kind>/ players/<key>/ players/<key>/link/ players/<key>/remove/
        factions/new/ factions/<key>/edit/ factions/<key>/remove/ factions/<key>/arrears/ factions/<key>/do/<name>/
        factions/<faction>/settlements/new/ settlements/<key>/edit/ settlements/<key>/remove/ penalties/<key>/lift/
        time/ time/progress/ time/schedule/ time/<key>/steer/ settings/calendar/
        appointments/new/ appointments/<key>/edit/ appointments/<key>/remove/ appointments/<key>/arrive/
        chronicle/<key>/undo/ chronicle/<key>/do/<name>/
        commanders/new/ commanders/<key>/edit/ commanders/<key>/learn/ commanders/<key>/remove/
        commanders/<key>/do/<name>/
        armies/new/ armies/new/preview/ armies/<key>/edit/ armies/<key>/edit/preview/ armies/<key>/detach/
        armies/<key>/learn/ armies/<key>/remove/ armies/<key>/arrears/ armies/<key>/do/<name>/ stores/<key>/do/<name>/
        unit-types/ unit-types/new/ unit-types/new/preview/ unit-types/<key>/ unit-types/<key>/preview/
        unit-types/<key>/edit/ unit-types/<key>/edit/preview/ unit-types/<key>/remove/
        rulebook/ rulebook/new/ rulebook/<key>/edit/ rulebook/<key>/remove/
        battles/new/ battles/<key>/edit/ battles/<key>/remove/ battles/<key>/start/ battles/<key>/draft/
        battles/<key>/resolve/ battles/<key>/play-out/ battles/<key>/answer/ battles/<key>/stay-at-range/
        battles/<key>/close-in/ battles/<key>/undo/ battles/<key>/roll-again/ battles/<key>/retry/
        battles/<key>/amend/ battles/<key>/apply/ battles/<key>/dice/ battles/<key>/tools/<name>/
        battles/<key>/reminder/ battles/<key>/file/ battles/upload/
        battles/<key>/odds/ battles/<key>/advice/ battles/<key>/council/ battles/<key>/plan/ battles/<key>/plan/adopt/
        battles/sandbox/ battles/sandbox/odds/ battles/balance/ battles/balance/odds/
        battles/encounter/ battles/encounter/odds/ battles/encounter/fair/ battles/encounter/prepare/
        battles/encounter/missions/<slug>/ settings/war/ war/on/ war/casualties/<key>/remove/
        war/troops/<template>/levy/ war/towns/<key>/odds/ war/towns/<key>/do/<name>/
        war/towns/<key>/armies/<army>/<name>/ war/missions/<scene>/new/ war/missions/<scene>/<key>/edit/
        war/missions/<scene>/<key>/remove/ war/missions/<scene>/<key>/odds/ war/missions/<scene>/<key>/settle/<result>/
        bestiary/ bestiary/<key>/ bestiary/<key>/preview/
        barracks/<kind>/new/ barracks/<kind>/<key>/edit/ barracks/<kind>/<key>/remove/
        barracks/foes/ barracks/foes/new/ barracks/foes/<key>/edit/ barracks/foes/<key>/remove/ barracks/tables/
        divisions/tables/ divisions/upload/ divisions/export/<kind>/
        divisions/nations/new/ divisions/nations/<key>/edit/ divisions/nations/<key>/remove/
        map/size/ map/paint/ map/generate/ map/remove/ map/picture/change/ map/weather/ map/meetings/<key>/
        kingdoms/new/ kingdoms/import/ kingdoms/rulebook/ kingdoms/rulebook/<kind>/ kingdoms/rulebook/<key>/remove/
        kingdoms/<key>/edit/<name>/ kingdoms/<key>/turn/unattended/ kingdoms/<key>/turn/undo/<entry>/
        settings/discord/ settings/discord/<key>/ settings/discord/<key>/<name>/ settings/discord/<key>/posts/<number>/
        backup/ armies/import/ armies/import/confirm/ armies/import/template/<kind>/
        """,
    ),
}
ALLOWED = SITE | {f"campaigns/<campaign>/{route}": allowed for route, allowed in CAMPAIGN.items()}


def routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + re.sub(r"<\w+:", "<", str(each.pattern))
        if getattr(each, "app_name", "") != "admin":
            yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def everything_stored():
    kept = [
        model for model in apps.get_models() if model.__name__ not in ("Session", "Attempt") and not model._meta.proxy
    ]
    return {model.__name__: list(model._base_manager.order_by("pk").values()) for model in kept}


class Stage:
    """The cast, around a battle under way in which everything that a route can name exists."""

    def __init__(self, war, rival):
        self.war = war
        self.cast = {"gm": war.gm, "player": war.join("Anna", "Guard"), "opponent": war.join("Emil", "Fangs")}
        self.cast |= {
            "display": Visitor(),
            "rival": rival.gm,
            "removed": war.join("Gone", "Guard"),
            "anonymous": Visitor(),
        }
        war.gm.post(war.url("member-remove", war.member("Gone")))
        self.tokens = {kind: war.link(kind).split("/")[2] for kind in ("join", "display")}
        self.tokens |= {"return": war.member("Anna").link.token, "welcome": "spent"}
        self.cast["display"].read(war.link("display"))
        crown, campaign = war.faction("Crown"), war.campaign
        war.show(crown, "nothing", allies="ledger")
        war.act("faction", crown, "build")
        war.gm.submit(war.url("kingdom-edit", crown, "settings"), hides_land=[])
        war.gm.submit(war.url("kingdom-entry", "building"), name_en="Lighthouse")
        crown.refresh_from_db()
        war.advance(1)
        war.do("Heron", "give-up", resource="healing-potions", way="store")
        war.gm.submit(war.url("unit-type-new"), name="Militia", cr="1")
        war.gm.submit(war.url("entry-new"), PIKES)
        upload(war, picture())
        Portrait.objects.create(campaign=campaign, subject=war.army("Guard").key, content="")
        war.gm.press(war.url("war-on"), campaign)
        self.cast["player"].submit(war.url("journal-new"), text="Ours", readers=crown.key)
        self.table = war.duel()
        self.records = {
            "armies": war.army("Guard"),
            **dict.fromkeys(("fog", "pictures", "display"), war.army("Guard")),
            "commanders": war.commander("Aude"),
            **dict.fromkeys(("factions", "kingdoms"), crown),
            "kingdom rules": campaign.kingdomentry_set.get(),
            "battles": self.table.battle,
            "players": war.member("Emil"),
            "settlements": Settlement.within(campaign).get(),
            "penalties": Penalty.objects.create(campaign=campaign, faction=crown, name="Lost"),
            "time": campaign.advance_set.get(),
            "chronicle": campaign.chronicleentry_set.get(deed="army-raised", subject="Ford Guard"),
            "appointments": campaign.appointment_set.create(day=1, army=war.army("Archers"), place="C4"),
            "stores": campaign.store_set.get(),
            "unit-types": campaign.unittype_set.get(),
            "bestiary": SimpleNamespace(key="ogre"),
            "foes": Foe.objects.create(campaign=campaign, name="Giant", armor="9"),
            "divisions": Nation.objects.create(campaign=campaign, name="Bavarian"),
            "map": campaign.map_set.get(),
            "barracks": campaign.unit_set.first(),
            "levy": crown,
            "settings": crown,
            "journal": campaign.journalentry_set.get(),
            "towns": Settlement.within(campaign).get(),
            "captives": war.commander("Grukka"),
            "casualties": campaign.casualties_set.create(faction=crown, name="Lost", army_key="lost", turn=1),
            "missions": campaign.mission_set.create(faction=crown, name="Raid", battle=self.table.battle),
            "rulebook": campaign.catalogueentry_set.get(),
        }

    def visitor(self, who):
        visitor = Visitor()
        visitor.cookies = deepcopy(self.cast[who].cookies)
        return visitor

    def address(self, route):
        parts = route.split("/")
        section = parts[2] if parts[0] == "campaigns" else parts[0]
        names = {"armies": "disband", "factions": "adjust", "chronicle": "correct", "commanders": "leave"}
        names |= {"stores": "take-out", "battles": "field", "settings": "test", "manual": "guide"}
        names |= {"kingdoms": "stats"} | ({"factions": "withdraw"} if "plan" in parts else {})
        special = "foes" if "foes" in parts else "kingdom rules" if parts[2:4] == ["kingdoms", "rulebook"] else section
        if section == "war":
            special = parts[3]
            names["war"] = "leave" if "armies" in parts else "lift"
        key = getattr(self.records.get(special), "key", "")
        blanks = {"campaign": self.war.campaign.key, "key": key, "faction": key, "name": names.get(section)}
        blanks |= {
            "token": self.tokens.get(section, "spent"),
            "uidb64": "MQ",
            "markup": "markdown",
            "kind": {"players": "join", "barracks": "units", "kingdoms": "event"}.get(section, "csv"),
            "item": "gone",
            "number": "1",
            "army": self.records["armies"].key,
            "scene": self.table.battle.key,
            "template": "ogre",
            "slug": "rally",
            "result": "won",
            "town": self.records["settlements"].key,
            "entry": self.records["chronicle"].key,
        }
        return "/" + re.sub(r"<(\w+)>", lambda blank: blanks[blank[1]], route)

    def form(self, route):
        """Enough that the request would do something, if it were let through."""
        record = self.records.get(route.split("/")[2]) if route.startswith("campaigns/") else None
        form = {"seen_version": getattr(record or self.war.campaign, "version", 0), "name": "Intruder", "ready": 1}
        return form | {
            "force": self.records["armies"].key,
            "turn": "round-1",
            "faction": self.records["factions"].pk,
            "to_allies": "nothing",
            "to_others": "nothing",
        }


def is_refusal(response):
    return response.status_code in (403, 404) or response.get("Location", "").startswith("/sign-in/?next=")


def test_every_route_has_a_row():
    assert set(routes()) ^ ALLOWED.keys() == set()


@pytest.fixture
def stage(db, request):
    """The stage is set once. Later tests get a copy of its rows, and of its visitors' cookies."""
    return played_once("stage", lambda: Stage(request.getfixturevalue("war"), request.getfixturevalue("rival")))


@pytest.mark.parametrize("route", ALLOWED)
def test_only_those_in_its_row_are_let_in(stage, route):
    address = stage.address(route)
    for who in sorted(CAST - ALLOWED[route]):
        visitor = stage.visitor(who)
        with CaptureQueriesContext(connection) as queries:
            got, posted = visitor.get(address), visitor.post(address, stage.form(route))
        assert is_refusal(posted), (who, posted.status_code)
        assert is_refusal(got) or got.status_code == 405, (who, got.status_code)
        assert [query["sql"] for query in queries if WRITE.match(query["sql"])] == [], who
        if who in ("rival", "removed") and route.startswith("campaigns/"):
            assert posted.status_code == 404, who
    for who in sorted(ALLOWED[route]):
        with transaction.atomic():
            visitor = stage.visitor(who)
            response = visitor.get(address)
            if response.status_code == 405:
                response = visitor.post(address, stage.form(route))
            assert not is_refusal(response), (who, response.status_code)
            transaction.set_rollback(True)


def test_the_admin_is_for_admins_and_an_admin_is_no_member(stage, admin):
    assert {stage.visitor(who).get("/admin/armies/army/").status_code for who in CAST} == {302}
    in_campaigns = [route for route in ALLOWED if route.startswith("campaigns/")]
    assert {admin.post(stage.address(route)).status_code for route in in_campaigns} == {404}


def test_a_record_cannot_be_reached_through_another_campaign(war, rival, player):
    for route, record in (("army", war.army("Guard")), ("member", war.member("Anna")), ("battle", war.battle().battle)):
        assert rival.gm.get(rival.url(route, record)).status_code == 404
    assert rival.gm.post(rival.url("fog-set", war.army("Guard"))).status_code == 404
    assert rival.gm.get(rival.url("fog"), {"battle": war.battle().battle.key}).status_code == 404


@pytest.mark.parametrize("field", ["faction", "commander"])
def test_a_form_refuses_another_campaigns_records(war, rival, field):
    theirs = war.faction("Crown") if field == "faction" else war.commander("Aude")
    assert rival.edit_army("Guard", **{field: theirs.pk}).status_code == 422


def test_a_player_cannot_be_given_another_campaigns_records(war, rival, player):
    theirs = {"armies": rival.army("Guard"), "commanders": rival.commander("Aude"), "sides": rival.faction("Crown")}
    assert [war.place("Anna", **{field: record.key}).status_code for field, record in theirs.items()] == [422] * 3
    assert war.member("Anna").charges == [war.army("Guard").key]


def test_a_key_that_the_database_could_not_hold_names_nothing(war):
    assert war.gm.get(war.url("unit-type-new"), {"from": "a\x00b"}).status_code == 404
    assert war.gm.submit(war.url("faction-new"), name="Rebels", new_key="a\x00b").status_code == 422


def test_pages_allow_no_inline_script(war):
    assert "default-src 'self'" in war.gm.get(war.url("overview")).headers["Content-Security-Policy"]


def test_a_name_stays_text(war):
    name = "<i>Guard</i> {x} %(y)s"
    war.edit_army("Guard", name=name, notes="<i>note</i>")
    player, table = war.join("<i>Anna</i>", "Guard"), war.duel()
    shared = [table.url(), table.url("battle-log"), table.url("battle-report"), war.url("army", war.army("Guard"))]
    shared += map(war.url, ("overview", "armies", "armies-print", "chronicle"))
    pages = [(visitor, page) for visitor in (war.gm, player) for page in shared] + [(Visitor(), war.link("display"))]
    for visitor, page in [*pages, (war.gm, war.url("members")), (war.gm, war.url("fog"))]:
        assert "&lt;i&gt;Guard&lt;/i&gt; {x} %(y)s" in visitor.get(page).text, page
        assert "<i>" not in visitor.get(page).text, page
    assert "<i>" not in war.gm.get(table.url("battle-reminder")).text
