"""The demo campaign of divisions, and any campaign's map, driven through their pages."""

from armies.models import Division
from campaigns.jobs.embedded import run_due_jobs
from tests.visitor import filled
from tests.war import War
from theater.models import Map


def order(war, force, visitor=None, **fields):
    visitor = visitor or war.gm
    page = visitor.get(war.url("map"), {"force": force.key})
    return visitor.post(war.url("map-order"), filled(page, {"force": force.key} | fields), follow=True)


def paint(war, **hexes):
    """By layer, a letter and its hexes."""
    hex_map, layers = Map.of(war.campaign).hex_map, {}
    for name, (letter, *labels) in hexes.items():
        letters = list(getattr(hex_map, name))
        for place in map(hex_map.locate, labels):
            letters[place.r * hex_map.width + place.q + place.r // 2] = letter
        layers[name] = "".join(letters)
    return war.gm.submit(war.url("map-paint"), layers)


class Umpire(War):
    def division(self, name):
        return Division.current(self.campaign).get(name__contains=name)

    def order(self, name, visitor=None, **fields):
        return order(self, self.division(name), visitor, **fields)

    def general(self, player, name):
        visitor = self.join(player)
        self.place(player, generals=[self.campaign.general_set.get(name=name).key])
        return visitor

    def wait(self, hours, **fields):
        response = self.gm.submit(f"{self.url('advance')}?hours={hours}", {"stops_for_news": []} | fields)
        run_due_jobs()
        self.campaign.refresh_from_db()
        return response

    @property
    def hour(self):
        return self.campaign.minute / 60
