import pytest

from rulesets.core.sides import Side
from rulesets.core.trials import compute_odds
from rulesets.kingdom.army.army import Army, Commander
from rulesets.kingdom.battle.state import Battle, Fortification, Work
from rulesets.kingdom.catalogue.stock import STOCK
from rulesets.kingdom.odds import fair_fight
from rulesets.kingdom.odds.matchups import Contingent, Encounter, build_battle, difficulty_of, xp_of
from rulesets.kingdom.odds.variations import ladders, varied
from rulesets.kingdom.ruleset import KINGDOM

SIDES = (Side("a", "Party", "azure", "cross"), Side("b", "Enemy", "gules", "cross"))
GUARD = Contingent("a", Army("Guard", "medium", "5", 10, commander=Commander("Aude")), hp=20)


def against(*enemies, party=(GUARD,), **field):
    rows = [Contingent("b", Army(f"Foe {cr}", size, cr, 8)) for size, cr in enemies]
    return Encounter(Battle(SIDES, [], STOCK, **field), (*party, *rows))


def test_the_labels_change_at_80_55_and_30():
    labels = [difficulty_of(chance).slug for chance in (1, 0.796, 0.79, 0.55, 0.54, 0.3, 0.29, 0)]
    assert labels == ["easy", "easy", "fair", "fair", "hard", "hard", "deadly", "deadly"]


def test_only_the_army_itself_has_its_wounds_and_its_commander():
    battle = build_battle(against(("medium", "3"), party=(GUARD._replace(number=2), GUARD._replace(size="large"))))
    assert [(force.key, force.hp, bool(force.army.commander)) for force in battle.forces[:3]] == [
        ("Guard 1", 20, True),
        ("Guard 2", 27, False),
        ("Guard 3", 38, False),
    ]
    assert xp_of(battle) == 800


@pytest.mark.parametrize("enemies", [[("tiny", "3")], [("colossal", "9")], [("large", "3"), ("small", "7")]])
def test_each_proposal_gives_the_party_about_sixty_in_a_hundred(enemies):
    encounter = against(*enemies)
    fair_fight.resume(encounter, search := fair_fight.Search())
    assert search.is_done
    assert len(search.proposals) >= 2
    for proposal in search.proposals:
        battle = build_battle(varied(encounter, proposal.variation))
        assert compute_odds(KINGDOM, battle, target=0.02, seed="apart").win["a"] == pytest.approx(0.61, abs=0.06)
        assert battle.forces[0].army == GUARD.army


def test_a_search_that_is_often_interrupted_finds_the_same():
    encounter = against(("large", "4"))
    fair_fight.resume(encounter, whole := fair_fight.Search())
    halting = fair_fight.Search()
    while not halting.is_done:
        fair_fight.resume(encounter, halting, lambda: True)
    assert halting.proposals == whole.proposals


def test_with_no_way_there_the_nearest_are_given():
    fair_fight.resume(against(("fine", "40")), search := fair_fight.Search())
    assert [(each.is_close, each.chance < 0.05) for each in search.proposals] == [(False, True)] * 2


def test_stone_walls_never_change_hands():
    encounter = against(("medium", "3"), fortifications=(Fortification("Keep", (Work("stone", 4),)),))
    walled = [varied(encounter, rung) for ladder in ladders(encounter, ()) for rung in ladder]
    assert {(each.behind, each.field.fortifications[0].parts[0]) for each in walled} == {("b", Work("stone", 4))}
