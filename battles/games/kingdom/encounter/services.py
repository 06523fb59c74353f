"""Making an encounter a prepared battle."""

from collections.abc import Callable, Collection, Iterator

from django.utils.translation import gettext as _
from msgspec.structs import replace

from armies.bestiary.services import notes_on
from armies.models import Army
from armies.raising import services as raising
from battles.engine import serialization
from battles.games.kingdom.encounter.forms import EncounterForm
from battles.games.kingdom.encounter.sources import Source
from battles.games.kingdom.setup import Placement, Setup, initial_state
from battles.games.kingdom.setup_form import typed_works
from battles.models import Battle
from campaigns import fog
from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.history.recorder import Recorder
from campaigns.i18n import translate
from campaigns.models import ChronicleEntry, Disclosure, Faction
from campaigns.models.campaign import MASS_COMBAT
from campaigns.names import numbered
from rulesets.core import limits
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom.battle.state import Force
from rulesets.kingdom.odds.matchups import ENEMY, PARTY

PREPARED = chronicle.ChangeType("encounter-prepared", phrase("{subject} was prepared, with its new armies."), "armies")
PREPARATION_HOOKS: list[Callable[[Recorder, Battle, Faction, Collection[str]], None]] = []
"""Functions that give a new battle the ready-made missions with these slugs, for the party's side."""


def _name(seat: Seat) -> str:
    """Name a battle after its date. Players see the name, so it must not say who lies in wait."""
    wanted = _("Battle of %(date)s") % {"date": translate(seat.campaign.today.words)}
    return numbered(wanted[: limits.CHARACTERS_IN_A_NAME], Battle.current(seat.campaign).values_list("name", flat=True))


def _new_army(source: Source, force: Force, faction: Faction) -> Army:
    if source.template:
        army = raising.of_type(source.template, faction, force.army.size, force.army.name)
        army.tactics = list(force.army.tactics)
    else:
        army = raising.of_troops(force.army, faction)
        army.notes = notes_on(source.soldiers) if source.soldiers else ""
    army.hp = force.hp
    return army


def _keep_as_a_surprise(army: Army) -> None:
    """Hide an army until it fights, where players would otherwise glimpse next week's enemy today."""
    if (usual := fog.PRESETS[army.campaign.fog_preset].forces).to_others == fog.GLIMPSE:
        Disclosure.objects.create(
            campaign=army.campaign, subject=army.key, to_allies=usual.to_allies, to_others=fog.ONCE_MET
        )


def _placements(recorder: Recorder, form: EncounterForm) -> Iterator[Placement]:
    """Yield each force's place in the battle, saving the armies that are new."""
    assert form.encounter
    placed = set()
    for (row, source), contingent in zip(form.rows.items(), form.encounter.contingents, strict=True):
        faction = form.factions[contingent.side]
        for copy, force in enumerate(form.forces[row]):
            army = source.army if contingent.is_itself and not copy else None
            if army in placed:
                raise Refusal(phrase("“{name}” is listed twice.", name=source.troops.name))
            if not army:
                recorder.save(army := _new_army(source, force, faction))
                if contingent.side == ENEMY:
                    _keep_as_a_surprise(army)
            placed.add(army)
            yield Placement(
                army.key,
                faction.key,
                force.conditions,
                fortified=bool(force.fortification),
                tactic=force.tactic,
                strategy=force.opening_strategy,
            )


def prepare(*, seat: Seat, form: EncounterForm, key: str) -> tuple[Battle, ChronicleEntry]:
    """Save a valid encounter as a battle with this key, with its new sides and armies. Hold the campaign's lock."""
    assert form.battle
    typed = form.cleaned_data
    battle = Battle(campaign=seat.campaign, key=key, ruleset=MASS_COMBAT, name=_name(seat))
    with chronicle.change(seat, PREPARED, battle) as recorder:
        current = Faction.current(seat.campaign)
        for faction in form.factions.values():
            if not current.filter(key=faction.key).exists():
                recorder.save(faction)
        placements = tuple(_placements(recorder, form))
        setup = Setup(placements, tuple(typed["conditions"]), typed["terrain"], typed["settlement"], typed_works(typed))
        modifiers = (replace(each, side=form.factions[each.side].key) for each in form.battle.rulings)
        setup = replace(setup, modifiers=tuple(modifiers))
        battle.setup = serialization.as_json(setup)
        initial_state(battle)
        recorder.save(battle)
        for hook in PREPARATION_HOOKS if typed["mission"] else ():
            hook(recorder, battle, form.factions[PARTY], typed["mission"])
    return battle, recorder.entry
