from campaigns.models import ChronicleEntry, Penalty
from tests.battles.test_aftermath import finish
from tests.visitor import text


def test_the_turns_form_books_the_difference(war):
    war.advance(28)
    war.act("faction", war.faction("Crown"), "report", treasury=65, unrest=3)
    assert "Taxes and building Turn 2, week 1, day 1 +45 65" in war.gm.read(war.url("ledger", war.faction("Crown")))
    assert "this turn’s figures" not in war.gm.read(war.url("overview"))


def test_the_turns_form_has_the_kingdoms_own_limits(war):
    assert "less than or equal to 9999" in text(war.act("faction", war.faction("Crown"), "report", economy=2**31))


def test_an_adjustment_needs_a_reason_and_sent_twice_counts_once(war):
    crown = war.faction("Crown")
    assert war.act("faction", crown, "adjust", amount=5).status_code == 422
    assert "would leave The Crown with −1 BP" in text(war.act("faction", crown, "adjust", amount=-61, reason="Feast"))
    for _ in range(2):
        war.gm.post(
            war.url("faction-act", crown, "adjust"), {"seen_version": crown.version, "amount": 5, "reason": "Gift"}
        )
    assert war.faction("Crown").treasury == 65


def test_arrears_are_paid_in_the_gms_order_as_far_as_the_treasury_goes(war):
    war.fund(0)
    war.advance(7)
    war.fund(6)
    crown = war.faction("Crown")
    war.act("faction", crown, "pay-order", {war.army("Knights").key: 0})
    assert "ran out before these: Ford Guard." in text(war.gm.press(war.url("faction-arrears", crown), crown))
    assert [war.army(name).present_morale for name in ("Guard", "Archers", "Knights")] == [-1, 0, 1]
    assert "That costs 4 BP" in text(war.gm.press(war.url("army-arrears", war.army("Guard")), war.army("Guard")))


def test_the_chronicle_is_filtered_by_army_and_by_kind(war):
    war.do("Guard", "buy", resource="ranged-weapons")
    war.advance(7)

    def listed(**chosen):
        return [entry.deed for entry in war.gm.get(war.url("chronicle"), chosen).context["page"]]

    assert listed(army=war.army("Guard").key) == ["time-passed", "resource-bought", "army-raised"]
    assert listed(army=war.army("Trolls").key) == ["army-raised"]
    assert listed(kind="time") == ["time-passed"]


def test_a_ransom_goes_to_a_captor_that_keeps_books(war):
    war.set(war.faction("Horde"), kind="kingdom")
    finish(war, "Guard", 2, 50).post("apply")
    war.act("commander", war.commander("Aude"), "ransom")
    assert (war.commander("Aude").status, war.faction("Crown").treasury, war.faction("Horde").treasury) == (
        "free",
        56,
        4,
    )


def test_a_rescue_is_free(war):
    finish(war, "Guard", 50).post("apply")
    war.act("commander", war.commander("Aude"), "rescue")
    assert (war.commander("Aude").status, war.commander("Aude").times_captured, war.faction("Crown").treasury) == (
        "free",
        1,
        60,
    )


def test_a_penalty_shows_where_it_came_from_until_it_is_lifted(war):
    finish(war, "Guard", 99).post("apply")
    assert "Loss of Ford Guard: Economy −3" in war.gm.read(war.url("overview"))
    war.gm.press(war.url("penalty-lift", Penalty.objects.get()), Penalty.objects.get())
    assert war.faction("Crown").score("economy").value == 28


def test_a_correction_brings_back_an_army_and_its_commander_and_lifts_the_penalty(war):
    finish(war, "Guard", 5).post("apply")
    loss = ChronicleEntry.objects.first()
    war.advance(7)
    ticked = {
        "armies": war.army("Guard").key,
        "commanders": war.commander("Aude").key,
        "penalties": Penalty.objects.get().key,
    }
    war.act(
        "chronicle", loss, "correct", ticked | {f"money-{war.faction('Crown').key}": -4}, reason="The die was cocked"
    )
    guard, correction = war.army("Guard"), ChronicleEntry.objects.first()
    assert (guard.status, guard.hp, guard.commander.name, guard.commander.status) == ("ready", 27, "Aude", "free")
    assert (war.faction("Crown").score("economy").value, war.faction("Crown").treasury) == (28, 50)
    assert (correction.corrects, correction.minute) == (loss, war.campaign.minute)
    war.undo()
    assert (war.army("Guard").status, war.commander("Aude").status) == ("defeated", "killed")


def test_deserters_brought_back_do_not_desert_again_the_next_day(war):
    war.fund(0)
    war.set(war.army("Guard"), morale=-3)
    war.advance(7)
    war.act(
        "chronicle",
        ChronicleEntry.objects.first(),
        "correct",
        armies=war.army("Guard").key,
        reason="They had been paid",
    )
    war.advance(1)
    assert war.army("Guard").status == "ready"
