from collections.abc import Callable
from typing import Any, Self

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaigns.models.campaign import Campaign, Record, between
from rulesets.core.modifiers import Modifier, Total
from rulesets.core.text import ENGLISH, Phrase, Refusal, Text, Translator, phrase
from rulesets.kingdom.battle.state import Work
from rulesets.kingdom.battle.steps.siege import worn
from rulesets.kingdom.campaign.day import GOLD_A_BP, Realm
from rulesets.kingdom.campaign.settlements import BUILDINGS, fortification
from rulesets.kingdom_building.stock import STOCK

SCORES = ("economy", "loyalty", "stability")
HIGHEST_SCORE = 9999
MOST_PEOPLE = 10**9
ECONOMY_MODIFIERS: list[Callable[["Faction"], Modifier | None]] = []
"""Functions that give what an app above this one adds to a typed kingdom's Economy."""


class Faction(Record):
    """A side in the war. A kingdom or a party pays for its armies and makes checks for them; a faction does not."""

    class Kind(models.TextChoices):
        KINGDOM = "kingdom", _("Kingdom")
        PARTY = "party", _("Party without a kingdom: Will saves and gold")
        FACTION = "faction", _("NPC faction: no treasury, no checks")

    class Color(models.TextChoices):
        AZURE = "azure", _("Blue")
        GULES = "gules", _("Red")
        VERT = "vert", _("Green")
        OR = "or", _("Gold")
        PURPURE = "purpure", _("Purple")
        SABLE = "sable", _("Black")

    class Emblem(models.TextChoices):
        CHEVRON = "chevron", _("Chevron")
        SALTIRE = "saltire", _("Saltire")
        CROSS = "cross", _("Cross")
        BEND = "bend", _("Diagonal band")
        PALE = "pale", _("Upright band")
        ROUNDEL = "roundel", _("Disc")

    name = models.CharField(_("name"), max_length=80)
    kind = models.CharField(_("kind"), max_length=10, choices=Kind, default=Kind.KINGDOM)
    color = models.CharField(_("color"), max_length=10, choices=Color, default=Color.AZURE)
    emblem = models.CharField(_("emblem"), max_length=10, choices=Emblem, default=Emblem.CHEVRON)
    alliance = models.CharField(_("alliance"), max_length=40, blank=True)
    economy = models.IntegerField(_("Economy"), default=0, validators=between(-HIGHEST_SCORE, HIGHEST_SCORE))
    loyalty = models.IntegerField(_("Loyalty"), default=0, validators=between(-HIGHEST_SCORE, HIGHEST_SCORE))
    stability = models.IntegerField(_("Stability"), default=0, validators=between(-HIGHEST_SCORE, HIGHEST_SCORE))
    unrest = models.PositiveIntegerField(_("Unrest"), default=0, validators=between(0, HIGHEST_SCORE))
    control_dc = models.PositiveIntegerField(_("Control DC"), default=20, validators=between(0, HIGHEST_SCORE))
    will = models.IntegerField(_("Will save bonus"), default=0, validators=between(-HIGHEST_SCORE, HIGHEST_SCORE))
    treasury = models.BigIntegerField(_("treasury"), default=0, validators=between(-(10**12), 10**12))
    """A kingdom's treasury is in BP, and a party's in gp."""
    income = models.IntegerField(_("usual income a turn"), default=0, validators=between(-(10**8), 10**8))
    overdraft = models.BooleanField(_("the treasury may go below 0"), default=False)
    reported_in = models.PositiveIntegerField(default=0, editable=False)
    """The last turn whose figures were taken from the kingdom sheet."""
    xp = models.PositiveBigIntegerField(_("XP earned"), default=0, validators=between(0, 10**15))
    population = models.PositiveIntegerField(_("population"), null=True, blank=True, validators=between(0, MOST_PEOPLE))
    infamy = models.PositiveIntegerField(_("Infamy"), default=0, blank=True, validators=between(0, HIGHEST_SCORE))
    """With `population`, what the rules of war need of a side that is not built."""
    is_built = models.BooleanField(_("built"), default=False, editable=False)
    """Whether the scores come from its `kingdom`, a record of the app `kingdoms`. If not, they are typed."""

    class Meta(Record.Meta):
        verbose_name = _("kingdom or faction")
        verbose_name_plural = _("kingdoms and factions")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("faction", args=[self.campaign.key, self.key])

    @property
    def page_url(self) -> str:
        """Return the address of the side's first page, which for a built kingdom is its sheet."""
        return reverse("kingdom-sheet" if self.is_built else "faction", args=[self.campaign.key, self.key])

    @classmethod
    def next_in(cls, campaign: Campaign, **given: Any) -> "Faction":
        """Return an unsaved side with the next color and emblem.

        The first side of a campaign defaults to a kingdom, since it is most likely the party's.
        """
        count = cls.current(campaign).count()
        color, emblem = (kind.values[count % len(kind.values)] for kind in (cls.Color, cls.Emblem))
        kind = cls.Kind.FACTION if count else cls.Kind.KINGDOM
        return cls(campaign=campaign, color=color, emblem=emblem, **{"kind": kind} | given)

    def check_change(self, stored: Self | None) -> None:
        if self.differs(stored, "name", "retired"):
            self.require_free_name(self.name, self.current(self.campaign))
        if self.is_built and not self.is_kingdom:
            raise Refusal(phrase("A built kingdom must go back to typed stats first."), "kind")
        is_lowered = self.treasury < (stored.treasury if stored else 0)
        if is_lowered and self.treasury < 0 and self.keeps_books and not (self.overdraft or self.is_built):
            reason = phrase(
                "That would leave {faction} with {money}. To allow a debt, tick “the treasury may go below 0”.",
                faction=self.name,
                money=self.money(self.treasury),
            )
            raise Refusal(reason, "treasury")

    @property
    def camp(self) -> str:
        """Return what identifies the faction's alliance. On the map, forces of different camps are enemies."""
        return self.alliance.casefold() or self.key

    @property
    def is_kingdom(self) -> bool:
        return self.kind == self.Kind.KINGDOM

    @property
    def keeps_books(self) -> bool:
        return self.kind != self.Kind.FACTION

    @property
    def rate(self) -> int:
        """Return how many units of the treasury make one BP."""
        return GOLD_A_BP if self.kind == self.Kind.PARTY else 1

    @property
    def unit(self) -> Text:
        return phrase("gp") if self.kind == self.Kind.PARTY else phrase("BP")

    def money(self, coins: int) -> Text:
        """Describe an amount in the treasury's own unit."""
        return (
            phrase("{amount} gp", amount=coins) if self.kind == self.Kind.PARTY else phrase("{amount} BP", amount=coins)
        )

    def price(self, bp: int) -> Text:
        """Describe a cost that is given in BP, in the treasury's own unit."""
        return self.money(bp * self.rate)

    def affords(self, bp: int) -> bool:
        return self.overdraft or bp <= 0 or bp * self.rate <= self.treasury

    def realm(self) -> Realm | None:
        """Return the faction as the campaign rules see it, or None if it keeps no books."""
        if not self.keeps_books:
            return None
        if self.is_built:
            return self.kingdom.realm()
        will = Total((Modifier("will", self.will),))
        loyalty, stability = (self.check_bonus(name) if self.is_kingdom else will for name in ("loyalty", "stability"))
        return Realm(
            self.key, loyalty, stability, self.control_dc, self.treasury, self.rate, self.overdraft, self.is_kingdom
        )

    @property
    def buildings(self) -> set[str]:
        return {slug for settlement in self.settlement_set.filter(retired=False) for slug in settlement.buildings}

    @property
    def penalties(self) -> list["Penalty"]:
        return [penalty for penalty in self.penalty_set.all() if not penalty.retired]

    def score(self, name: str) -> Total:
        """Return a typed kingdom's score: the value that was typed, with the penalties for lost armies."""
        losses = [Modifier(f"loss:{each.name}", getattr(each, name)) for each in self.penalties if getattr(each, name)]
        others = (source(self) for source in ECONOMY_MODIFIERS) if name == "economy" else ()
        return Total((Modifier(name, getattr(self, name)), *losses, *filter(None, others)))

    def check_bonus(self, name: str) -> Total:
        """Return the bonus to a check with this score, after Unrest."""
        parts = list(self.score(name).parts)
        if self.unrest:
            parts.append(Modifier("unrest", -self.unrest))
        return Total(tuple(parts))


class Penalty(Record):
    """What the loss of an army costs a kingdom, until the GM lifts it."""

    faction = models.ForeignKey(Faction, models.CASCADE, verbose_name=_("kingdom"))
    name = models.CharField(_("army"), max_length=80)
    battle_key = models.SlugField(max_length=80, blank=True, editable=False)
    economy = models.IntegerField(_("Economy"), default=0)
    loyalty = models.IntegerField(_("Loyalty"), default=0)
    stability = models.IntegerField(_("Stability"), default=0)

    class Meta(Record.Meta):
        verbose_name = _("war penalty")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Settlement(Record):
    faction = models.ForeignKey(Faction, models.CASCADE, verbose_name=_("held by"))
    name = models.CharField(_("name"), max_length=80)
    buildings = models.JSONField(_("buildings"), default=dict, blank=True)
    """How many of each building the settlement has, by slug. Damaged ones are not counted."""
    plan = models.JSONField(default=dict, editable=False)
    """What a built kingdom knows of it beside those counts: its districts, and where each building stands."""
    # Each of these four follows from the buildings while it is blank.
    people = models.PositiveIntegerField(_("people"), null=True, blank=True, validators=between(0, MOST_PEOPLE))
    stores = models.PositiveIntegerField(_("weeks of stores"), null=True, blank=True, validators=between(0, 999))
    worth = models.PositiveIntegerField(_("worth (BP)"), null=True, blank=True, validators=between(0, 10**6))
    water_border = models.BooleanField(_("has a water border"), default=False)
    damage = models.PositiveIntegerField(_("Defense lost"), default=0, blank=True, validators=between(0, 9999))
    eaten = models.FloatField(_("weeks of stores eaten"), default=0, blank=True, validators=between(0, 999))
    sacked_in = models.PositiveIntegerField(null=True, editable=False)
    """The turn in which it was last sacked."""
    taken_from = models.SlugField(max_length=80, blank=True, editable=False)
    """The key of the side from which it was taken in war."""
    is_apart = models.BooleanField(_("does not touch its realm"), default=False)

    class Meta(Record.Meta):
        verbose_name = _("settlement")
        ordering = ["name__natural", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.faction.get_absolute_url()

    @classmethod
    def describe(cls, campaign: Campaign, field: str, value: Any) -> list[Text]:
        names = {slug: each.name for known in (STOCK.buildings, BUILDINGS) for slug, each in known.items()}
        return [
            Phrase("{name} × {count}", {"name": name, "count": value[slug]})
            for slug, name in names.items()
            if field == "buildings" and slug in value
        ]

    def check_change(self, stored: Self | None) -> None:
        if self.differs(stored, "name", "retired"):
            self.require_free_name(self.name, self.current(self.campaign))

    def works(self, translator: Translator) -> tuple[Work, ...]:
        """Return the defenses that an attacker faces, from the outside in."""
        return tuple(work for work in worn(self.works_as_built(translator), self.damage) if work.defense)

    def works_as_built(self, translator: Translator) -> tuple[Work, ...]:
        if self.faction.is_built:
            return self.faction.kingdom.works_of(self.key, translator)
        return fortification(self.name, self.buildings, translator).parts

    @property
    def defense(self) -> int:
        return sum(work.defense for work in self.works(ENGLISH))

    @property
    def full_defense(self) -> int:
        return sum(work.defense for work in self.works_as_built(ENGLISH))

    @property
    def war_url(self) -> str:
        """Return the address of the page for its walls, its garrison and its siege."""
        return reverse("town", args=[self.campaign.key, self.key])


class Revelation(Record):
    """What a captive has told a side about one army."""

    side = models.SlugField(max_length=80)
    force = models.SlugField(max_length=80)
    tracked_until = models.PositiveIntegerField(null=True)
    """The day on which the army stops showing on the map. With None, its stats were told and not its place."""

    class Meta(Record.Meta):
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.force
