"""Levies, mercenaries and casualties, through their pages."""

import pytest

from armies.models import Casualties, UnitType
from campaigns.models import Penalty, User
from tests.campaigns.test_access import everything_stored
from tests.visitor import filled, text
from theater import demo


def test_nothing_changes_until_the_gm_turns_a_rule_on(crown):
    assert "They are off in this campaign" in crown.gm.read(crown.url("war"))
    assert crown.gm.get(crown.url("levy", crown.faction("Crown"))).status_code == 404
    assert "Garrison" not in crown.gm.read(crown.url("army", crown.army("Guard")))
    crown.order("raise", template="stock-army-medium", size="colossal", name="Host", now=True)
    assert crown.army("Host").status == "ready"


def test_the_page_shows_what_a_levy_takes_before_the_order(realm):
    before = everything_stored()
    said = realm.gm.read(realm.url("levy", realm.faction("Crown")) + "?size=huge")
    assert "Soldiers 500 Manpower 500 Price 5 BP Then, each week 2 BP Weeks to muster 2" in said
    assert "due on 15 Gozran 4712" in said
    assert "Unrest 1 to 2" in said
    assert f"Economy {realm.total('economy')} to {realm.total('economy') - 5}" in said
    assert everything_stored() == before


def test_a_levy_is_paid_for_musters_unpaid_and_comes_out_in_its_town(realm):
    realm.quiet_turn()
    treasury, economy, unrest = realm.state.treasury, realm.total("economy"), realm.state.unrest
    assert "has begun to muster" in realm.levy(size="large", drawn="once")
    realm.levy(size="large", drawn="once")
    assert realm.campaign.army_set.filter(name__startswith="Recruits").count() == 1
    manpower = realm.manpower()
    assert manpower.under_arms == 500 > manpower.total
    assert (realm.state.treasury, realm.state.unrest) == (treasury - 3, unrest + 1)
    assert realm.total("economy") == economy + manpower.economy(realm.campaign.war_rules)
    assert "is due on 8 Gozran" in realm.gm.read(realm.url("advance") + "?days=7")
    realm.advance(7, asks=["muster"])
    realm.steer(
        {f"die.day.{realm.army(name).key}.muster.0": roll for name, roll in (("Recruits", 20), ("Volunteers", 1))}
    )
    recruits, late = realm.army("Recruits"), realm.army("Volunteers")
    assert (recruits.status, recruits.place, recruits.garrison.name) == ("ready", "F4", "Highbridge")
    assert (late.status, late.ready_on) == ("mustering", 14)
    assert not realm.faction("Crown").ledger.filter(purpose="upkeep", name="Recruits")
    realm.undo()
    assert realm.army("Recruits").status == "mustering"


def test_a_levy_takes_the_turns_settlement_or_army_on_any_day_of_it(realm):
    realm.until("edicts")
    realm.levy(size="small")
    realm.step()
    realm.step(10)
    realm.step(event="none")
    assert "over this turn’s limit" in realm.levy(size="small", name="Second")
    realm.levy("anyway", size="small", name="Second")
    assert realm.army("Second").status == "mustering"


@pytest.mark.parametrize(
    ("fields", "reason"),
    [({"template": "stock-centaur-army"}, "trains CR 2 at most"), ({"size": "colossal"}, "the most allowed is")],
)
def test_what_the_rules_refuse_the_gm_can_overrule(realm, fields, reason):
    assert reason in realm.levy(**fields)
    assert not realm.campaign.army_set.filter(name="Recruits")
    realm.levy("anyway", **fields)
    assert realm.army("Recruits").status == "mustering"


def test_two_levies_in_one_plan_count_each_others_manpower(realm):
    realm.levy("plan", size="large")
    said = realm.levy("plan", size="huge", name="More")
    assert "must wait" in said
    realm.decide("allow")
    assert "Economy" in realm.gm.read(realm.page("plan"))
    realm.until("edicts")
    realm.step()
    assert realm.manpower().under_arms == 1000
    realm.undo()
    assert realm.manpower().under_arms == 300


def test_a_player_proposes_a_levy_and_a_hiring_and_cannot_order_them(realm):
    anna = realm.seat_player("Anna", "general")
    assert "waiting for the GM" in realm.levy("now", by=anna)
    anna.post(realm.url("hire", realm.faction("Crown"), realm.army("Black Company")), {"way": "now"})
    assert anna.post(realm.url("levy", realm.faction("Crown")), {"way": "offer"}).status_code == 403
    assert anna.get(realm.url("levy", realm.faction("Horde"))).status_code == 404
    assert "Anna proposes. Levy Recruits (Medium) in Highbridge (1 BP)" in realm.gm.read(realm.url("overview"))
    for proposal in realm.plan:
        realm.decide("approve", proposal)
    assert {realm.army(name).status for name in ("Recruits", "Black Company")} == {"mustering"}


def test_mercenaries_come_in_a_week_use_no_manpower_and_cost_no_scores(realm):
    company, treasury, used = realm.army("Black Company"), realm.state.treasury, realm.manpower().used
    for _press in range(2):
        realm.gm.post(realm.url("hire", realm.faction("Crown"), company), {"way": "now", "drawn": 1})
    advance = treasury - realm.state.treasury
    assert advance % 8 == 0 < advance
    realm.weeks(2)
    company = realm.army("Black Company")
    assert (company.status, company.weeks_prepaid, realm.manpower().used) == ("ready", 3, used)
    realm.finish(realm.duel("Black Company", "Trolls"), "Horde", Black="defeated")
    assert not Penalty.current(realm.campaign)
    assert (Casualties.objects.get(name=company.name).dead, realm.manpower().used) == (50, used)


def test_a_typed_kingdom_levies_from_its_typed_population(typed):
    assert "Type its population" in typed.gm.read(typed.url("war"))
    typed.gm.submit(typed.url("faction-edit", typed.faction("Crown")), population=30_000)
    anna = typed.join("Anna", "Guard")
    typed.show(typed.faction("Crown"), "page")
    assert "Unrest 1 to 2" in anna.read(typed.url("levy", typed.faction("Crown")) + "?size=huge")
    typed.levy(by=anna, size="huge")
    typed.decide("approve")
    crown = typed.faction("Crown")
    assert (crown.treasury, crown.unrest, crown.score("economy").value) == (55, 2, 27)


def test_the_dead_use_manpower_for_12_turns_and_prisoners_until_they_come_home(typed):
    typed.gm.submit(typed.url("faction-edit", typed.faction("Crown")), population=30_000)
    table = typed.duel("Guard", "Fangs")
    typed.finish(table, "Horde", Guard="defeated")
    assert "Soldiers lost: 200. Dead: 100. Prisoners: 50." in table.read()
    assert typed.manpower()[2:] == (900, 300, 150)
    for turns, dead in ((11, 300), (12, 0)):
        typed.set(typed.campaign, minute=turns * 28 * 24 * 60)
        assert typed.manpower().dead == dead
    typed.gm.submit(typed.url("captive-act", Casualties.objects.get(name="Ford Guard"), "release"))
    assert typed.manpower().used == 900


def test_raising_from_a_template_leads_to_the_levy(realm):
    address = realm.url("unit-type", "stock-goblin-army")
    form = filled(realm.gm.get(address), {"name": "Runts", "size": "large"})
    page = realm.gm.post(realm.url("levy-these", "stock-goblin-army"), form, follow=True)
    assert "Soldiers 200" in text(page)
    assert filled(page, {"name": "Runts"})["template"] == ["stock-goblin-army"]
    assert "Manpower 150" in realm.gm.read(realm.url("levy", realm.faction("Crown")) + "?template=ogre&size=small")


def test_turning_the_rules_off_ends_what_they_began_and_undo_brings_it_back(realm):
    realm.rules(recruiting=[], sieges=[], conquest=[])
    assert (realm.army("Volunteers").status, realm.siege(), realm.town().damage) == ("ready", None, 0)
    realm.undo()
    assert (realm.army("Volunteers").status, realm.siege().weeks, realm.town().damage) == ("mustering", 2, 2)


def test_a_number_is_a_setting_and_a_bad_one_is_refused_beside_its_box(realm):
    realm.rules(manpower_percent=10)
    assert realm.manpower().total == realm.manpower().population // 10
    assert "must be from 0 to 10" in text(realm.rules(defeat_dead_percent=90))


def test_the_war_page_names_the_armies_that_use_no_manpower(realm):
    assert "Outside its manpower: " in realm.gm.read(realm.url("war"))
    assert "To propose a levy" in realm.join("Odo").read(realm.url("war"))


def test_a_levy_with_no_name_takes_its_towns(realm):
    realm.levy("anyway", name="")
    assert realm.army("Highbridge Levy").status == "mustering"


def test_a_plan_gives_the_unrest_that_it_showed(realm):
    realm.step(20)
    realm.set(realm.faction("Crown"), unrest=0)
    realm.levy("", size="large")
    realm.decide("allow")
    realm.build("monument")
    realm.step()
    assert (realm.army("Recruits").status, realm.state.unrest) == ("mustering", 0)


def test_the_turns_page_warns_of_an_army_that_the_month_will_disband(realm):
    realm.quiet_turn()
    assert "will disband" not in realm.gm.read(realm.page("turn"))
    realm.set(realm.army("Heron"), commander=None, morale=-3)
    assert f"will disband before the next turn: {realm.army('Heron')}." in realm.gm.read(realm.page("turn"))


def test_a_players_levy_is_judged_by_the_coming_turns_limits(realm):
    anna = realm.seat_player("Anna", "general")
    realm.until("edicts")
    realm.levy(size="tiny")
    realm.until("income")
    address = f"{realm.url('levy', realm.faction('Crown'))}?template=stock-army-medium&size=tiny"
    assert ["turn’s limit" in who.read(address) for who in (realm.gm, anna)] == [True, False]


def test_the_demo_opens_after_an_admin_has_edited_its_mercenaries_tactics(db):
    UnitType.objects.filter(key="stock-elite-army-commandos").update(tactics=[])
    campaign = demo.create(User.objects.create_user("gm"), at_war=True).campaign
    assert campaign.army_set.get(mercenary=True).tactics == []
