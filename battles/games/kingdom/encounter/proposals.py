"""Making a fight fair: the job that searches, and what it finds as words and addresses."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import msgspec

from battles.games.kingdom.encounter.address import SIDES, Address
from battles.games.kingdom.encounter.forms import EncounterForm
from battles.odds import jobs as odds_jobs
from battles.odds.jobs import OddsResults
from rulesets.core.text import Text, phrase, plural
from rulesets.kingdom.odds import fair_fight
from rulesets.kingdom.odds.fair_fight import Proposal, Search
from rulesets.kingdom.odds.matchups import Difficulty, Encounter, difficulty_of
from rulesets.kingdom.odds.variations import FIELD_WORKS, GROUND, SIZE_SLUGS, Change, Variation, varied
from rulesets.kingdom.tables import SIZES

KIND = "fair-fight"


class Offer(NamedTuple):
    changes: list[Text]
    chance: float
    difficulty: Difficulty
    is_close: bool
    query: str


@lru_cache(4)
def _decoded(question: bytes) -> Encounter:
    return msgspec.json.decode(question, type=Encounter)


def solve(question: bytes, results: bytes, enough: Callable[[], bool]) -> tuple[bytes, bool]:
    """Carry the search on, and say whether it is done."""
    search = msgspec.json.decode(results, type=Search)
    fair_fight.resume(_decoded(question), search, enough)
    return msgspec.json.encode(search), search.is_done


def ask(form: EncounterForm) -> tuple[list[Offer], OddsResults]:
    """Start or prolong the search for a valid form's encounter, and return what it has found, and how it stands."""
    job = odds_jobs.request(form.campaign, KIND, msgspec.json.encode(form.encounter, order="sorted"), b"{}")
    search = msgspec.json.decode(bytes(job.results), type=Search)
    return [_offer(form, each) for each in search.proposals], OddsResults([], job.state, odds_jobs.is_late(job))


def _offer(form: EncounterForm, proposal: Proposal) -> Offer:
    assert form.encounter
    return Offer(
        [_words(form.encounter, change) for change in sorted(proposal.variation, key=_place)],
        proposal.chance,
        difficulty_of(proposal.chance),
        proposal.is_close,
        str(_address(form, form.encounter, proposal.variation)),
    )


def _place(change: Change) -> tuple[bool, int, bool]:
    """Order a proposal's lines: army by army, then the field."""
    return change.kind in ("ground", "walls"), change.row, change.kind != "size"


def _words(encounter: Encounter, change: Change) -> Text:
    contingent = encounter.contingents[change.row]
    name = contingent.army.name
    side = next(each.name for each in encounter.field.sides if each.key == change.side)
    match change:
        case Change("size", value):
            before, after = (SIZES[size].heads for size in (contingent.size, SIZE_SLUGS[value]))
            return phrase("{army}: {after} instead of {before}", army=name, after=after, before=before)
        case Change("number", 0):
            return phrase("Leave out: {army}", army=name)
        case Change("number", value):
            return plural("{army}: {count} army", "{army}: {count} armies", army=name, count=value)
        case Change("health", value):
            return phrase("{army}: {percent}% of their hp", army=name, percent=value)
        case Change("ground", 0):
            return phrase("Neither side has the better ground")
        case Change("ground", value):
            position = encounter.field.catalogue.term("position", GROUND[abs(value) - 1])
            return phrase("{place}: {reason}", place=side, reason=position.name)
        case Change("walls", 0):
            return phrase("No timber works")
    return phrase("{side}: timber works, Defense {defense}", side=side, defense=abs(change.value))


def _address(form: EncounterForm, encounter: Encounter, variation: Variation) -> Address:
    address = form.address.copy()
    after = varied(encounter, variation)
    for change in variation:
        row = list(form.rows)[change.row]
        match change.kind:
            case "size":
                address.query[f"{row}-size"] = SIZE_SLUGS[change.value]
            case "number" | "health" if change.value:
                address.query[f"{row}-{change.kind}"] = str(change.value)
            case "number":
                address.remove(row)
            case "ground":
                for side in SIDES:
                    slugs = [each.partition(":")[0] for each in after.positions[side]]
                    address.query.setlist(f"{side}-position", slugs)
            case "walls":
                address.query[f"work_{FIELD_WORKS}"] = str(abs(change.value) or "")
                address.query["behind"] = after.behind
    return address
