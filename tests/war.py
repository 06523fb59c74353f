"""The demo campaign, driven through its pages."""

from django.urls import reverse

from armies.models import Army
from battles.engine import steps
from battles.models import Battle
from campaigns.access import Seat
from campaigns.accounts import members
from campaigns.jobs.embedded import run_due_jobs
from campaigns.models import ChronicleEntry, Faction
from commanders.models import Commander
from tests.visitor import Visitor, filled
from theater.models import Advance

HTMX = {"HX-Request": "true"}


class War:
    def __init__(self, seat, gm):
        self.seat, self.campaign, self.gm = seat, seat.campaign, gm

    def url(self, name, *records):
        return reverse(name, args=[self.campaign.key, *(getattr(record, "key", record) for record in records)])

    def army(self, name):
        armies = Army.within(self.campaign)
        return armies.filter(name=name).last() or armies.get(name__contains=name)

    def commander(self, name):
        return Commander.within(self.campaign).get(name=name)

    def faction(self, name):
        return Faction.within(self.campaign).get(name__contains=name)

    def link(self, kind="join"):
        self.gm.post(self.url("link", kind))
        return self.campaign.link_set.get(kind=kind).get_absolute_url()

    def member(self, name):
        return self.campaign.membership_set.get(name=name)

    def join(self, name, *armies, **fields):
        """It renders no page, since most tests only need the player to be there."""
        members.open_link(seat=self.seat, kind="join")
        visitor = Visitor()
        visitor.post(self.campaign.link_set.get(kind="join").get_absolute_url(), {"name": name, **fields})
        if armies:
            charges = [self.army(army).key for army in armies]
            members.assign(seat=self.seat, member=self.member(name), name=name, role="player", charges=charges)
        return visitor

    def place(self, member, /, **fields):
        return self.gm.submit(self.url("member", self.member(member)), fields)

    def show(self, record, level, *figures, allies=None):
        record = self.army(record) if isinstance(record, str) else record
        shown = {"to_allies": allies or level, "to_others": level, "figures": figures}
        assert self.gm.post(self.url("fog-set", record), shown).status_code == 200

    def customs(self, **fields):
        self.gm.submit(self.url("customs"), fields)

    def edit_army(self, name, /, **fields):
        return self.gm.submit(self.url("army-edit", self.army(name)), fields)

    def act(self, route, record, name, changes=None, /, **fields):
        return self.gm.submit(self.url(f"{route}-act", record, name), changes, **fields)

    def do(self, army, action, changes=None, /, **fields):
        return self.act("army", self.army(army), action, changes, **fields)

    def set(self, record, **fields):
        """Arrange a record directly. Its treasury is left to `fund`, which keeps the ledger."""
        type(record).objects.filter(pk=record.pk).update(**fields)

    def fund(self, treasury):
        crown = self.faction("Crown")
        self.act("faction", crown, "adjust", amount=treasury - crown.treasury, reason="Arranged")

    def advance(self, days, *, jobs=True, **fields):
        response = self.gm.submit(f"{self.url('advance')}?days={days}", fields)
        if jobs:
            run_due_jobs()
        self.campaign.refresh_from_db()
        return response

    def steer(self, changes=None, **button):
        form = filled(
            self.gm.get(self.url("overview")),
            {"seen_version": Advance.under_way(self.campaign).version} | (changes or {}),
        )
        response = self.gm.post(self.url("advance-steer", Advance.under_way(self.campaign)), form | button)
        run_due_jobs()
        self.campaign.refresh_from_db()
        return response

    def undo(self, entry=None):
        entry = entry or ChronicleEntry.current(self.campaign).first()
        return self.gm.press(self.url("chronicle-undo", entry), entry)

    def battle(self, name="Ford"):
        return Table(self, Battle.within(self.campaign).get(name__contains=name))

    def duel(self, *names, **setup):
        """A battle between these armies, at its first round."""
        ticked = {f"{self.army(name).key}-fights": "on" for name in names or ("Guard", "Fangs")}
        url = self.url("battle-new")
        self.gm.post(url, filled(self.gm.get(url), ticked | {"name": "Duel", **setup}))
        table = Table(self, Battle.within(self.campaign).first())
        self.gm.post(table.url("battle-start"), {"seen_version": table.battle.version})
        steps.resolve(seat=Seat(self.campaign, self.seat.user), battle=(battle := table.battle), version=battle.version)
        run_due_jobs()
        return table


class Table:
    def __init__(self, war, battle):
        self.war, self.gm, self._battle = war, war.gm, battle

    @property
    def battle(self):
        return Battle.objects.get(pk=self._battle.pk)

    @property
    def state(self):
        return self.battle.state()

    def force(self, name):
        return next(force for force in self.state.forces if name in force.army.name)

    def url(self, name="battle", *more):
        return self.war.url(name, self._battle, *more)

    def start(self):
        return self.gm.press(self.url("battle-start"), self._battle)

    def die(self, name, purpose="attack", number=0):
        return f"die.{self.battle.rules.turn(self.state)[0]}.{self.force(name).key}.{purpose}.{number}"

    def order(self, name, field):
        return f"order.{self.force(name).key}.{field}"

    def form(self, changes=None):
        return filled(self.gm.get(self.url()), changes or {}) | {"seen_version": self.battle.version}

    def post(self, name, changes=None, *, jobs=True, **extra):
        response = self.gm.post(self.url(f"battle-{name}"), self.form(changes) | extra, headers=HTMX)
        if jobs:
            run_due_jobs()
        return response

    def resolve(self, orders=None, *, jobs=True, **attacks):
        return self.post(
            "resolve", {self.die(name): roll for name, roll in attacks.items()} | (orders or {}), jobs=jobs
        )

    def tool(self, tool, army="", /, changes=None, **fields):
        url = self.url("battle-tool", tool) + (f"?for={self.force(army).key}" if army else "")
        form = filled(self.gm.get(url, headers=HTMX), (changes or {}) | fields)
        response = self.gm.post(url, form | {"seen_version": self.battle.version}, headers=HTMX)
        run_due_jobs()
        return response

    def ask_for(self, *kinds):
        self.gm.post(self.url("battle-asks"), {"*": kinds}, headers=HTMX)

    def answer(self, *values, **extra):
        names = [
            self.die(next(f.army.name for f in self.state.forces if f.key == die.force), die.purpose, die.number)
            for die in self.battle.pause.dice
        ]
        return self.post("answer", dict(zip(names, values, strict=False)), **extra)

    def send(self, player, army, *, ready=True, turn=None, **orders):
        form = {self.order(army, field): value for field, value in orders.items()} | ({"ready": 1} if ready else {})
        form |= {"force": self.force(army).key, "turn": turn or self.battle.rules.turn(self.state)[0]}
        response = player.post(self.url("battle-orders"), form, headers=HTMX)
        run_due_jobs()
        return response

    def roll(self, player, army, value="", purpose="attack"):
        response = player.post(self.url("battle-rolls"), {self.die(army, purpose): value}, headers=HTMX)
        run_due_jobs()
        return response

    def read(self):
        return self.gm.read(self.url())
