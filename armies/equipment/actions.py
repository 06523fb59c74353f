from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armies.actions import ArmyAction
from armies.bestiary.fields import MountField
from armies.equipment import services as equipment
from armies.equipment.services import SELL, STORE, Destination, kits_of
from armies.forms import RatingField
from armies.models import Army, Store
from campaigns.i18n import translate
from campaigns.models import Faction
from campaigns.web.actions import Action
from campaigns.web.forms import ExplainedRadios
from catalogue.models import catalogue_of
from rulesets.kingdom.army import sheet
from rulesets.kingdom.campaign.equipment import Kit, is_ridden
from rulesets.kingdom.tables import SIZES

GIVE = "give"


def _overruled() -> forms.Field:
    return forms.BooleanField(label=_("Do it anyway"), required=False)


def _friends(faction: Faction, but: Army | None = None) -> Any:
    armies = Army.available(faction.campaign).filter(faction=faction)
    return armies.exclude(pk=but.pk) if but else armies


class Takers(forms.ModelMultipleChoiceField[Army]):
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, army: Army) -> str:
        return f"{army.name} ({SIZES[army.size].heads})"


def _destination_fields(faction: Faction, *, giver: Army | None) -> dict[str, forms.Field]:
    ways = [
        (GIVE, _("Hand it to the armies ticked below")),
        (STORE, _("Put it in the stockpile")),
        (SELL, _("Sell it for half its price")),
    ]
    hint = _(
        "Several armies can share it, if they have no more soldiers in all than it equips. "
        "It is then priced for its new army."
    )
    friends = _friends(faction, giver)
    takers = Takers(friends, label=_("Armies"), to_field_name="key", required=False, help_text=hint)
    is_open = {GIVE: friends.exists(), STORE: bool(giver), SELL: True}
    ways = [way for way in ways if is_open[way[0]]]
    way = forms.ChoiceField(label=_("What becomes of it"), choices=ways, initial=ways[0][0], widget=forms.RadioSelect)
    return {"way": way, **({"takers": takers} if is_open[GIVE] else {}), "overruled": _overruled()}


def _destination(cleaned: dict[str, Any]) -> Destination:
    return list(cleaned["takers"]) if cleaned["way"] == GIVE else str(cleaned["way"])


class Buy(ArmyAction):
    title = _("Buy a resource")

    resource = forms.ChoiceField(label=_("Resource"), widget=ExplainedRadios)
    number = forms.IntegerField(
        label=_("How many, for siege engines"), min_value=1, max_value=99, initial=1, required=False
    )
    mount_cr = RatingField(label=_("CR of the mounts"), initial="1", help_text=_("Their price is multiplied by it."))

    def prepare(self) -> None:
        army = self.subject
        faction = army.faction
        self.catalogue = catalogue_of(army.campaign)
        self.fields["mount"] = MountField()
        self.fields["mount"].label = _("Or mounts from the bestiary")
        self.fields["mount"].widget.choices[0] = ("", "—")
        self.fields["overruled"] = _overruled()
        if faction.keeps_books:
            self.about = _("The treasury holds %(money)s.") % {"money": translate(faction.money(faction.treasury))}
        options = []
        for slug in self.catalogue.of_kind("resource"):
            held = self.catalogue.held("resource", slug)
            upkeep = sheet.scaled(held.entry.consumption, held, army.in_rules)
            costs = {
                "price": translate(faction.price(Kit(held, army.size).price)),
                "upkeep": translate(faction.price(upkeep)),
            }
            terms = (
                _("%(price)s, then %(upkeep)s for each use.")
                if held.entry.power
                else _("%(price)s, then %(upkeep)s a week.")
            )
            about = f"{terms % costs} {translate(held.entry.about)}"
            options.append((slug, ExplainedRadios.label(translate(held.entry.name), about)))
        self.choose("resource", options)

    def perform(self, version: int) -> None:
        cleaned = self.cleaned_data
        held = self.catalogue.held("resource", cleaned["resource"])
        resource = f"{held.entry.slug}:{cleaned['number'] or 1}" if held.entry.takes == "number" else held.entry.slug
        mount_cr = cleaned["mount"].cr if cleaned["mount"] else cleaned["mount_cr"]
        equipment.buy(
            seat=self.seat,
            army=self.subject,
            version=version,
            resource=resource,
            mount_cr=mount_cr if is_ridden(held) else "",
            overruled=cleaned["overruled"],
        )


def _kit_name(army: Army, kit: Kit) -> str:
    return translate(catalogue_of(army.campaign).term("resource", kit.reference).name)


class GiveUp(ArmyAction):
    title = _("Transfer, store or sell")
    about = _("An army that gives up a resource loses 1 Morale.")

    resource = forms.ChoiceField(label=_("Resource"), widget=ExplainedRadios)

    @classmethod
    def is_offered(cls, subject: Army) -> bool:
        return subject.is_standing and bool(subject.resources)

    def prepare(self) -> None:
        army = self.subject
        kits = kits_of(army)
        sells = {
            slug: _("Sells for %(money)s.") % {"money": translate(army.faction.price(kit.resale))}
            for slug, kit in kits.items()
        }
        self.choose(
            "resource",
            [
                (slug, ExplainedRadios.label(_kit_name(army, kit), f"{sells[slug]} {translate(kit.held.entry.about)}"))
                for slug, kit in kits.items()
            ],
        )
        self.initial = {"resource": next(iter(kits))}
        self.fields.update(_destination_fields(army.faction, giver=army))
        self.warn_of_desertion()

    def perform(self, version: int) -> None:
        cleaned = self.cleaned_data
        equipment.give_up(
            seat=self.seat,
            army=self.subject,
            version=version,
            resource=cleaned["resource"],
            destination=_destination(cleaned),
            overruled=cleaned["overruled"],
        )


class TakeOut(Action[Store]):
    title = _("Issue or sell")

    def prepare(self) -> None:
        store = self.subject
        self.about = _("Sells for %(money)s.") % {"money": translate(store.faction.price(store.kit.resale))}
        self.fields.update(_destination_fields(store.faction, giver=None))

    def perform(self, version: int) -> None:
        equipment.take_out(
            seat=self.seat,
            store=self.subject,
            version=version,
            destination=_destination(self.cleaned_data),
            overruled=self.cleaned_data["overruled"],
        )


class Disband(ArmyAction):
    title = _("Disband")
    about = _("The army stays in the records, and its commander is free for another.")

    def prepare(self) -> None:
        army = self.subject
        self.friends = {friend.key: friend for friend in _friends(army.faction, army)}
        takers = [(key, _("Hand it to %(army)s") % {"army": friend}) for key, friend in self.friends.items()]
        for slug, kit in kits_of(army).items():
            sale = _("Sell it for %(money)s") % {"money": translate(army.faction.price(kit.resale))}
            self.fields[slug] = forms.ChoiceField(
                label=_kit_name(army, kit), choices=[(STORE, _("Put it in the stockpile")), (SELL, sale), *takers]
            )

    def perform(self, version: int) -> None:
        destinations = {
            slug: [self.friends[way]] if way in self.friends else way for slug, way in self.cleaned_data.items()
        }
        equipment.disband(seat=self.seat, army=self.subject, version=version, destinations=destinations)
