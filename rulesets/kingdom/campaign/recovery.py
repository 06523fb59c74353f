"""What every day brings: healing, disease, training, and a commander's presence or absence."""

from rulesets.core.events import Named, Value
from rulesets.kingdom.army import sheet
from rulesets.kingdom.campaign.books import Books, Troop
from rulesets.kingdom.catalogue.entries import Behavior


def recover(books: Books) -> None:
    """Apply one day's healing, disease, recovery from drain and training to every army that is not in a battle."""
    count_absences(books)
    free = [troop for troop in books.standing if not troop.engaged]
    _heal(books, free)
    _sicken(books, free)
    for troop in free:
        now = troop.now
        if now.drained:
            now.drained = False
            books.tell("restored", troop)
        if now.training and troop.trained_on <= books.date.day + 1:
            books.tell("trained", troop, tactic=Named(f"tactic:{now.training}"))
            now.tactics = list(dict.fromkeys([*now.tactics, now.training]))
            now.training = ""


def count_absences(books: Books) -> None:
    """Count one more day without a commander, for each paid army that has none today."""
    for troop in books.standing:
        if troop.realm and not troop.is_led(books.date.day):
            troop.now.days_unled += 1


def _heal(books: Books, troops: list[Troop]) -> None:
    to_check = []
    for troop in troops:
        now = troop.now
        full = sheet.hp_max(troop.army)
        if troop.marched:
            now.days_rested = 0
        if now.hp >= full or troop.marched:
            continue
        if sheet.always(troop.army, books.catalogue, Behavior.MENDS):
            now.hp = full
            now.days_rested = 0
            books.tell("mended", troop, hp=now.hp)
        elif troop.fought_on != books.date.day and now.hp < _healing_limit(troop):
            now.days_rested += 1
            healed = _rest(troop, whole=now.days_rested >= books.date.days_a_turn)
            if troop.realm and now.hp < _healing_limit(troop):
                to_check.append((troop, healed))
            else:
                books.tell("rested", troop, healed=healed, hp=now.hp, hp_max=full)
    checks = books.check("recovery", [troop for troop, _healed in to_check])
    for (troop, passed, facts), (_troop, healed) in zip(checks, to_check, strict=True):
        more = _rest(troop) if passed else 0
        books.tell(
            "rested", troop, healed=healed + more, hp=troop.now.hp, hp_max=sheet.hp_max(troop.army), more=more, **facts
        )


def _healing_limit(troop: Troop) -> int:
    return sheet.hp_max(troop.army) // (2 if troop.unreplaced else 1)


def _rest(troop: Troop, *, whole: bool = False) -> int:
    """Heal an army by its ACR, or up to its limit if `whole`, and return the hp healed."""
    missing = _healing_limit(troop) - troop.now.hp
    healed = missing if whole else min(missing, max(1, sheet.whole_acr(troop.army)))
    troop.now.hp += healed
    if healed == missing:
        troop.now.days_rested = 0
    return healed


def _sicken(books: Books, troops: list[Troop]) -> None:
    for troop in troops:
        now = troop.now
        if now.infected:
            now.illness += 1
        elif now.illness:
            now.illness -= 1
            books.tell("convalesced", troop, penalty=-now.illness)
    sick = [troop for troop in troops if troop.now.infected]
    unchecked: list[tuple[Troop, bool, dict[str, Value]]] = [(troop, True, {}) for troop in sick if not troop.realm]
    for troop, cured, facts in books.check("cure", sick) + unchecked:
        troop.now.infected = not cured
        books.tell("cured" if cured else "sickened", troop, penalty=-troop.now.illness, **facts)
