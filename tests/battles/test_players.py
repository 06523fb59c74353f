"""Orders and dice from a phone, at the table and over days."""

from datetime import timedelta

import pytest
from django.utils import timezone

from battles.engine import drafts
from battles.tasks import keep_deadlines
from campaigns.jobs.embedded import run_due_jobs
from tests.visitor import text
from tests.war import HTMX


@pytest.fixture
def table(war, player, opponent):
    return war.duel()


def played(table):
    return {(roll.die.force, roll.die.purpose): roll for roll in drafts.played_rolls(table.battle, "round-1")}


def attack_of(table, army):
    roll = played(table)[table.force(army).key, "attack"]
    return roll.value, roll.typed


def test_a_round_from_two_phones(table, player, opponent):
    table.send(player, "Guard", strategy="cautious")
    assert "Waiting for Emil." in table.read()
    table.send(opponent, "Fangs")
    assert "Every player is ready." in table.read()
    table.resolve()
    assert "Ford Guard: attack 12" in text(table.roll(player, "Guard", 12))
    assert table.state.melee_rounds == 0
    table.roll(opponent, "Fangs")
    assert (table.state.melee_rounds, table.force("Guard").strategy) == (1, "cautious")
    assert (attack_of(table, "Guard"), attack_of(table, "Fangs")[1]) == ((12, True), False)


def test_no_die_is_taken_before_the_orders_are_locked(table, player):
    assert table.roll(player, "Guard", 20).status_code == 409
    assert drafts.known_rolls(table.battle, "round-1") == []


def test_locked_orders_are_reopened_by_the_gm_alone(table, player):
    table.send(player, "Guard")
    table.resolve()
    table.roll(player, "Guard", 3)
    assert "Only the GM can reopen" in text(table.send(player, "Guard", strategy="reckless"))
    assert "Reopen the orders" in table.read()
    table.post("undo")
    assert "Send the orders" in player.read(table.url())
    assert table.send(player, "Guard", strategy="reckless").status_code == 200
    table.resolve(Fangs=2)
    assert attack_of(table, "Guard") == (3, True)


def test_a_die_that_is_in_stays(war, table, player, opponent):
    partner = war.join("Bram", "Guard")
    table.resolve()
    table.roll(player, "Guard", 2)
    assert [table.roll(each, "Guard", 20).status_code for each in (player, partner)] == [409, 409]
    table.roll(opponent, "Fangs", 2)
    assert attack_of(table, "Guard") == (2, True)


def test_a_player_moves_no_other_army(table, player):
    assert table.send(player, "Fangs", strategy="defensive").status_code == 403
    table.resolve()
    assert table.roll(player, "Fangs", 1).status_code == 409
    assert drafts.known_rolls(table.battle, "round-1") == []


def test_a_bad_die_is_refused_with_its_cause(table, player):
    table.resolve()
    assert "A d20 shows 1 to 20, not 21." in text(table.roll(player, "Guard", 21))


def test_the_gm_can_forbid_typed_dice(war, table, player):
    war.customs(players_type_dice=[])
    table.resolve(Fangs=2)
    assert 'class="die"' not in player.get(table.url()).text
    assert table.roll(player, "Guard", 20).status_code == 422
    table.roll(player, "Guard")
    assert attack_of(table, "Guard")[1] is False


def test_a_rout_check_is_asked_of_its_player(table, player, opponent):
    table.tool("adjust", "Fangs", hp=6)
    table.resolve(Guard=12, Fangs=2)
    assert "Red Fangs: rout" in opponent.read(table.url())
    assert "Red Fangs: rout" not in player.read(table.url())
    table.roll(opponent, "Fangs", 1, "rout")
    assert "Red Fangs: routed." in player.read(table.url())


def test_the_gm_can_roll_for_a_player_or_go_on_without_them(table):
    table.resolve()
    table.post("answer", {table.die("Guard"): 4})
    assert "Waiting for Emil." in table.read()
    table.post("answer", without=1)
    assert (attack_of(table, "Guard"), table.state.melee_rounds) == ((4, True), 1)


def test_the_gm_can_stop_asking_one_player(table):
    table.gm.submit(table.url("battle-asks"), {table.force("Guard").key: []})
    table.resolve()
    assert [die.force for die in table.battle.pause.dice] == [table.force("Fangs").key]


def test_an_old_page_of_the_gms_does_not_undo_a_players_order(table, player):
    page = table.form({table.order("Guard", "tactic"): "withdraw"})
    table.send(player, "Guard", strategy="cautious", tactic="defensive-wall")
    table.gm.post(table.url("battle-draft"), page, headers=HTMX)
    assert table.battle.drafts.get(force=table.force("Guard").key, turn="round-1").answers == {
        "strategy": "cautious",
        "tactic": "withdraw",
    }


def test_orders_outlive_a_ruling_but_not_their_round(table, player):
    table.tool("adjust", "Fangs", hp=30)
    assert table.send(player, "Guard", turn="round-1").status_code == 200
    table.resolve(Guard=2, Fangs=2)
    assert table.send(player, "Guard", turn="round-1", action="hold").status_code == 409


def test_a_dialog_that_the_battle_has_overtaken_keeps_what_was_typed(table):
    form = {"seen_version": table.battle.version - 1, "reason": "Parley at dusk"}
    response = table.gm.post(table.url("battle-tool", "end"), form, headers=HTMX)
    assert (response.status_code, "Parley at dusk" in response.text, table.battle.status) == (409, True, "fighting")


def test_the_home_page_says_what_is_waiting(table, player, opponent):
    assert "Give your orders Duel · Melee 1" in player.read("/")
    table.send(player, "Guard")
    assert "Give your orders" not in player.read("/")
    assert f"Orders are needed from Emil. http://testserver{table.url()}" in table.gm.read(table.url("battle-reminder"))
    table.send(opponent, "Fangs")
    assert "Every player is ready. Duel" in table.gm.read("/")
    table.resolve()
    assert "Roll your dice" in player.read("/")


def test_a_round_resolves_itself_when_all_are_ready(war, table, player, opponent):
    war.customs(resolves_when_ready="on")
    table.send(player, "Guard")
    table.send(opponent, "Fangs", ready=False, strategy="reckless")
    assert not table.battle.paused
    table.send(opponent, "Fangs")
    table.roll(player, "Guard", 2)
    table.roll(opponent, "Fangs", 2)
    assert table.state.melee_rounds == 1
    table.post("undo")
    assert "Waiting for Anna, Emil." in table.read()


def let_time_run_out(war, table):
    assert table.battle.deadline > timezone.now() + timedelta(hours=23)
    war.set(table.battle, deadline=timezone.now())
    for _beat in range(2):
        keep_deadlines()
        run_due_jobs()


def test_a_deadline_plays_one_whole_round_under_standing_orders(war, table, player):
    war.customs(hours_to_answer=24)
    assert "goes on by itself in 23" in player.read(table.url())
    table.send(player, "Guard", strategy="cautious")
    keep_deadlines()
    assert table.state.melee_rounds == 0
    let_time_run_out(war, table)
    assert (table.state.melee_rounds, table.force("Guard").strategy, table.force("Fangs").strategy) == (
        1,
        "cautious",
        "standard",
    )


def test_a_deadline_rolls_the_dice_that_are_missing(war, table, player):
    war.customs(hours_to_answer=24)
    table.resolve()
    table.roll(player, "Guard", 5)
    let_time_run_out(war, table)
    assert (table.state.melee_rounds, attack_of(table, "Guard")) == (1, (5, True))


def test_forbidden_orders_are_refused_to_their_player_and_hold_no_deadline_up(war, table, opponent):
    war.customs(hours_to_answer=24)
    forbidden = {"use-rage": "yes", "strategy": "defensive"}
    assert "Rage bars" in text(table.send(opponent, "Fangs", **forbidden))
    table.send(opponent, "Fangs", ready=False, **forbidden)
    let_time_run_out(war, table)
    assert table.state.melee_rounds == 1


def test_a_battle_with_no_players_has_no_deadline(war):
    war.customs(hours_to_answer=24)
    table = war.duel()
    let_time_run_out(war, table)
    assert (table.state.melee_rounds, table.battle.deadline) == (0, None)


def test_the_gm_sees_their_own_die_while_a_player_rolls(war, player):
    table = war.duel()
    table.resolve(Fangs=17)
    assert "Already in: Red Fangs: attack 17" in table.read()
    assert "17" not in text(player.get(table.url()))


def test_a_deadline_says_so_and_names_who_was_silent(war, table, player):
    war.customs(hours_to_answer=24)
    table.send(player, "Guard")
    let_time_run_out(war, table)
    log = player.read(table.url("battle-log"))
    assert "The deadline passed, and play went on by itself. No orders came from Emil for Red Fangs." in log
    assert "from Anna" not in log
    table.resolve()
    table.roll(player, "Guard", 5)
    let_time_run_out(war, table)
    assert table.read().count("No dice came from Emil for Red Fangs.") == 1


def test_a_round_that_is_ready_resolves_when_the_custom_is_turned_on(war, table, player, opponent):
    table.send(player, "Guard")
    table.send(opponent, "Fangs")
    war.customs(resolves_when_ready="on")
    assert table.battle.pause


def test_a_round_resolves_when_the_last_player_awaited_leaves(war, table, player):
    war.customs(resolves_when_ready="on")
    table.send(player, "Guard")
    assert not table.battle.pause
    war.gm.post(war.url("member-remove", war.member("Emil")))
    assert table.battle.pause


def test_waiting_for_dice_does_not_tell_the_enemy_who_attacks(war, table, player, opponent):
    def seen_by_anna(action):
        table.send(opponent, "Fangs", action=action)
        table.resolve()
        page = player.get(table.url()).text
        seen = text(player.get(table.url())), page.count("not ready")
        table.post("undo")
        return seen

    assert seen_by_anna("attack") == seen_by_anna("hold")


def test_a_modifier_for_a_side_is_in_the_log_of_its_own_players_only(war, table, player, opponent):
    table.tool("modifier", name="High spirits", whom=f"side:{war.faction('Crown').key}", amount=2)
    assert ["High spirits" in each.read(table.url("battle-log")) for each in (player, opponent)] == [True, False]
