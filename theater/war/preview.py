"""What an advance is likely to do to levies and sieges, before it is made."""

from collections.abc import Iterator
from itertools import islice

from armies.payroll.day import LoadedDay
from campaigns.i18n import percent
from campaigns.models import Campaign
from rulesets.core.text import Text, phrase
from rulesets.kingdom.war import sieges
from rulesets.kingdom.war.outlook import weeks_ahead
from rulesets.kingdom.war.towns import tidy
from theater.war.day import LoadedWar


def _of_siege(war: LoadedWar, invested: sieges.Investment, weeks: int) -> Iterator[Text]:
    town = invested.town
    if sieges.is_too_weak(invested, war.rules):
        yield phrase("The siege of {town} will end: the besiegers are too few.", town=town.name)
        return
    ahead = list(islice(weeks_ahead(war.front.loaded.today, invested, war.rules), weeks + 1))
    last = ahead[-1]
    yield phrase(
        "Siege of {town}, to the end of week {week}: stores {stores} to {left}, Defense {defense} to about {likely}.",
        town=town.name,
        week=invested.weeks + weeks,
        stores=tidy(town.stores),
        left=tidy(last.town.stores),
        defense=town.defense,
        likely=last.town.defense,
    )
    if last.surrender:
        words = phrase("Time stops if {town} offers to surrender. The chance of that is {chance}.")
        yield words.filled({"town": town.name, "chance": percent(last.surrender)})


def war_preview(campaign: Campaign, days: int) -> list[Text]:
    """Describe the levies that are due within so many days, and the sieges and the repairs that go on."""
    if not (campaign.war_rules.is_on and days):
        return []
    war = LoadedWar(LoadedDay(campaign))
    today = campaign.today
    weeks = sum(today.after(day).ends_week for day in range(days))
    lines: list[Text] = []
    for army, _levy in war.levies:
        if army.ready_on <= today.day + days:
            words = phrase("{army} is due on {date}. Its pay is not counted below.")
            lines.append(words.filled({"army": army.name, "date": army.ready_date.words}))
    for _siege, invested in war.sieges if weeks else ():
        lines += _of_siege(war, invested, weeks)
    for settlement in war.recovering if weeks else ():
        if settlement.damage:
            lines.append(phrase("The walls of {town} are being repaired.", town=settlement.name))
    return lines
