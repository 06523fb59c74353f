"""Import of an order of battle from a roster, and its export."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import transaction

from armies.change_types import UPLOADED
from armies.formats.orders_of_battle import (
    CHIEF,
    COLUMNS,
    EXPERIENCE,
    GENERAL,
    KINDS,
    NATIONS,
    OrderOfBattleRow,
    Roster,
)
from armies.formats.reading import excerpt
from armies.formats.spreadsheets import Value
from armies.importing.dry_run import Change
from armies.models import Division, General, Nation, numbers_of
from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.history.recorder import Recorder
from campaigns.i18n import translate
from campaigns.models import Campaign, Faction
from campaigns.names import DIRECTION_CONTROLS, natural
from rulesets.core.hex_map import HexMap
from rulesets.core.text import Refusal, Text, phrase
from rulesets.divisions.campaign.travel import obstacle
from rulesets.divisions.troops import check_condition

EXAMPLE: list[dict[str, Any]] = [
    {"name": phrase("1st Division"), "arm": "infantry", "nation": "french", "men": 8000, "experience": "veteran"},
    {"name": "Valmont", "arm": CHIEF, "bonus": 1, "strategy": 8, "rides_with": phrase("1st Division")},
]


class ImportedRow(NamedTuple):
    line: OrderOfBattleRow
    record: Division | General | None
    is_known: bool = False
    has_new_side: bool = False
    changes: Sequence[Change] = ()


class _RosterImport:
    def __init__(self, recorder: Recorder, hex_map: HexMap | None) -> None:
        self.hex_map = hex_map
        self.recorder = recorder
        self.campaign = recorder.entry.campaign
        self.numbers = numbers_of(self.campaign)
        self.named: set[tuple[bool, str]] = set()
        self.sides = {natural(each.name): each for each in Faction.current(self.campaign)}
        self.former_sides = set(self.sides)
        self.vocabulary = _vocabulary(self.campaign)

    def import_row(self, line: OrderOfBattleRow) -> ImportedRow:
        """Create or update the row's division or general. A refusal is added to the row's faults."""
        if line.faults:
            return ImportedRow(line, None)
        stated = line.stated
        model = General if line.is_general else Division
        for name in stated.keys() & {"name", "side", "rides_with"}:
            stated[name] = DIRECTION_CONTROLS.sub("", stated[name])
        known = model.current(self.campaign).filter(name__natural=stated["name"]).first()
        record = known or model(campaign=self.campaign)
        before = _cells(_stated(known), self.vocabulary) if known else None
        try:
            if (line.is_general, natural(stated["name"])) in self.named:
                raise Refusal(phrase("An earlier row has the same name."))
            self.named.add((line.is_general, natural(stated["name"])))
            record.require_editable()
            record.faction = self._side(stated["side"])
            for name in stated.keys() - {"side", "arm", "rides_with", "place"}:
                setattr(record, name, stated[name])
            if isinstance(record, General):
                self._fill_general(record, stated)
            else:
                self._fill_division(record, stated)
            self.recorder.save(record)
        except Refusal as refusal:
            line.faults.append(refusal.reason)
            return ImportedRow(line, None)
        changes = _compare(before, _cells(_stated(record), self.vocabulary)) if before else []
        return ImportedRow(line, record, bool(known), natural(stated["side"]) not in self.former_sides, changes)

    def _side(self, name: str) -> Faction:
        if natural(name) not in self.sides:
            self.sides[natural(name)] = Faction.next_in(self.campaign, name=name, kind=Faction.Kind.FACTION)
            self.recorder.save(self.sides[natural(name)])
        return self.sides[natural(name)]

    def _fill_division(self, division: Division, stated: dict[str, Any]) -> None:
        division.arm = stated["arm"]
        if not division.pk and "morale" not in stated:
            division.morale = division.in_rules.full_morale(self.numbers)
        check_condition(division.in_rules, self.numbers)
        if stated.get("place", division.place) != division.place:
            if self.hex_map and (reason := obstacle(self.hex_map, self.hex_map.find(stated["place"]))):
                raise Refusal(phrase("{hex} cannot be entered: it is {what}.", hex=stated["place"], what=reason))
            division.place = stated["place"]
            division.column = {}

    def _fill_general(self, general: General, stated: dict[str, Any]) -> None:
        general.chief = stated["arm"] == CHIEF
        if name := stated.get("rides_with"):
            general.rides_with = Division.current(self.campaign).filter(name__natural=name).first()
            if not general.rides_with:
                raise Refusal(phrase("There is no division named “{name}” for him to ride with.", name=name))


def import_roster(*, seat: Seat, roster: Roster, hex_map: HexMap | None, trial: bool) -> list[ImportedRow]:
    """Import every row of the roster, or none if any has a fault.

    Rows with faults are returned first. A `trial` does the very same work and rolls it back, so that the preview cannot
    differ from the import.
    """
    with transaction.atomic():
        with chronicle.change(seat, UPLOADED, seat.campaign) as recorder:
            importer = _RosterImport(recorder, hex_map)
            # A general may ride with a division that comes further down.
            imported = [importer.import_row(line) for line in sorted(roster.lines, key=lambda line: line.is_general)]
        transaction.set_rollback(trial or any(line.faults for line in roster.lines))
    return sorted(imported, key=lambda each: (not each.line.faults, each.line.number))


def _stated(record: Division | General) -> dict[str, Any]:
    stated = vars(record) | {"side": record.faction.name}
    if isinstance(record, Division):
        return stated | {"fatigue": translate(float(record.fatigue))}
    return stated | {
        "arm": CHIEF if record.chief else GENERAL,
        "rides_with": record.rides_with and record.rides_with.name,
    }


def _vocabulary(campaign: Campaign) -> dict[str, Text]:
    named: dict[str, Text] = {key: words for key, (words, _more) in (KINDS | EXPERIENCE | NATIONS).items()}
    return named | dict(Nation.current(campaign).values_list("key", "name"))


def _cells(stated: dict[str, Any], vocabulary: dict[str, Text]) -> list[Value]:
    def cell(column: str, value: Any) -> Value:
        value = vocabulary[value] if value and column in ("arm", "experience", "nation") else value
        return value if value is None or isinstance(value, int) else translate(value)

    return [cell(column, stated.get(column)) for column in COLUMNS]


def _compare(before: list[Value], after: list[Value]) -> list[Change]:
    return [
        Change(label, *("—" if each in (None, "") else excerpt(str(each)) for each in (old, new)))
        for (label, _more), old, new in zip(COLUMNS.values(), before, after, strict=True)
        if old != new
    ]


def rows(campaign: Campaign) -> list[list[Value]]:
    """Return the order of battle as spreadsheet rows, or an example to fill in if the campaign has none."""
    records: list[Division | General] = [*Division.roster(campaign), *General.roster(campaign)]
    every = list(map(_stated, records)) or [each | {"side": "France"} for each in EXAMPLE]
    header: list[Value] = [translate(words) for words, _more in COLUMNS.values()]
    vocabulary = _vocabulary(campaign)
    return [header, *(_cells(each, vocabulary) for each in every)]
