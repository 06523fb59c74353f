"""Step 2: targets, powers, tactics and strategies."""

from collections.abc import Mapping

from rulesets.core.events import Named
from rulesets.core.play import public
from rulesets.core.text import Refusal, phrase, require_one_of
from rulesets.kingdom.battle import powers
from rulesets.kingdom.battle.commands import Order
from rulesets.kingdom.battle.holdings import holdings
from rulesets.kingdom.battle.state import Battle, Force, Moment
from rulesets.kingdom.battle.steps.checks import STRATEGY_DC, TACTIC_DC, Check, check_morale
from rulesets.kingdom.battle.steps.play import Play, entry
from rulesets.kingdom.catalogue.catalogue import Held
from rulesets.kingdom.catalogue.circumstances import does
from rulesets.kingdom.catalogue.entries import Behavior
from rulesets.kingdom.glossary import of_battle
from rulesets.kingdom.tables import STRATEGIES

PLAIN_ACTIONS = ("attack", "hold")
STANDING = Order()


def legal_tactics(battle: Battle, force: Force) -> list[str]:
    return holdings(battle, force).tactics


def legal_strategies(battle: Battle, force: Force) -> list[str]:
    return holdings(battle, force).strategies


def standing_target(battle: Battle, force: Force, wanted: str | None = None) -> str | None:
    """Return the wanted target, or else the army's present one. If it has left, return the first enemy."""
    target = battle.force(wanted or force.target)
    if target and target.fighting and target.side != force.side:
        return target.key
    return next((enemy.key for enemy in battle.enemies(force)), None)


def standing_strategy(battle: Battle, force: Force) -> str:
    """Return the strategy that an army uses in melee if no order changes it."""
    wanted = force.strategy if battle.melee_rounds else force.opening_strategy
    return wanted if wanted == "standard" or wanted in legal_strategies(battle, force) else "standard"


def tactic_needs_check(battle: Battle, force: Force, tactic: str) -> bool:
    hooks = battle.catalogue.held("tactic", tactic).entry.hooks
    return tactic != force.tactic and not any(hook.behavior == Behavior.WITHDRAWS for hook in hooks)


def strategy_needs_check(battle: Battle, force: Force, strategy: str) -> bool:
    return battle.melee_rounds > 0 and abs(STRATEGIES[strategy].notch - STRATEGIES[force.strategy].notch) > 1


def orders_by_army(battle: Battle, orders: Mapping[str, Order]) -> list[tuple[Force, Order]]:
    """Pair each army that is still fighting with its order. Refuse an order for an unknown army."""
    for key in orders:
        require_one_of(key, (force.key for force in battle.forces), phrase("army"))
    return [(force, orders.get(force.key, STANDING)) for force in battle.fighting]


def set_target(battle: Battle, force: Force, order: Order) -> None:
    if order.target is not None:
        require_one_of(
            order.target, (other.key for other in battle.forces if other.side != force.side), phrase("target")
        )
    force.target = standing_target(battle, force, order.target)
    force.withdraw_to = order.withdraw_to or force.withdraw_to


def give_orders(play: Play, orders: Mapping[str, Order]) -> None:
    battle = play.battle
    given = orders_by_army(battle, orders)
    for force, order in given:
        take_order(play, force, order)
    _change_tactics(play, [(force, order.tactic) for force, order in given if order.tactic not in (None, force.tactic)])
    if battle.phase == "melee":
        _change_strategies(
            play, [(force, order.strategy or standing_strategy(battle, force)) for force, order in given]
        )
    for force, _order in given:
        feint(play, force)


def take_order(play: Play, force: Force, order: Order) -> None:
    """Carry out the parts of an order that need no Morale check, or refuse the order."""
    battle = play.battle
    force.moment = Moment(present=True, hurt=force.moment.hurt, lets_go=order.let_go)
    try:
        set_target(battle, force, order)
        if order.action or order.use:
            _use_powers(play, force, order)
        drop_barred(battle, force)
        if order.tactic is not None or order.strategy is not None:
            _check_stance(battle, force, order)
    except Refusal as refusal:
        raise refusal.within(force.army.name) from None


def _check_stance(battle: Battle, force: Force, order: Order) -> None:
    barred = holdings(battle, force).barred
    for kind, wanted, legal in (
        ("tactic", order.tactic, legal_tactics),
        ("strategy", order.strategy, legal_strategies),
    ):
        if cause := barred.get(f"{kind}:{wanted}"):
            words = of_battle(battle)
            left = tuple(legal(battle, force))
            raise Refusal(
                phrase(
                    "{cause} bars {order}. The choices are: {choices}.",
                    cause=words.name(cause),
                    order=words.name(f"{kind}:{wanted}"),
                    choices=left,
                )
            )
    if order.tactic is not None:
        require_one_of(order.tactic, legal_tactics(battle, force), phrase("tactic"))
    if order.strategy is not None:
        if battle.phase == "ranged":
            raise Refusal(phrase("A strategy cannot be ordered in a ranged round."))
        require_one_of(order.strategy, legal_strategies(battle, force), phrase("strategy"))


def _use_powers(play: Play, force: Force, order: Order) -> None:
    known = powers.ordered_powers(play.battle, force)
    actions = [name for name, held in known.items() if powers.power_of(held).action]
    action = order.action or "attack"
    wanted = list(order.use)
    for name in wanted:
        require_one_of(
            name.partition(":")[0], (name for name in known if name not in actions), phrase("ability to use")
        )
    if action == "hold":
        force.moment.holds = "holds"
    elif action != "attack":
        require_one_of(action.partition(":")[0], (*PLAIN_ACTIONS, *known), phrase("action"))
        wanted.append(action)
    for name, _colon, choice in (each.partition(":") for each in dict.fromkeys(wanted)):
        _use(play, force, known[name], choice)


def _use(play: Play, force: Force, held: Held, choice: str) -> None:
    battle = play.battle
    power = powers.power_of(held)
    key = held.entry.key
    legal = powers.choices(battle, force, held)
    if not legal:
        if powers.uses_left(force, held) == 0:
            raise Refusal(phrase("{entry} has no use left in this battle.", entry=held.entry.name))
        raise Refusal(phrase("{entry} cannot be used just now. {about}", entry=held.entry.name, about=held.entry.about))
    if not choice and len(legal) == 1:
        choice = next(iter(legal))
    require_one_of(choice, legal, phrase("choice for {entry}", entry=held.entry.name))
    if power.can_end and choice == powers.END:
        force.using = {each: chosen for each, chosen in force.using.items() if each != key}
        play.tell("power-ended", force, subject=entry(force, held.key))
    elif choice != powers.standing_choice(battle, force, held):
        spend(force, held, choice)
        chosen = entry(force, f"choice:{key}\n{choice}") if choice else None
        play.tell("power-chosen" if choice else "power-used", force, subject=entry(force, held.key), choice=chosen)
    if power.forgoes_attack:
        force.moment.holds = f"busy:{held.key}"
    if power.brings and power.brings not in battle.conditions:
        battle.conditions += (power.brings,)
        play.tell("condition-begins", subject=public(Named(f"field:{power.brings}")))


def spend(force: Force, held: Held, choice: str = "") -> None:
    """Put a power in use with this choice, and count the use."""
    key = held.entry.key
    force.using = force.using | {key: choice}
    force.spent = force.spent | {key: force.spent.get(key, 0) + 1}


def drop_barred(battle: Battle, force: Force) -> None:
    """Go back to the standard tactic or strategy, where the army's present one is no longer legal."""
    if force.tactic != "standard" and force.tactic not in legal_tactics(battle, force):
        force.tactic = "standard"
    if force.strategy != "standard" and force.strategy not in legal_strategies(battle, force):
        force.strategy = "standard"


def _change_tactics(play: Play, changes: list[tuple[Force, str | None]]) -> None:
    tested = []
    for force, tactic in changes:
        assert tactic
        if tactic_needs_check(play.battle, force, tactic):
            tested.append((force, tactic))
        else:
            force.tactic = tactic
            play.tell("tactic-set", force, subject=entry(force, f"tactic:{tactic}"))
    checks = [Check(force, TACTIC_DC, entry(force, f"tactic:{tactic}")) for force, tactic in tested]
    for (force, tactic), passed in zip(tested, check_morale(play, "tactic", checks), strict=True):
        if passed:
            force.tactic = tactic


def _change_strategies(play: Play, wanted: list[tuple[Force, str]]) -> None:
    tested = []
    for force, strategy in wanted:
        if strategy == force.strategy:
            continue
        if strategy_needs_check(play.battle, force, strategy):
            tested.append((force, strategy))
        else:
            force.strategy = strategy
            play.tell("strategy-set", force, subject=entry(force, f"strategy:{strategy}"))
    checks = [Check(force, STRATEGY_DC, entry(force, f"strategy:{strategy}")) for force, strategy in tested]
    for (force, strategy), passed in zip(tested, check_morale(play, "strategy", checks), strict=True):
        if passed:
            force.strategy = strategy


def feint(play: Play, force: Force) -> None:
    battle = play.battle
    if force.target and not force.feinted and (feints := does(battle, force, Behavior.FEINTS)):
        force.feinted = (force.tactic, force.target)
        force.springs_in = battle.round + 1
        force.moment.holds = force.moment.holds or f"busy:{feints[0].key}"
