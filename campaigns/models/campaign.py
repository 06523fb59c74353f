import secrets
from functools import lru_cache
from typing import Any, ClassVar, Self

import msgspec
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from campaigns import read_transaction
from rulesets.core.calendar import MINUTES_A_DAY, Date
from rulesets.core.periods import LONGEST_TURN, Period, check_periods, describe_calendar, periods_of_weeks
from rulesets.core.text import Refusal, Text, phrase, require_between
from rulesets.kingdom.options import OPTIONS, Options, option_words
from rulesets.kingdom.war import settings as war_settings
from rulesets.kingdom.war.settings import WarRules

MASS_COMBAT = "kingdom"
GAME_TITLES: dict[str, Text] = {}
"""The title of each ruleset that can be played, by its name. `battles.games.registry` fills it."""


def new_key() -> str:
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _letter in range(10))


def between(lowest: int, highest: int) -> list[Any]:
    return [MinValueValidator(lowest), MaxValueValidator(highest)]


@lru_cache(maxsize=64)
def _decode_periods(stored: bytes) -> tuple[Period, ...]:
    """Decode a campaign's periods once, since a page may ask for hundreds of dates."""
    return msgspec.json.decode(stored, type=tuple[Period, ...])


class Versioned(models.Model):
    """A model whose changes the chronicle can record and undo."""

    key = models.SlugField(max_length=80, default=new_key, editable=False)
    """The record's name in URLs and in stored JSON, where a primary key would not survive a restore."""
    version = models.PositiveIntegerField(default=0, editable=False)
    retired = models.BooleanField(_("retired"), default=False, editable=False)

    is_bilingual: ClassVar[bool] = False
    """Whether a record's name depends on the viewer's language."""
    is_undone_in_order: ClassVar[bool] = False
    """Whether entries about one record must be undone newest first. Otherwise each field is checked by itself."""

    class Meta:
        abstract = True

    @property
    def game(self) -> str:
        """Return the name of the one ruleset that this record is for, if any. Adding the record turns that game on."""
        return ""

    @classmethod
    def within(cls, campaign: "Campaign") -> models.QuerySet[Self]:
        """Return the campaign's records, including retired ones."""
        return cls._default_manager.filter(campaign=campaign)

    @classmethod
    def current(cls, campaign: "Campaign") -> models.QuerySet[Self]:
        """Return the campaign's records that are not retired."""
        return cls.within(campaign).filter(retired=False)

    @classmethod
    def describe(cls, campaign: "Campaign", field: str, value: Any) -> list[Text]:
        """Describe a JSON field's value, item by item, for the chronicle."""
        return []

    def bump_version(self) -> None:
        """Save the record under a new version, outside the chronicle. Pages and jobs of the old one become stale."""
        self.version += 1
        self.save()

    def retire(self) -> None:
        self.retired = True

    def as_stored(self) -> Self | None:
        """Read the record afresh from the database, or return None if it has never been saved."""
        return type(self)._default_manager.filter(pk=self.pk).first() if self.pk else None

    def validate(self, stored: Self | None) -> None:
        """Raise a Refusal unless the record may be saved in place of `stored`. Forms and the recorder call this."""
        self.check_rules()
        for field in self._meta.concrete_fields:
            if self.differs(stored, field.attname):
                self._check_limits(field)
        self.check_change(stored)

    def differs(self, stored: Self | None, *fields: str) -> bool:
        """Say whether the record is new, or differs from `stored` in one of these fields."""
        return stored is None or any(getattr(self, name) != getattr(stored, name) for name in fields)

    def _check_limits(self, field: "models.Field[Any, Any]") -> None:
        try:
            field.run_validators(getattr(self, field.attname))
        except ValidationError as error:
            raise Refusal(error.messages[0], field.name).within(str(capfirst(field.verbose_name))) from None

    def check_rules(self) -> None:
        """Raise a Refusal if the record breaks an invariant that the database cannot enforce."""

    def check_change(self, stored: Self | None) -> None:
        """Raise a Refusal for a value that the record may keep but not be given, such as a name that is taken."""

    def require_free_name(self, name: str, rivals: models.QuerySet[Self]) -> None:
        """Raise a Refusal if another of these records has the name, in any letter case."""
        if taken := rivals.filter(name__natural=name).exclude(key=self.key).first():
            raise Refusal(phrase("The name “{name}” is already taken.", name=str(taken)), "name")

    def require_editable(self) -> None:
        """Raise a Refusal if the record cannot be edited just now."""


class Campaign(Versioned):
    class Distances(models.TextChoices):
        HEXES = "hexes", _("12-mile hexes")
        KM = "km", _("Kilometers")

    name = models.CharField(_("name"), max_length=80)
    rulesets = models.JSONField(_("games"), default=list, blank=True)
    """The names of the rulesets that menus and setups offer."""
    distances = models.CharField(_("distances"), max_length=8, choices=Distances, default=Distances.KM)
    fog_preset = models.CharField(_("fog of war"), max_length=12, default="met", editable=False)
    """What players see wherever the GM has made no exception: a key of `fog.PRESETS`."""
    options = models.JSONField(_("house rules"), default=dict, blank=True)
    war = models.JSONField(_("war with stakes"), default=dict, editable=False)
    minute = models.PositiveBigIntegerField(default=0, editable=False)
    """The campaign's own clock."""
    weeks_a_turn = models.PositiveIntegerField(
        _("weeks in a kingdom turn"), default=4, validators=between(1, LONGEST_TURN)
    )
    past_turns = models.JSONField(default=list, editable=False)
    """The weeks in each turn that passed under another `weeks_a_turn`. Only earlier releases wrote this."""
    periods = models.JSONField(_("calendar"), default=list, editable=False)
    """Each `Period`, oldest first. While there are none, the two fields above give the dates."""
    unlucky_after = models.PositiveIntegerField(
        _("captures that make a commander unlucky"), default=2, validators=between(1, 99)
    )
    players_type_dice = models.BooleanField(_("players may type their real rolls"), default=True)
    resolves_when_ready = models.BooleanField(_("a round resolves itself once every player is ready"), default=False)
    hours_to_answer = models.PositiveIntegerField(
        _("hours that players have to answer"), null=True, blank=True, validators=between(1, 24 * 60)
    )

    class Meta:
        verbose_name = _("campaign")
        ordering = ["name__natural", "pk"]
        constraints = [models.UniqueConstraint(fields=["key"], name="campaign_key")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("overview", args=[self.key])

    @classmethod
    def within(cls, campaign: "Campaign") -> models.QuerySet[Self]:
        found: models.QuerySet[Any] = cls.objects.filter(pk=campaign.pk)
        return found

    @classmethod
    def describe(cls, campaign: "Campaign", field: str, value: Any) -> list[Text]:
        if field == "rulesets":
            return [GAME_TITLES.get(name, name) for name in value]
        if field == "periods":
            return describe_calendar(msgspec.convert(value, list[Period]))
        if field == "war":
            return war_settings.describe(msgspec.convert(value, WarRules))
        options = msgspec.convert(value, Options)
        return [option_words(name, getattr(options, name)) for name in OPTIONS]

    @property
    def today(self) -> Date:
        return self.date_at(self.minute)

    def date_at(self, minute: int) -> Date:
        return self.date_of(minute // MINUTES_A_DAY)

    def date_of(self, day: int) -> Date:
        if self.periods:
            return Date(day, _decode_periods(msgspec.json.encode(self.periods)))
        return Date(day, periods_of_weeks(self.weeks_a_turn, self.past_turns))

    def keep_dates(self, today: Date) -> None:
        """Take this date's calendar and turns as the campaign's own, without saving."""
        # Through JSON, so that tuples become lists and the chronicle finds the value equal to the stored one.
        self.periods = msgspec.json.decode(msgspec.json.encode(today.periods))

    @property
    def plays_mass_combat(self) -> bool:
        return MASS_COMBAT in self.rulesets

    def turn_on(self, ruleset: str) -> None:
        """Add a game to those that the campaign offers. Call this under the campaign's lock."""
        if ruleset not in self.rulesets:
            self.refresh_from_db(fields=["rulesets"])
            self.rulesets = list(dict.fromkeys([*self.rulesets, ruleset]))
            self.save(update_fields=["rulesets"])

    def check_rules(self) -> None:
        msgspec.convert(self.rulesets, list[str])
        war_settings.check_rules(self.war_rules)
        for weeks in msgspec.convert(self.past_turns, list[int]):
            require_between(weeks, 1, LONGEST_TURN, phrase("Weeks in a turn"))
        if periods := msgspec.convert(self.periods, list[Period]):
            check_periods(periods)

    def words_for(self, minute: int) -> Text:
        """Describe a moment: its date, and its time unless that is midnight, as always in a campaign of whole days."""
        date = self.date_at(minute)
        return date.at(minute) if minute % MINUTES_A_DAY else date.words

    @property
    def now(self) -> Text:
        return self.words_for(self.minute)

    @property
    def now_with_era(self) -> Text:
        """Describe the present for a heading: with the calendar's era, unless a time of day follows the year."""
        calendar = self.today.calendar
        if calendar and calendar.era and not self.minute % MINUTES_A_DAY:
            return phrase("{date} {era}", date=self.now, era=calendar.era)
        return self.now

    @property
    def house_rules(self) -> Options:
        return msgspec.convert(self.options, Options)

    @property
    def war_rules(self) -> WarRules:
        return msgspec.convert(self.war, WarRules)


class Record(Versioned):
    """A versioned record that belongs to one campaign."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, editable=False, verbose_name=_("campaign"))

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="%(class)s_key")]


@read_transaction.once
def map_of(campaign: Campaign) -> Any:
    """Return the campaign's `Map`, whose model is in a higher app, or None."""
    return campaign.map_set.filter(retired=False).first()
