from campaigns.models import Campaign, ChronicleEntry, Faction
from rulesets.kingdom.options import BOOK
from tests.visitor import filled, text


def test_an_edit_is_told_and_can_be_undone(war):
    war.edit_army("Guard", morale=3, resources=["mounts"])
    assert "Resources Improved armor → Mounts" in war.gm.read(war.url("chronicle"))
    edited = war.army("Guard").version
    war.undo()
    army = war.army("Guard")
    assert (army.morale, army.resources, army.version) == (1, ["improved-armor"], edited + 1)


def test_saving_a_form_unchanged_records_nothing(war):
    entries = ChronicleEntry.objects.count()
    for name, record in (
        ("army", war.army("Archers")),
        ("commander", war.commander("Aude")),
        ("faction", war.faction("Crown")),
    ):
        assert war.gm.submit(war.url(f"{name}-edit", record)).status_code == 200
    assert ChronicleEntry.objects.count() == entries


def test_undo_is_refused_once_the_field_has_changed_again(war):
    war.edit_army("Guard", morale=3)
    first = ChronicleEntry.objects.first()
    war.edit_army("Guard", morale=4)
    assert "a later entry changed Ford Guard (Morale): “Ford Guard was edited.”" in text(war.undo(first))
    assert war.army("Guard").morale == 4


def test_a_removed_army_comes_back_with_its_commander(war):
    war.gm.press(war.url("army-remove", war.army("Guard")), war.army("Guard"))
    assert war.gm.get(war.army("Guard").get_absolute_url()).status_code == 404
    war.undo()
    assert (war.army("Guard").retired, war.army("Guard").commander.name) == (False, "Aude")


def test_what_others_depend_on_can_be_neither_removed_nor_uncreated(war):
    crown = war.faction("Crown")
    assert "cannot be removed while these depend on it" in text(war.gm.press(war.url("faction-remove", crown), crown))
    assert "cannot be removed" in text(war.undo(ChronicleEntry.objects.get(subject="The Crown")))
    assert not war.faction("Crown").retired


def test_a_stale_form_keeps_what_was_typed_and_saves_nothing(war):
    url = war.url("faction-edit", war.faction("Crown"))
    stale = filled(war.gm.get(url), {"treasury": 777})
    war.gm.submit(url, treasury=5)
    response = war.gm.post(url, stale)
    assert (response.status_code, war.faction("Crown").treasury) == (409, 5)
    war.gm.post(url, filled(response, {}))
    assert war.faction("Crown").treasury == 777


def test_a_new_record_sent_twice_is_created_once(war):
    form = filled(war.gm.get(war.url("faction-new")), {"name": "Bandits"})
    assert [war.gm.post(war.url("faction-new"), form).status_code for _ in range(2)] == [302, 302]
    assert Faction.objects.filter(name="Bandits").count() == 1


def test_house_rules_are_set_on_the_settings_page(war):
    war.gm.submit(war.url("settings"), {name: str(getattr(BOOK, name)) for name in BOOK.__struct_fields__})
    assert Campaign.objects.get().house_rules == BOOK
    assert "come from every enemy" in war.gm.read(war.url("chronicle"))


def test_an_archived_campaign_can_be_restored(war):
    war.gm.press(war.url("archive"), war.campaign)
    assert war.gm.get(war.url("overview")).status_code == 404
    assert "The Crown" in text(war.gm.post(war.url("restore"), follow=True))
