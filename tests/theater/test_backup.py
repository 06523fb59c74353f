import gzip
import json
from random import Random

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from armies.models import UnitType
from campaigns.access import Seat
from campaigns.jobs.embedded import run_due_jobs
from campaigns.models import Campaign, ChronicleEntry, Link, User
from catalogue.models import CatalogueEntry, catalogue_of
from rulesets.core.text import Refusal
from tests.armies.test_homebrew import PIKES
from tests.kingdoms.court import Court
from tests.site import ROOT, Site
from tests.theater import test_map, test_portraits
from tests.theater.umpire import order
from tests.visitor import Visitor, text
from tests.war import War
from theater.backup import contents
from theater.backup.restoring import restore
from theater.backup.writing import write

RECORDED = (ROOT / "tests/releases/0.1.0/backup.json").read_bytes()


@pytest.fixture
def veteran(war):
    """A campaign with something of every kind, and a battle that waits for a job."""
    war.join("Anna", "Archers", password="ford-at-dawn")
    war.show("Trolls", "nothing")
    war.gm.submit(war.url("entry-new"), PIKES)
    war.gm.submit(war.url("unit-type-new"), name="Militia", cr="1")
    war.gm.submit(war.url("unit-type", "stock-gnoll-army"), name="Gnolls")
    war.gm.submit(war.url("schedule"), running="on")
    war.do("Heron", "give-up", resource="healing-potions", way="store")
    war.gm.submit(war.url("calendar") + "?preset=golarion")
    war.gm.submit(war.url("appointment-new"), day=20, army=war.army("Trolls").pk)
    war.gm.submit(war.url("journal-new"), text="A *bridge* burned.", readers=war.faction("Crown").key)
    war.advance(7)
    war.act(
        "chronicle",
        ChronicleEntry.current(war.campaign).first(),
        "correct",
        {f"money-{war.faction('Crown').key}": 1},
        reason="Slip",
    )
    lost = war.duel("Guard", "Fangs")
    lost.tool("adjust", "Guard", hp=0)
    lost.post("apply")
    war.gm.submit(war.url("foe-new"), name="Giant")
    war.gm.submit(war.url("knight-tables"), {"armor.mail.points": 11})
    war.gm.submit(war.url("nation-new"), name="Bavarian")
    war.gm.submit(war.url("division-tables"), {"pace.courier.speed": 12})
    war.gm.submit(war.url("fighter-new", "divisions"), name="1st Division")
    war.gm.submit(war.url("fighter-new", "generals"), name="Valmont", rides_with=war.campaign.division_set.get().pk)
    for deed, to in (("place", "C4"), ("march", "D4")):
        order(war, war.campaign.division_set.get(), deed=deed, to=to)
    test_map.upload(war, test_map.picture())
    test_portraits.upload(war, war.army("Guard"))
    for name in ("Greyfell", "Lindmere", "Toll Gate"):
        other = war.battle(name)
        other.start()
        other.post("resolve")
    war.set(other.battle, parent=war.battle().battle)
    war.gm.submit(war.url("kingdom-new"), name="Marches")
    war.gm.submit(war.url("kingdom-entry", "building"), name_en="Lighthouse")
    marches = Court(war.seat, war.gm)
    marches.name = "Marches"
    marches.order("edict", edict="taxation", step="light")
    marches.step()
    crown, horde, town = war.faction("Crown"), war.faction("Horde"), war.campaign.settlement_set.get(name="Highbridge")
    war.gm.press(war.url("war-on"), war.campaign)
    war.set(war.army("Trolls"), siege=war.campaign.siege_set.create(settlement=town, faction=horde, weeks=2))
    war.campaign.casualties_set.create(faction=crown, name="Guard", army_key="guard", turn=1, prisoners=5, captor=horde)
    war.campaign.revelation_set.create(side=crown.key, force=war.army("Trolls").key)
    war.campaign.demand_set.create(
        subject=war.commander("Grukka").key, action="ransom", terms={"price": 3}, author="Anna"
    )
    war.gm.submit(war.url("mission-new", war.battle("Siege").battle) + "?like=rally")
    siege = war.battle("Siege")
    siege.start()
    siege.resolve()
    siege.post("play-out", {siege.order("Archers", "tactic"): "sniper-support"}, jobs=False)
    war.campaign.refresh_from_db()
    war.gm.submit(war.url("settings"), name="The Long War")
    war.campaign.refresh_from_db()
    return war


def upload(visitor, content):
    return visitor.post("/restore/", {"file": SimpleUploadedFile("war.json", content)}, follow=True)


def restored(content, name="heir"):
    user = User.objects.create_user(name)
    return War(Seat(restore(user=user, content=content), user), Visitor(user))


def test_no_model_is_missing(veteran):
    ours = {
        contents.label(model)
        for model in apps.get_models()
        if not model._meta.proxy and not model.__module__.startswith("django.")
    }
    assert {
        name for name, rows in json.loads(write(veteran.campaign))["records"].items() if rows
    } == ours - contents.LEFT_OUT
    assert [model for model in contents.backed_up() if model._meta.many_to_many] == []


def test_it_holds_no_secret(veteran):
    backup = veteran.gm.get(veteran.url("backup")).text
    secrets = [*Link.objects.values_list("token", flat=True), *User.objects.values_list("password", flat=True)]
    assert (len(secrets), [secret for secret in secrets if secret in backup]) == (4, [])


@pytest.mark.database
def test_it_comes_back_whole_beside_the_first_and_plays_on(veteran, rival):
    backup = write(veteran.campaign)
    assert "restored as a new campaign" in text(upload(rival.gm, backup))
    copy = War(Seat(rival.seat.user.membership_set.last().campaign, rival.seat.user), rival.gm)
    ours, theirs = (
        json.loads(each.replace(key.encode(), b"KEY"))
        for each, key in ((write(copy.campaign), copy.campaign.key), (backup, veteran.campaign.key))
    )
    assert ours == theirs

    assert "Undone" in text(copy.undo())
    assert [each.name for each in Campaign.objects.filter(pk__in=[copy.campaign.pk, veteran.campaign.pk])] == [
        "The Long War",
        "The War of the Ford",
    ]
    run_due_jobs()
    assert copy.battle("Siege").battle.status == "over"
    assert "Greenwood Archers" in text(Visitor().post(copy.member("Anna").link.get_absolute_url(), follow=True))
    assert copy.campaign.schedule.due is None


def test_the_other_sites_own_rules_come_with_it(veteran):
    UnitType.objects.filter(key="stock-gnoll-army").update(cr="4")
    CatalogueEntry.objects.filter(slug="mounts").update(edited=True, price=77)
    backup, hp_max = write(veteran.campaign), veteran.army("Gnolls").hp_max
    UnitType.objects.filter(key="stock-gnoll-army").update(cr="1")
    CatalogueEntry.objects.filter(slug="mounts").update(edited=False)
    copy = restored(backup)
    assert (copy.army("Gnolls").hp_max, catalogue_of(copy.campaign).by_key["resource:mounts"].price) == (hp_max, 77)
    assert veteran.army("Gnolls").hp_max < hp_max


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda file: file.update(format=2), "later version"),
        (lambda file: file.pop("kind"), "not a backup"),
        (lambda file: file["records"].update({"campaigns.user": [{}]}), "does not know: campaigns.user"),
        (lambda file: file["records"]["armies.army"][0].update(faction="nobody"), r"armies.army\[0\].faction"),
        (lambda file: file["records"]["campaigns.faction"][0].update(treasury=1), "does not add up"),
        (lambda file: file["records"]["battles.step"][0].update(state={}), "damaged"),
    ],
)
def test_a_bad_backup_is_refused_and_leaves_nothing(db, change, cause):
    change(file := json.loads(RECORDED))
    with pytest.raises(Refusal, match=cause):
        restored(json.dumps(file).encode())
    assert (Campaign.objects.count(), User.objects.filter(guest=True).count()) == (0, 0)


def test_a_damaged_field_is_refused_or_harmless(db):
    backup, random, refused = RECORDED, Random(6), 0
    for number in range(40):
        file = json.loads(backup)
        row = random.choice(random.choice(list(file["records"].values())))
        row[random.choice(sorted(row))] = random.choice([None, -1, "x y", [], {"a": 1}, [1], 10**19, True])
        try:
            copy = restored(json.dumps(file).encode(), f"heir{number}")
        except Refusal:
            refused += 1
        else:
            assert {
                copy.gm.get(copy.url(page)).status_code for page in ("overview", "armies", "chronicle", "members")
            } == {200}
    assert 12 < refused < 40


def test_a_restored_chronicle_cannot_undo_a_rule_of_the_whole_site(db):
    file = json.loads(RECORDED)
    gnolls = UnitType.objects.get(key="stock-gnoll-army")
    forged = {"model": "armies.unittype", "key": gnolls.key, "name": "x", "fields": {"speed": [9, gnolls.speed]}}
    file["records"]["campaigns.chronicleentry"][-1]["changes"] = [forged]
    restored(json.dumps(file).encode()).undo()
    assert UnitType.objects.get(pk=gnolls.pk).speed == gnolls.speed


@pytest.mark.services
def test_from_sqlite_to_postgresql_and_back(veteran, site, tmp_path):
    def through(place, content):
        (tmp_path / "in.json").write_bytes(content)
        place.run("migrate")
        place.run("createsuperuser", "--noinput", "--username", "owner", "--email", "")
        assert "is restored for owner" in place.run("restore", tmp_path / "in.json").stdout
        place.run("backup", "the long war", "-o", tmp_path / "out.json")
        return (tmp_path / "out.json").read_bytes()

    for name in ("worker", "beat"):
        site.kill(name)
    first = through(Site(tmp_path / "first"), write(veteran.campaign))
    assert first == write(veteran.campaign)
    assert through(Site(tmp_path / "last"), through(site, first)) == first


def test_battles_of_the_other_rulesets_play_on_after_a_restore(veteran):
    heir = restored(write(veteran.campaign))
    assert heir.battle("Toll Gate").battle.parent == heir.battle().battle
    for table in map(heir.battle, ("Greyfell", "Lindmere", "Toll Gate")):
        assert table.state == veteran.battle(table.battle.name).state
        table.post("play-out")
        table.post("apply")
        assert table.battle.status == "settled"


def test_a_copy_beside_its_original_gets_a_name_of_its_own(war):
    war.set(war.campaign, name="W" * 80)
    backup = write(war.campaign)
    names = [restore(user=war.seat.user, content=backup).name for _time in range(2)]
    assert names == ["W" * 69 + " (restored)", "W" * 67 + " (restored 2)"]
    assert restored(backup).campaign.name == "W" * 80


def test_a_browser_gets_the_same_backup_compressed(war):
    response = war.gm.get(war.url("backup"), headers={"Accept-Encoding": "gzip, br"})
    assert (response["Content-Encoding"], gzip.decompress(response.content)) == ("gzip", write(war.campaign))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_backup_that_an_editor_saved_again_is_restored(db, encoding):
    content = json.dumps(json.loads(RECORDED), indent=1, ensure_ascii=False).encode(encoding)
    assert restored(content).army("Guard").name == "Ford Guard"


@pytest.mark.parametrize(
    ("content", "cause"), [(RECORDED[:5000], "not JSON"), (b"[]", "not a backup"), (b"", "empty")], ids=range(3)
)
def test_a_file_that_is_no_whole_backup_is_refused(db, content, cause):
    with pytest.raises(Refusal, match=cause):
        restored(content)
