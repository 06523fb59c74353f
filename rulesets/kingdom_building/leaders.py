"""Who holds each role, and what they and the vacancies do to the scores."""

from collections import defaultdict
from collections.abc import Iterator

from rulesets.kingdom_building import land
from rulesets.kingdom_building.state import Kingdom, Leader
from rulesets.kingdom_building.tables import ROLES, SCORES


def holders(kingdom: Kingdom, role: str) -> list[Leader]:
    return [each for each in kingdom.leaders if each.role == role and not each.dead][: ROLES[role].seats]


def _present(kingdom: Kingdom) -> dict[str, list[Leader]]:
    found = defaultdict(list)
    for role in ROLES.keys() - kingdom.unsettled.keys():
        found[role] = [each for each in holders(kingdom, role) if not (each.absent or each.away)]
    return {role: found[role] for role in ROLES if found[role]}


def present(kingdom: Kingdom) -> dict[str, list[Leader]]:
    """Return the leaders who count this month, by role. A role that is left out is vacant."""
    return kingdom.cached("present", (kingdom.leaders, kingdom.unsettled), _present)


def has_stand_in(kingdom: Kingdom) -> bool:
    filled = present(kingdom)
    return "ruler" not in filled and ("consort" in filled or "heir" in filled)


def vacancies(kingdom: Kingdom) -> list[str]:
    """List the vacant roles. The ruler's is not among them while a consort or an heir stands in."""
    filled = present(kingdom)
    return [role for role in ROLES if role not in filled and not (role == "ruler" and has_stand_in(kingdom))]


def bonus(leader: Leader, role: str) -> int:
    """Return what this person would add in this role."""
    best = max(leader.abilities.get(ability, 0) for ability in ROLES[role].abilities)
    return (best // 2 if ROLES[role].is_halved else best) + leader.leadership_feat


def scores_allowed(kingdom: Kingdom, role: str) -> int:
    size = len(land.claimed(kingdom))
    return 1 + (size >= 26) + (size >= 101) if role == "ruler" else 1


def scores_of(kingdom: Kingdom, leader: Leader) -> tuple[str, ...]:
    """Return the scores that a leader adds to: their role's, or as many of their own choices as are allowed."""
    if fixed := ROLES[leader.role].score:
        return (fixed,)
    return tuple(dict.fromkeys((*leader.scores, *SCORES)))[: scores_allowed(kingdom, leader.role)]


def gains(kingdom: Kingdom) -> Iterator[tuple[str, str, int]]:
    """Yield the stat, the source and the amount of all that leaders and vacancies give."""
    for role, people in present(kingdom).items():
        for leader in people:
            for score in scores_of(kingdom, leader):
                yield score, f"leader:{role}:{leader.name}", bonus(leader, role)
    for role in vacancies(kingdom):
        for score, amount in ROLES[role].vacancy.items():
            yield score, f"vacancy:{role}", amount
