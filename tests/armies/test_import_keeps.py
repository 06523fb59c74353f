"""An import loses nothing in silence: not what an army had, what the GM typed, or what an export held."""

import pytest

from armies.models import Army, Division
from campaigns.models import Faction, Settlement
from tests.armies.test_homebrew import PIKES
from tests.armies.test_import import LANCERS, confirm, figures, preview
from tests.armies.test_orders_of_battle import HEADER
from tests.armies.test_orders_of_battle import preview as preview_divisions
from tests.visitor import filled, text

UNPAID = """Name,Side,Size,CR,HD,Present hp,Morale,Status,Arrears,Reserve,Tactics,Commander,Level,Times captured,Notes
Lancers,Pitax,Medium,3,d10,8,2,routed,4,Eastwatch,taunt,Ives,5,2,Old friends
"""
ROSTER = 'Name,Size,CR,HD,Pace,Notes\nPikes,Large,1,d8,3,"Two\nlines"\nBows,Large,1,d8,1,\n'


@pytest.fixture
def unpaid(war):
    confirm(war, preview(war, UNPAID, "a.csv"))
    return war


def test_replace_keeps_what_the_block_does_not_state_and_lists_the_changes(unpaid):
    before = figures(unpaid, "Lancers")
    page = preview(unpaid, "Lancers\nMedium army\nhp 22; ACR 4\nDV 15\nSpecial laser eyes")
    assert "ACR 3 → 4 Maximum hp 16 → 22 Present hp 8 → 11 Defense Value 13 → 15" in text(page)
    assert figures(unpaid, "Lancers") == before
    confirm(unpaid, page, {"action": "replace"})
    changed = {"cr": "4", "acr": "4", "hp_max": 22, "hp": 11, "dv": 15, "om": 4, "consumption": 2, "xp": 1200}
    assert figures(unpaid, "Lancers") == before | changed | {"notes": "Old friends\nlaser eyes"}
    assert (before["side"], before["status"], before["arrears"], before["reserve"]) == (
        "Pitax",
        "routed",
        4,
        "Eastwatch",
    )


def test_replace_changes_what_is_stated(unpaid):
    page = preview(unpaid, "Lancers\nHuge army\nhp 22; ACR 4\nStatus ready; Arrears 0")
    assert "Status routed → ready Arrears 4 → — In reserve at Eastwatch → —" in text(page)
    confirm(unpaid, page, {"action": "replace"})
    army = unpaid.army("Lancers")
    assert (army.status, army.arrears, army.payments_missed, army.reserve) == ("ready", 0, 0, None)


def test_replacing_every_army_by_its_own_export_changes_nothing(unpaid):
    before = list(Army.objects.values())
    page = preview(unpaid, unpaid.gm.get(unpaid.url("export-roster", "csv")).content, "a.csv")
    assert text(page).count("Nothing changes.") == len(before)
    assert "Armies imported: 7" in text(confirm(unpaid, page, {f"army{n}-action": "replace" for n in range(7)}))
    assert list(Army.objects.values()) == before


def test_a_namesake_of_another_side_or_a_disbanded_one_is_no_duplicate(unpaid):
    confirm(unpaid, preview(unpaid, LANCERS + "Side: the crown"))
    page = confirm(unpaid, preview(unpaid, LANCERS), {"action": "replace"})
    assert "Several sides have an army of this name" in text(page)
    Army.objects.filter(name="Lancers").update(status="disbanded", commander=None, reserve=None)
    confirm(unpaid, preview(unpaid, LANCERS))
    assert list(Army.objects.filter(name="Lancers").values_list("status", flat=True)) == [*["disbanded"] * 2, "ready"]


def test_a_correction_and_a_remapped_column_are_both_applied(war):
    confirm(war, preview(war, ROSTER, "a.csv"), {"hp": 5, "column-0-4": "speed", "turn": 3})
    pikes = war.army("Pikes")
    assert (pikes.hp, pikes.speed, pikes.notes.splitlines(), pikes.campaign.today.turn) == (5, 3, ["Two", "lines"], 3)


def test_corrections_survive_two_readings(war):
    page = preview(war, ROSTER, "a.csv")
    page = confirm(war, page, {"hp": 5, "ranged": "on", "army1-action": "skip", "column-0-4": "morale"}, again=1)
    page = confirm(war, page, {"column-0-4": "speed"}, again=1)
    assert ("was read again" in text(page), Army.objects.count()) == (True, 6)
    confirm(war, page)
    pikes = war.army("Pikes")
    assert (pikes.hp, pikes.ranged, pikes.speed, pikes.morale, Army.objects.count()) == (5, True, 3, 0, 7)


def test_a_remap_that_raises_a_doubt_or_drops_a_correction_is_shown_first(war):
    page = preview(war, "Name,Size,CR,HD,Side\nPikes,Large,1,d8,Pitax\nBows,Large,1,d8,\n", "a.csv")
    page = confirm(war, page, {"army1-side": "Pitax", "column-0-4": "ignored"})
    assert ("were dropped: Row 3 Side: Pitax" in text(page), Army.objects.count()) == (True, 6)


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_second_kingdom_and_an_unlucky_commander_come_back_the_same(unpaid, rival, kind):
    rival.gm.submit("/", name="Elsewhere", rules="house")
    rival.campaign = rival.seat.user.membership_set.last().campaign
    rival.gm.submit(rival.url("faction-new"), name="First")
    unpaid.set(unpaid.faction("Pitax"), kind="party")
    unpaid.set(unpaid.army("Lancers"), payments_missed=3)
    confirm(rival, preview(rival, unpaid.gm.get(unpaid.url("export-roster", kind)).content, f"a.{kind}"))
    ours, theirs = unpaid.army("Lancers"), rival.army("Lancers")
    assert (theirs.present_morale, theirs.payments_missed, theirs.commander.times_captured) == (
        ours.present_morale,
        3,
        2,
    )
    assert list(Faction.current(rival.campaign).order_by("name").values_list("kind", flat=True)) == [
        *("kingdom", "party", "kingdom", "faction")
    ]


def test_a_faction_can_owe_no_arrears(war):
    page = confirm(war, preview(war, f"{LANCERS}Side: {war.faction('Horde').name}\nArrears 3"))
    assert "can owe no arrears" in text(page)


def test_an_export_warns_of_homebrew(war):
    war.gm.submit(war.url("entry-new"), PIKES)
    assert "without their effects" not in war.gm.read(war.url("export"))
    war.set(war.army("Guard"), tactics=[], abilities=["pike-hedge"], unit_type=None, cr="1")
    assert "that campaign’s Rulebook: Pike hedge" in war.gm.read(war.url("export"))


def test_a_reserve_needs_room_in_a_settlement_of_its_own_side(unpaid):
    def refusal(side):
        page = confirm(
            unpaid, preview(unpaid, f"Name,Side,Size,CR,HD,Reserve\nHost,{side},Huge,1,d8,eastwatch", "a.csv")
        )
        return page.context["form"].armies_found[0].errors["reserve"][0]

    assert "held by another side" in refusal("The Crown")
    assert "no free building" in refusal("Pitax")


def test_a_new_settlement_houses_all_that_the_import_puts_in_it(war):
    confirm(war, preview(war, "Name,Size,CR,HD,Reserve\nA,Medium,1,d8,Keep\nB,Medium,1,d8,Keep", "a.csv"))
    assert Settlement.objects.get(name="Keep").buildings == {"barracks": 2}


def test_printed_hp_that_fit_no_hit_die_stay_in_proportion(war):
    confirm(war, preview(war, "Ogres\nLarge army\nhp 35; ACR 5"))
    war.do("Ogres", "split", name="Others")
    assert [(war.army(name).hp, war.army(name).hp_max) for name in ("Ogres", "Others")] == [(21, 21)] * 2
    war.do("Ogres", "combine")
    assert war.army("Ogres").hp_max == 35
    war.edit_army("Ogres", cr="8")
    assert (war.army("Ogres").hp, war.army("Ogres").hp_max) == (70, 70)
    war.edit_army("Ogres", cr="3", typed_hp_max=40)
    assert war.army("Ogres").hp_max == 40


def test_a_typed_acr_with_no_cr_follows_the_size(war):
    confirm(war, preview(war, "Mob\nColossal army\nhp 35; ACR 3"))
    war.do("Mob", "split", name="Others")
    assert [figures(war, "Others").get(name) for name in ("cr", "acr", "hp_max")] == [None, "1", 12]


LED = "Pikes\nMedium army\nhp 16; ACR 3\nDV {dv}\nCommander Ives (level 7, {ranks} ranks)\nBoons defensive tactics"


@pytest.mark.parametrize(("answer", "on_the_sheet"), [("yes", 13), ("no", 15)])
def test_a_printed_dv_that_may_include_a_boon_is_asked(war, answer, on_the_sheet):
    page = preview(war, LED.format(dv=15, ranks=5))
    assert "Defensive tactics adds +2 to DV 15. Is that already in" in text(page)
    page = confirm(war, page)
    assert page.status_code == 422
    confirm(war, page, {"includes_boons": answer})
    assert figures(war, "Pikes")["dv"] == on_the_sheet


def test_a_printed_dv_that_the_formula_explains_is_not(war):
    page = preview(war, LED.format(dv=13, ranks=5))
    assert ("All of it was understood" in text(page), "includes_boons" in page.text) == (True, False)


def test_more_ranks_than_levels_get_a_warning(war):
    warning = "level 7 has at most 7 ranks in Profession (soldier), not 22"
    assert warning in text(preview(war, LED.format(dv=13, ranks=22)))
    assert warning in text(confirm(war, preview(war, LED.format(dv=13, ranks=5)), {"ranks": 22}))
    assert warning in text(war.gm.submit(war.url("commander-new"), name="Bors", level=7, ranks=22))


def test_an_order_of_battle_lists_what_it_changes_and_warns_of_its_encoding(war):
    first = preview_divisions(war, f"{HEADER}France,Légère,infantry,100\n".encode("mac_roman"))
    assert "accents were guessed" in text(first)
    first = preview_divisions(war, f"{HEADER}France,Légère,infantry,100\n".encode())
    war.gm.post(war.url("divisions-upload"), filled(first, {"source": first.context["source"]}))
    again = preview_divisions(war, f"{HEADER}Austria,Légère,infantry,80\n".encode())
    assert ("Side France → Austria · Men 100 → 80" in text(again), Division.objects.get().men) == (True, 100)
