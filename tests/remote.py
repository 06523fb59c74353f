"""People who reach a real server over HTTP."""

import json
import re
from types import SimpleNamespace
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from tests.site import PATIENCE, wait_for
from tests.visitor import filled, text

BOOKS = """
import json
from campaigns.models import Campaign
print(json.dumps({
    campaign.key: [
        campaign.minute,
        list(campaign.faction_set.values_list("treasury")),
        [list(each.ledger.values_list("minute", "amount", "name")) for each in campaign.faction_set.all()],
        list(campaign.army_set.values_list("name", "status", "morale", "arrears", "payments_missed", "days_unled")),
        list(campaign.settlement_set.values_list("name", "damage", "eaten")),
        list(campaign.siege_set.values_list("stage", "weeks", "retired")),
    ]
    for campaign in Campaign.objects.all()
}))
"""


class Remote:
    def __init__(self, site):
        self.site, self._opener = site, build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def stream(self, url):
        return self._opener.open(url, timeout=PATIENCE)

    def open(self, url, form=None):
        with self._opener.open(url, form and urlencode(form, doseq=True).encode(), PATIENCE) as response:
            return SimpleNamespace(url=response.url, text=response.read().decode())

    def submit(self, url, to="", **fields):
        return self.open(to or url, filled(self.open(url), fields))


class RemoteGM(Remote):
    def __init__(self, site):
        super().__init__(site)
        self.submit(site.owner_link, username="gm", password1="ford-at-dawn", password2="ford-at-dawn")

    def new_campaign(self, *, with_siege=False):
        """A demo campaign, whose money runs out before the year does. Returns its address."""
        form = filled(self.open(self.site.address), {"of": "kingdom" if with_siege else ""})
        campaign = self.open(f"{self.site.address}/demo/", form).url.split("battles/")[0]
        if with_siege:
            # With no luck in it, so that two campaigns can be compared.
            rules = {"engine_die": 1, "disease_on": 0, "stores": 30, "most_stores": 30, "recruiting": []}
            self.submit(f"{campaign}settings/war/", **rules)
        crown = campaign + "factions/" + re.search(r'/kingdoms/(\w{10})/"', self.open(campaign).text)[1] + "/"
        # Typed, so that no turn stops time.
        self.submit(crown.replace("factions", "kingdoms") + "edit/typed/")
        self.submit(f"{crown}do/adjust/", amount=170, reason="Loan")
        return campaign

    def advance(self, campaign, days):
        return self.submit(f"{campaign}time/?days={days}", days=days)

    def days_passed(self, campaign):
        """None when no advance is under way."""
        found = re.search(r"Days passed: (\d+)", text(self.open(campaign)))
        return found and int(found[1])

    def wait_until_day(self, campaign, day):
        wait_for(lambda: (self.days_passed(campaign) or 0) >= day, f"day {day}")

    def finish(self, campaign):
        wait_for(lambda: self.days_passed(campaign) is None, "the end of the advance")

    def books(self, *campaigns):
        every = json.loads(self.site.run("shell", "-v0", "-c", BOOKS).stdout)
        return [every[campaign.split("/")[-2]] for campaign in campaigns]
