"""A war with stakes, driven through its pages."""

from itertools import count

from armies.models import Siege
from battles.models import Battle
from battles.tasks import run_next_odds_batch
from campaigns.jobs.embedded import run_due_jobs
from campaigns.models import Settlement
from kingdoms.models import Mission
from kingdoms.recruiting.manpower import manpower_of
from tests.kingdoms.court import Court
from tests.visitor import text
from tests.war import Table

_drawings = count()


class Campaigner(Court):
    def town(self, name="Saltmarket"):
        return Settlement.current(self.campaign).get(name=name)

    def siege(self, name="Saltmarket"):
        return Siege.current(self.campaign).filter(settlement__name=name).first()

    def mission(self, name=""):
        return Mission.current(self.campaign).filter(name__contains=name).last()

    def manpower(self, side="Crown"):
        self.campaign.refresh_from_db()
        return manpower_of(self.campaign.faction_set.get(name__contains=side))

    def rules(self, **fields):
        return self.gm.submit(self.url("war-settings"), fields)

    def levy(self, way="now", by=None, side="Crown", drawn=None, **fields):
        sent = {"template": "stock-army-medium", "size": "medium", "name": "Recruits", "way": way} | fields
        sent["drawn"] = drawn or next(_drawings)
        return text((by or self.gm).post(self.url("levy", self.faction(side)), sent, follow=True))

    def at(self, name, move, *armies, version=None):
        """Press one of the GM's buttons on a town's page."""
        siege = self.siege(name)
        sent = {
            "army": [self.army(each).key for each in armies],
            "seen_version": version or (siege and siege.version) or 0,
        }
        return self.gm.post(self.url("town-act", self.town(name), move), sent, follow=True)

    def post(self, army, name, change="garrison"):
        return text(self.gm.press(self.url("town-post", self.town(name), self.army(army), change), self.army(army)))

    def fate(self, choice, name="Saltmarket", by=None, **fields):
        return text(
            (by or self.gm).press(self.url("town-fate", self.town(name)), self.siege(name), choice=choice, **fields)
        )

    def weeks(self, number):
        """Let weeks pass, playing on through whatever stops time but an offer to surrender."""
        until = self.campaign.today.day + 7 * number
        while (days := until - self.campaign.today.day) and not Siege.current(self.campaign).filter(stage="offering"):
            self.advance(days)

    def begun(self, name, move="assault", *armies):
        self.at(name, move, *armies)
        table = Table(self, Battle.current(self.campaign).first())
        table.start()
        return table

    def finish(self, table, winner, **statuses):
        """End a battle with these armies in these statuses, and apply its aftermath."""
        for army, status in statuses.items():
            if table.battle.status == "fighting":
                table.tool("adjust", army, status=status)
        if table.battle.status == "fighting":
            table.tool("end", winner=self.faction(winner).key)
        run_due_jobs()
        table.post("apply")
        assert table.battle.status == "settled"

    def settle(self, scene, result="won", mission=""):
        return text(self.gm.press(self.url("mission-settle", scene, self.mission(mission), result), scene))

    def worked_out(self, address):
        while (answer := self.gm.get(address)).has_header("X-Working"):
            run_next_odds_batch()
        return text(answer)
