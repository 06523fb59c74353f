"""A captor's choices, as forms. A player's choice that needs the other side, or a secret, waits for the GM."""

from typing import Any, ClassVar, TypeVar

from django import forms
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from armies.models import Army, Casualties
from campaigns.i18n import translate
from campaigns.models import ChronicleEntry
from campaigns.web.actions import Action, Actions
from commanders.models import Commander
from kingdoms.captives import services
from kingdoms.models import Demand
from rulesets.core.text import Refusal, Text, phrase, plural, signed

Held = TypeVar("Held", Commander, Casualties)


class CaptorsAction(Action[Held]):
    slug: ClassVar[str]
    needs_gm: ClassVar[bool] = False

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        if self.is_demand:
            warning = _("The GM will answer.")
            self.about = f"{self.about} {warning}"
        if asked := Demand.current(self.seat.campaign).filter(subject=self.subject.key, action=self.slug).first():
            self.initial |= asked.terms

    @classmethod
    def is_offered(cls, subject: Held) -> bool:
        return subject.captor_id is not None and subject.campaign.war_rules.captives

    @property
    def is_demand(self) -> bool:
        return self.needs_gm and not self.seat.is_gm

    def perform(self, version: int) -> ChronicleEntry | None:
        if self.is_demand:
            terms = {name: getattr(value, "key", value) for name, value in self.cleaned_data.items()}
            services.demand(seat=self.seat, held=self.subject, action=self.slug, terms=terms)
            return None
        self.carry_out(version)
        # The campaign is still locked, so the latest entry is this one.
        return ChronicleEntry.current(self.seat.campaign).first()

    def carry_out(self, version: int) -> None:
        raise NotImplementedError

    def back(self) -> str:
        return reverse("war", args=[self.seat.campaign.key])

    def offer_in_return(self, theirs: QuerySet[Any]) -> forms.ModelChoiceField[Any]:
        """Add the field for whom the captor gets back: one of its own that the captive's side holds."""
        held = theirs.filter(faction=self.subject.captor, captor=self.subject.faction)
        if not held:
            reason = phrase("{side} holds nobody to give in return.", side=self.subject.faction.name)
            raise Refusal(reason)
        field = forms.ModelChoiceField(held, label=_("In return for"), to_field_name="key", empty_label=None)
        self.fields["other"] = field
        return field


class Ransom(CaptorsAction[Commander]):
    slug = "ransom"
    title = pgettext_lazy("action", "Ransom")
    about = _("Their side pays, and they go free.")
    needs_gm = True
    price = forms.IntegerField(label=_("Ransom (BP)"), min_value=0, max_value=10**6)

    def prepare(self) -> None:
        self.initial = {"price": self.subject.ransom}

    def carry_out(self, version: int) -> None:
        services.ransom(seat=self.seat, commander=self.subject, version=version, **self.cleaned_data)


class Release(CaptorsAction[Commander]):
    slug = "release"
    title = _("Release")
    about = _("They go free, for nothing.")

    def carry_out(self, version: int) -> None:
        services.release(seat=self.seat, commander=self.subject, version=version)


class Exchange(CaptorsAction[Commander]):
    slug = "exchange"
    title = _("Exchange")
    about = _("Both captives go free.")
    needs_gm = True

    def prepare(self) -> None:
        self.offer_in_return(Commander.current(self.seat.campaign))

    def carry_out(self, version: int) -> None:
        services.exchange(seat=self.seat, commander=self.subject, version=version, **self.cleaned_data)


class Execute(CaptorsAction[Commander]):
    slug = "execute"
    title = _("Execute")

    def prepare(self) -> None:
        infamy = signed(self.seat.campaign.war_rules.execution_infamy)
        self.about = translate(phrase("Infamy {amount} for {side}.", amount=infamy, side=str(self.subject.captor)))

    def carry_out(self, version: int) -> None:
        services.execute(seat=self.seat, commander=self.subject, version=version)


class Question(CaptorsAction[Commander]):
    slug = "question"
    title = _("Question")
    about = _("The captor’s players learn about one of this side’s armies, or where it is.")
    needs_gm = True

    def prepare(self) -> None:
        if self.is_demand:
            return
        armies = Army.standing(self.seat.campaign).filter(faction=self.subject.faction)
        if not armies:
            raise Refusal(phrase("{side} has no army to betray.", side=self.subject.faction.name))
        self.fields["army"] = forms.ModelChoiceField(armies, label=_("Army"), to_field_name="key", empty_label=None)
        told = [("stats", _("Its stats")), ("place", _("Where it is"))]
        self.fields["told"] = forms.ChoiceField(
            label=_("What is told"), choices=told, initial="stats", widget=forms.RadioSelect
        )
        hint = _("Blank is its hex, or its post.")
        self.fields["place"] = forms.CharField(label=_("Where it is"), max_length=80, required=False, help_text=hint)

    def carry_out(self, version: int) -> None:
        army = self.cleaned_data["army"]
        place = ""
        if self.cleaned_data["told"] == "place":
            post = army.garrison or army.reserve or (army.siege and army.siege.settlement)
            if not (place := self.cleaned_data["place"] or str(post or "") or army.place):
                raise Refusal(phrase("It is not on a map. Say where it is."), "place")
        services.question(seat=self.seat, commander=self.subject, version=version, army=army, place=place)


class PrisonersAction(CaptorsAction[Casualties]):
    @property
    def subject_name(self) -> str:
        return translate(prisoners_words(self.subject))


class ReleasePrisoners(PrisonersAction):
    slug = "release"
    title = _("Release")
    about = _("They go home, and their side has their manpower back.")

    def carry_out(self, version: int) -> None:
        services.free_prisoners(seat=self.seat, held=self.subject, version=version)


class ExchangePrisoners(PrisonersAction):
    slug = "exchange"
    title = _("Exchange")
    about = _("They are traded one for one, and each side has their manpower back.")
    needs_gm = True

    def prepare(self) -> None:
        field = self.offer_in_return(Casualties.current(self.seat.campaign))
        field.label_from_instance = lambda each: translate(prisoners_words(each))  # type: ignore[method-assign, assignment]

    def carry_out(self, version: int) -> None:
        services.free_prisoners(seat=self.seat, held=self.subject, version=version, **self.cleaned_data)


def prisoners_words(held: Casualties) -> Text:
    """Name prisoners by their side, since their army may be a secret."""
    return plural(
        "{count} soldier of {side}", "{count} soldiers of {side}", count=held.prisoners, side=held.faction.name
    )


FOR_COMMANDERS: Actions = {each.slug: each for each in (Ransom, Release, Exchange, Question, Execute)}
FOR_PRISONERS: Actions = {each.slug: each for each in (ReleasePrisoners, ExchangePrisoners)}
