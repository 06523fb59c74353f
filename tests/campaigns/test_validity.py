"""One rule for what a record may hold, whichever way it is changed."""

import pytest

from armies.models import Army
from campaigns.history import records
from campaigns.models import Campaign, ChronicleEntry, Faction
from campaigns.names import natural
from rulesets.core.text import Refusal
from tests.battles.test_aftermath import finish
from tests.visitor import filled, text

NAMES = ["archers", "Archers 2", "Éclaireurs", "Regiment 3", "regiment 11", "Regiment 11b", "Regiment 100", "Zouaves"]


def overdraw_by_correction(war, crown):
    entry = ChronicleEntry.current(war.campaign).first()
    return war.act("chronicle", entry, "correct", {f"money-{crown.key}": -500}, reason="Slip")


@pytest.mark.parametrize(
    "overdraw",
    [
        overdraw_by_correction,
        lambda war, crown: war.act("faction", crown, "adjust", amount=-500, reason="Feast"),
        lambda war, crown: war.act("faction", crown, "report", treasury=-440),
        lambda war, crown: war.gm.submit(war.url("faction-edit", crown), treasury=-440),
    ],
)
def test_a_treasury_goes_below_0_only_where_it_may(war, overdraw):
    assert "That would leave The Crown with −440 BP." in text(overdraw(war, war.faction("Crown")))
    assert war.faction("Crown").treasury == 60
    war.gm.submit(war.url("faction-edit", war.faction("Crown")), overdraft="on")
    overdraw(war, war.faction("Crown"))
    assert war.faction("Crown").treasury == -440


def test_a_debt_that_is_no_longer_allowed_can_still_be_paid_down(war):
    war.gm.submit(war.url("faction-edit", war.faction("Crown")), overdraft="on", treasury=-20)
    war.gm.submit(war.url("faction-edit", war.faction("Crown")), overdraft=[])
    war.fund(-5)
    assert (war.faction("Crown").overdraft, war.faction("Crown").treasury) == (False, -5)


def test_the_limits_of_a_form_hold_without_the_form(war):
    crown = war.faction("Crown")
    crown.unrest = 10_000
    with pytest.raises(Refusal, match=r"Unrest: .* less than or equal to 9999"):
        records.save(seat=war.seat, record=crown, version=crown.version)


def test_an_army_is_not_housed_in_another_sides_settlement(war):
    fangs = war.army("Fangs")
    fangs.reserve = war.campaign.settlement_set.get()
    with pytest.raises(Refusal, match="Highbridge is held by another side"):
        records.save(seat=war.seat, record=fangs, version=fangs.version)


def test_a_defeated_army_can_be_edited_back_to_ready(war):
    finish(war, "Guard", 99).post("apply")
    assert "A defeated army has 0 hp" in text(war.edit_army("Guard", hp=5))
    war.edit_army("Guard", status="ready")
    assert (war.army("Guard").status, war.army("Guard").hp) == ("ready", 5)


def test_names_differ_by_more_than_case_and_only_within_a_side(war):
    assert "The name “The Crown” is already taken." in text(war.gm.submit(war.url("faction-new"), name="the crown"))
    assert "already taken" in text(war.gm.submit(war.url("army-new"), name="FORD GUARD"))
    war.gm.submit(war.url("army-new"), name="Ford Guard", faction=war.faction("Horde").pk)
    assert Army.objects.filter(name="Ford Guard").count() == 2


def test_a_disbanded_armys_name_is_free(war):
    war.do("Guard", "disband")
    war.gm.submit(war.url("army-new"), name="Ford Guard")
    assert sorted(Army.objects.filter(name="Ford Guard").values_list("status", flat=True)) == ["disbanded", "ready"]


@pytest.mark.database
def test_the_database_sorts_names_as_python_does(db):
    campaign = Campaign.objects.create(name="War")
    Faction.objects.bulk_create(Faction(campaign=campaign, name=name) for name in reversed(NAMES))
    assert [each.name for each in Faction.objects.order_by("name__natural")] == NAMES == sorted(set(NAMES), key=natural)
    assert Faction.objects.get(name__natural="ECLAIREURS").name == "Éclaireurs"


def test_the_roster_counts_as_people_do(war):
    for number in (11, 3):
        war.gm.submit(war.url("army-new"), name=f"Regiment {number}")
    roster = war.gm.read(war.url("armies"))
    assert roster.index("Regiment 3") < roster.index("Regiment 11")


def test_a_name_cannot_reorder_the_text_around_it(war):
    war.edit_army("Guard", name="Ford \u202eGuard")
    assert war.army("Guard").name == "Ford Guard"
    war.set(war.army("Fangs"), name="Red \u202eFangs")
    assert "Red Fangs" in war.gm.read(war.url("armies"))


def test_a_refused_undo_names_no_field_that_the_gm_never_sees(war):
    war.gm.submit(war.url("army-new"), name="Trolls")
    raised = ChronicleEntry.current(war.campaign).first()
    war.gm.press(war.url("army-remove", war.army("Trolls")), war.army("Trolls"))
    assert "a later entry changed Trolls: “Trolls was removed.”" in text(war.undo(raised))


def test_remove_offers_undo_and_can_be_sent_twice(war):
    guard = war.army("Guard")
    removed = war.gm.press(war.url("army-remove", guard), guard)
    [message] = removed.context["messages"]
    assert "Ford Guard was removed. Undo" in text(removed)
    assert "had already been removed" in text(war.gm.press(war.url("army-remove", guard), guard))
    assert war.gm.post(message.extra_tags).url == guard.get_absolute_url()
    assert not war.army("Guard").retired


def test_a_new_campaign_sent_twice_is_made_once(war):
    form = filled(war.gm.get("/"), {"name": "Second", "rules": "book"})
    assert len({war.gm.post("/", form).url for _twice in range(2)}) == 1
    assert Campaign.objects.filter(name="Second").count() == 1
