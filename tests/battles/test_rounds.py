import pytest
from django.db import transaction
from django.utils import timezone

from battles.engine import steps
from campaigns.jobs import queue
from campaigns.jobs.embedded import run_due_jobs
from campaigns.live import broadcast
from campaigns.models import Job
from tests.visitor import filled, text
from tests.war import HTMX


def test_a_round_uses_the_orders_and_dice_on_the_cards(war):
    table = war.duel()
    log = text(table.resolve({table.order("Fangs", "strategy"): "reckless"}, Guard=12, Fangs=9))
    assert (table.force("Guard").hp, table.force("Fangs").hp) == (27 - 8, 32 - 6)
    assert "Rolled 9 (d20, typed) +9 = 18, against DV 16." in log


def test_a_die_of_21_plays_nothing_and_keeps_everything(war):
    table = war.duel()
    strategy = table.order("Fangs", "strategy")
    response = table.resolve({strategy: "reckless"}, Guard=21, Fangs=9)
    assert (response.status_code, table.state.melee_rounds) == (422, 0)
    assert "A d20 shows 1 to 20, not 21." in text(response)
    assert [filled(response, {})[name] for name in (table.die("Guard"), table.die("Fangs"), strategy)] == [
        ["21"],
        ["9"],
        ["reckless"],
    ]


def test_the_same_request_twice_plays_one_round(war):
    table = war.duel()
    form = table.form({table.die("Guard"): 2, table.die("Fangs"): 2})
    assert [war.gm.post(table.url("battle-resolve"), form, headers=HTMX).status_code for _ in range(2)] == [200, 409]
    assert table.state.melee_rounds == 1


def test_a_draft_is_kept_and_previewed_without_moving_the_battle(war):
    table = war.duel()
    version, strategy = table.battle.version, table.order("Guard", "strategy")
    assert "hits on 7+" in text(table.post("draft", {strategy: "reckless"}))
    assert (table.battle.version, table.form()[strategy]) == (version, ["reckless"])


def test_orders_that_exclude_each_other_are_refused_and_kept(war):
    table = war.duel()
    response = table.resolve({table.order("Fangs", "use-rage"): "yes", table.order("Fangs", "tactic"): "withdraw"})
    assert (response.status_code, table.state.melee_rounds) == (422, 0)
    assert table.form()[table.order("Fangs", "tactic")] == ["withdraw"]


def test_asking_for_a_die_freezes_the_orders_and_the_rolls_made_so_far(war):
    table = war.duel()
    table.ask_for("attack")
    table.resolve({table.order("Guard", "tactic"): "defensive-wall"}, Fangs=2)
    [check] = [line for line in table.read().split(". ") if "against DC 15" in line]
    assert table.post("resolve").status_code == 422
    assert table.answer(0).status_code == 422
    table.answer(17)
    assert check in table.read()
    assert "Rolled 17 (d20, typed)" in table.read()


def wavering(war):
    """A round that has left the Red Fangs at 4 hp, with their rout check still to run."""
    table = war.duel()
    table.tool("adjust", "Fangs", hp=6)
    table.ask_for("rout", "parting")
    return table, table.resolve(Guard=12, Fangs=2, jobs=False)


def test_rout_is_a_job_that_asks_for_its_dice(war):
    table, response = wavering(war)
    assert "The dice are rolling" in text(response)
    assert queue.outstanding(table.battle).task == steps.ROUT
    run_due_jobs()
    table.answer(3)
    assert "Red Fangs: routed." in table.read()
    table.answer(11)
    assert (table.force("Fangs").status, table.force("Fangs").hp, table.battle.status) == ("routed", 3, "over")


def test_roll_the_rest_stops_the_asking_for_that_round(war):
    table, _response = wavering(war)
    run_due_jobs()
    table.answer(3, rest=1)
    assert (table.battle.pause, table.battle.status) == (None, "over")


def test_a_failed_job_says_so_and_can_be_tried_again(war):
    table, _response = wavering(war)
    Job.objects.update(state=Job.State.FAILED, due=timezone.now())
    assert "This step failed" in table.read()
    table.post("retry")
    assert table.battle.pause.job == steps.ROUT


def test_playing_out_gives_the_orders_on_screen_first_and_never_asks(war):
    table = war.duel()
    table.ask_for("attack", "rout", "parting")
    table.post("play-out", {table.order("Guard", "strategy"): "aggressive"})
    assert (table.force("Guard").strategy, table.battle.status) == ("aggressive", "over")
    assert table.battle.aftermath


def test_an_army_that_cannot_shoot_is_marked_as_needing_no_die(war):
    table = war.battle()
    table.start()
    table.resolve()
    cards = table.gm.get(table.url()).text.split("<article")[1:]
    assert {("unneeded" in card, "no attack: " in card) for card in cards} == {(True, True), (False, False)}


@pytest.mark.django_db(transaction=True)
def test_a_round_with_orders_is_announced_once(war, monkeypatch):
    table, heard = war.duel(), []
    monkeypatch.setattr(broadcast, "relays", [heard.append])
    table.resolve({table.order("Fangs", "strategy"): "reckless"}, jobs=False, Guard=12, Fangs=9)
    assert heard == [war.campaign.key]


@pytest.mark.django_db(transaction=True)
def test_an_older_save_of_the_cards_cannot_wipe_the_dice_of_a_round(war, monkeypatch):
    table, save = war.duel(), steps.draft
    before_the_dice_were_typed = table.form()

    def send_older_save():
        war.gm.post(table.url("battle-draft"), before_the_dice_were_typed, headers=HTMX)

    def save_while_another_waits_for_the_lock(**arguments):
        monkeypatch.setattr(steps, "draft", save)
        save(**arguments)
        transaction.on_commit(send_older_save)

    monkeypatch.setattr(steps, "draft", save_while_another_waits_for_the_lock)
    assert "Rolled 9 (d20, typed)" in text(table.resolve(Guard=12, Fangs=9))
