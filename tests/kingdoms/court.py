"""A built kingdom, driven through its pages."""

import json
from itertools import count

from campaigns.jobs.embedded import run_due_jobs
from campaigns.models import Faction
from kingdoms.models import Kingdom, Proposal, TurnDraft
from kingdoms.treasury import ledger
from rulesets.kingdom_building import land, sheet
from rulesets.kingdom_building.turn import PHASE_NAMES
from tests.visitor import filled, text
from tests.war import War

_drawings = count()


class Court(War):
    name = "Crown"

    @property
    def record(self):
        self.campaign.refresh_from_db()
        return Kingdom.of(self.campaign, faction__name__contains=self.name)[0]

    @property
    def state(self):
        return self.record.in_rules

    @property
    def capital(self):
        return self.state.town(self.state.capital)

    @property
    def plan(self):
        return list(Proposal.current(self.campaign))

    def total(self, stat):
        return sheet.total(self.state, stat).value

    def hex(self, name):
        return land.hex_named(self.state, name)

    def page(self, name, *more):
        return self.url(f"kingdom-{name}", self.faction(self.name), *more)

    def order(self, order, by=None, *, now=False, drawn=None, **fields):
        sent = {"order": json.dumps({"order": order, **fields}), "drawn": drawn or next(_drawings)}
        return text((by or self.gm).post(self.page("order"), sent | ({"now": 1} if now else {}), follow=True))

    def build(self, building, by=None, **more):
        return self.order("build", by, town=self.capital.key, building=building, **more)

    def decide(self, name, proposal=None, by=None):
        address = self.url("plan-change", self.faction(self.name), proposal or self.plan[-1], name)
        return (by or self.gm).post(address, follow=True)

    def turn_form(self, by=None):
        return filled((by or self.gm).get(self.page("turn")), {"seen": str(TurnDraft.of(self.record))})

    def step(self, die="", by=None, **fields):
        """Press the turn's main button, and return the page that follows."""
        form = self.turn_form(by) | {"die.due": die} | fields
        return text((by or self.gm).post(self.page("play"), form, follow=True))

    def quiet_turn(self):
        self.step(20)
        self.step()
        self.step(10)
        self.step(event="none")

    def until(self, phase):
        order = list(PHASE_NAMES)
        for _skipped in range(order.index(phase) - order.index(self.record.phase)):
            self.edit("skip-phase")
        assert self.record.phase == phase

    def edit(self, name, changes=None, /, query="", **fields):
        """Send one of the GM's forms as its page fills it, with these changes."""
        address = f"{self.page('edit', name)}?{query}"
        form = filled(self.gm.get(address), {"seen_version": self.record.version})
        return self.gm.post(address, form | (changes or {}) | fields, follow=True)

    def unattended(self):
        self.gm.press(self.page("unattended"), self.record)
        run_due_jobs()

    def seat_player(self, name, role):
        """Invite a player, and give them the holder of a role."""
        visitor = self.join(name)
        self.edit("leaders", {f"{role}-0-player": self.member(name).key})
        return visitor

    def check_books(self):
        for faction in Faction.current(self.campaign):
            assert sum(line.amount for line in ledger(faction)) == faction.treasury
