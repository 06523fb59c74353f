from django.db import connection
from django.forms.models import model_to_dict
from django.test.utils import CaptureQueriesContext

from armies.models import Army
from campaigns.jobs import queue, runner
from campaigns.jobs.embedded import run_due_jobs
from campaigns.models import ChronicleEntry, Job
from commanders.models import Commander
from tests.visitor import filled, text
from theater.models import Advance
from theater.time import clock


def books(war):
    return (
        [model_to_dict(army) for army in Army.within(war.campaign)],
        war.faction("Crown").treasury,
        war.campaign.minute,
    )


def test_a_month_of_the_demo_against_figures_worked_out_from_the_rules(war):
    """Consumption: Guard 2 + 2 armor = 4, Archers 2 + 1 bows = 3, Knights 2 + 1 mounts = 3. The treasury starts at 31.

    Week 1: 4 + (3 + 6 for two potions) + 3 = 16, leaving 15. Week 2: 10, leaving 5. Week 3: the Guard's 4, leaving 1.
    Week 4: nobody. The Knights have no commander: 2 - 4 = -2, and -2 more for arrears. Perrin is away for the first
    5 days, so the Archers lose 1. The Horde pays nothing, and heals 5 a day.
    """
    war.fund(31)
    war.set(war.army("Archers"), potions_drunk=2)
    war.set(war.army("Fangs"), hp=2)
    war.act("commander", war.commander("Perrin"), "leave", days=5)
    war.advance(3)
    assert war.army("Fangs").hp == 17
    preview = war.gm.read(war.url("advance") + "?days=25")
    assert "To be paid 30 BP Left afterwards 1 BP" in preview
    assert (
        "Knights of the Heron 6 BP +2 → −4 Goes unpaid 2 times (first: Turn 1, week 3, day 7), and is then owed 6 BP."
        in preview
    )
    war.advance(25)
    assert [
        (each.arrears, each.morale, each.present_morale) for each in map(war.army, ("Guard", "Archers", "Knights"))
    ] == [(4, 1, -1), (6, -1, -3), (6, -2, -4)]
    assert [line.amount for line in war.faction("Crown").ledger.reverse()] == [60, -29, -4, -9, -3, -4, -3, -3, -4]
    overview = war.gm.read(war.url("overview"))
    assert [
        each
        for each in (
            "Turn 2, week 1, day 1",
            "Knights of the Heron: will disband by the next upkeep",
            "Arrears: 16 BP",
            "this turn’s stats",
        )
        if each not in overview
    ] == []
    war.advance(7)
    assert war.army("Knights").status == "disbanded"


def test_each_day_is_the_task_for_what_falls_due(war):
    war.advance(28)
    assert list(Job.objects.order_by("pk").values_list("task", flat=True)) == (
        [clock.RECOVERY] * 6 + [clock.UPKEEP]
    ) * 3 + [clock.RECOVERY] * 6 + [clock.NEW_TURN]


def test_the_preview_changes_nothing(war):
    before = books(war)
    assert "Disbands: Turn 2, week 3, day 7." in war.gm.read(war.url("advance") + "?days=70")
    assert books(war) == before
    assert war.gm.get(war.url("advance") + "?days=0").status_code == 422


def test_a_second_tab_does_not_advance_again_during_or_after(war):
    url = war.url("advance") + "?days=7"
    form = filled(war.gm.get(url), {"days": 7})
    for _ in range(2):
        war.gm.post(url, form)
    run_due_jobs()
    assert "nothing was done" in text(war.gm.post(url, form, follow=True))
    assert (Advance.objects.count(), war.faction("Crown").treasury) == (1, 50)


def test_an_advance_shows_its_progress_and_can_be_stopped_between_days(war):
    war.advance(7, jobs=False)
    runner.run(queue.due().get().pk, clock.pass_day)
    assert "Days passed: 1 of 7" in war.gm.read(war.url("overview"))
    war.steer(stop=1)
    assert (war.campaign.today.day, Advance.under_way(war.campaign)) == (1, None)


def test_checks_can_be_typed_and_show_in_the_chronicle(war):
    war.set(war.army("Guard"), hp=1)
    war.advance(2, asks=["recovery"])
    die = f"die.day.{war.army('Guard').key}.recovery.0"
    assert "+23 against DC 32" in war.gm.read(war.url("overview"))
    assert "not 21" in text(war.steer({die: 21}))
    war.steer({die: 9})
    assert (war.army("Guard").hp, war.campaign.today.day) == (11, 1)
    war.steer({die: 8})
    assert war.army("Guard").hp == 16
    assert "Rolled 9 (d20, typed) +23 = 32, against DC 32." in war.gm.read(
        ChronicleEntry.objects.first().get_absolute_url()
    )


def test_a_failing_day_says_why_and_can_be_tried_again(war):
    war.advance(7, jobs=False)
    Job.objects.update(state="failed", error="OperationalError: disk full")
    assert "disk full" in war.gm.read(war.url("overview"))
    war.steer()
    assert war.faction("Crown").treasury == 50


def test_a_whole_advance_is_undone_at_once(war):
    war.fund(12)
    war.set(war.army("Guard"), hp=3, morale=-3)
    before = books(war)
    war.advance(21)
    assert (war.army("Guard").status, war.commander("Aude").leads) == ("disbanded", None)
    war.undo()
    war.campaign.refresh_from_db()
    assert books(war) == before


def test_an_undo_that_later_changes_contradict_names_them(war):
    war.advance(7)
    week = ChronicleEntry.objects.first()
    war.fund(99)
    assert "“The treasury of The Crown was adjusted.”" in text(war.undo(week))
    war.undo()
    table = war.duel()
    assert "“Duel began.”" in text(war.undo(week))
    table.post("undo")
    table.post("undo")
    assert "Undone." in text(war.undo(week))


def test_what_time_has_built_on_is_undone_only_after_it(war):
    war.do("Knights", "promote", name="Ysa")
    promotion = ChronicleEntry.objects.first()
    war.advance(7)
    week = ChronicleEntry.objects.first()
    war.act("commander", war.commander("Aude"), "leave")
    assert "“Aude went away.”" in text(war.undo(promotion)) + text(war.undo(week))
    assert ChronicleEntry.objects.filter(retired=True).count() == 0
    assert ["Undone." in text(war.undo()) for _ in range(3)] == [True] * 3


def test_an_army_in_a_battle_is_paid_and_keeps_what_upkeep_did_to_its_morale(war):
    war.set(war.army("Knights"), hp=9)
    table = war.duel("Knights", "Fangs")
    war.advance(7)
    table.tool("end")
    table.post("apply")
    assert (war.army("Knights").hp, war.army("Knights").morale, war.faction("Crown").treasury) == (9, 1, 50)


def test_what_a_battle_leaves_runs_on_with_the_clock(war):
    war.edit_army("Fangs", abilities=["disease", "energy-drain"])
    war.edit_army("Archers", abilities=["cannibalize"])
    table = war.duel("Archers", "Fangs")
    table.post("melee")
    table.resolve({table.order("Archers", "action"): "potions"}, Fangs=12)
    table.tool("end", winner=war.faction("Crown").key)
    table.post("apply")
    assert "Consumption this week 5 BP" in war.gm.read(war.army("Archers").get_absolute_url())
    assert "DV 13" in war.gm.read(war.army("Archers").get_absolute_url())
    war.advance(1)
    assert (war.army("Archers").hp, war.army("Archers").illness, war.army("Archers").drained) == (19, 1, False)


def test_arrears_an_unlucky_commander_and_an_absent_one_count_in_battle(war):
    war.set(war.army("Guard"), arrears=4, payments_missed=1)
    war.set(war.commander("Aude"), times_captured=2)
    war.act("commander", war.commander("Aude"), "leave")
    assert "Morale check −2" in war.duel().read()


def test_a_party_rolls_will_saves_and_pays_in_gold(war):
    war.gm.submit(war.url("faction-edit", war.faction("Crown")), kind="party", will=6, control_dc=15, treasury=6000)
    war.set(war.army("Guard"), hp=1)
    war.advance(7)
    assert war.faction("Crown").treasury == 1000
    assert "Ford Guard received 2000 gp" in war.gm.read(ChronicleEntry.objects.first().get_absolute_url())
    assert "+6 Will save" in war.gm.read(ChronicleEntry.objects.first().get_absolute_url())


def test_a_weeks_queries_grow_only_by_batches(war):
    def queries_with(armies):
        ours = {"campaign": war.campaign, "faction": war.faction("Crown")}
        Army.objects.all().delete()
        commanders = Commander.objects.bulk_create(
            Commander(name=f"{armies}-{number}", **ours) for number in range(armies)
        )
        Army.objects.bulk_create(
            Army(
                name=each.name,
                commander=each,
                cr="6",
                hp=1,
                infected=True,
                morale=-4 * (n % 2),
                pay_withheld=bool(n % 2),
                adjustments=[{"figure": "hp_max", "amount": 99}],
                **ours,
            )
            for n, each in enumerate(commanders)
        )
        war.fund(10_000)
        clock.start(seat=war.seat, days=7, from_minute=war.campaign.minute)
        with CaptureQueriesContext(connection) as queries:
            run_due_jobs()
        war.campaign.refresh_from_db()
        return len(queries)

    assert queries_with(200) - queries_with(4) <= 2 * 7


def test_a_preview_that_no_longer_holds_is_shown_again(war):
    address = f"{war.url('advance')}?days=7"
    form = filled(war.gm.get(address), {})
    war.fund(0)
    again = war.gm.post(address, form)
    assert (again.status_code, "Goes unpaid once" in text(again), war.campaign.advance_set.count()) == (409, True, 0)
    war.edit_army("Guard", notes="This changes nothing that was shown.")
    assert war.gm.post(address, filled(again, {})).status_code == 302
    assert war.campaign.advance_set.get().days == 7


def test_the_overview_tells_of_a_desertion_however_much_followed(war):
    war.set(war.army("Knights"), morale=-4)
    war.set(war.army("Guard"), hp=1)
    war.fund(0)
    war.gm.submit(war.url("faction-edit", war.faction("Crown")), overdraft="on")
    war.advance(7 * 30)
    assert "Knights of the Heron disbanded" in war.gm.read(war.url("overview"))
