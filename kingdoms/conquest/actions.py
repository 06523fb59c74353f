from dataclasses import replace

from django import forms
from django.utils.translation import gettext_lazy as _

from armies.actions import ArmyAction
from armies.models import Army
from campaigns.i18n import translate
from campaigns.models import ChronicleEntry
from kingdoms.conquest import pillage
from kingdoms.sieges.front import Front
from rulesets.core.text import Refusal, Text, phrase
from rulesets.kingdom.war.conquest import pillage_loot


class Pillage(ArmyAction):
    title = _("Pillage")

    @classmethod
    def is_offered(cls, subject: Army) -> bool:
        return subject.is_standing and subject.campaign.war_rules.conquest

    def prepare(self) -> None:
        front = Front.of(self.seat.campaign)
        self.targets = {target.key: target for target in pillage.targets(front, self.subject)}
        if not self.targets:
            raise Refusal(phrase("No enemy has an improvement where {army} stands.", army=self.subject.name))
        self.objections = pillage.objections(front, self.subject)
        about = phrase("One improvement is destroyed, for {percent}% of its cost.", percent=front.rules.pillage_percent)
        vouched = phrase(
            "With no map, you vouch that it has stood there for {days} days.", days=front.rules.pillage_days
        )
        self.about = " ".join(map(translate, (about, *self.objections, *([] if self.subject.place else [vouched]))))
        listed = [(key, translate(self._words(target))) for key, target in self.targets.items()]
        self.fields["target"] = forms.ChoiceField(label=_("What is pillaged"), choices=listed)
        if not all(target.slug for target in self.targets.values()):
            hint = _("Only for a side whose land is not kept here.")
            self.fields["cost"] = forms.IntegerField(
                label=_("The improvement’s cost (BP)"), min_value=0, max_value=9999, initial=2, help_text=hint
            )
        if self.objections:
            self.fields["overruled"] = forms.BooleanField(label=_("Allow it all the same"), required=False)

    def _words(self, target: pillage.Target) -> Text:
        if not target.slug:
            return phrase("Land of {side}", side=target.victim.name)
        loot = self.subject.faction.price(pillage_loot(target.cost, self.seat.campaign.war_rules))
        where = phrase("{what} in {hex}", what=target.what, hex=target.place)
        return phrase("{entry} ({value})", entry=where, value=(target.victim.name, loot))

    def perform(self, version: int) -> ChronicleEntry:
        if self.objections and not self.cleaned_data["overruled"]:
            raise Refusal(self.objections[0], "overruled")
        target = self.targets[self.cleaned_data["target"]]
        if not target.slug:
            target = replace(target, cost=self.cleaned_data["cost"])
        return pillage.pillage(seat=self.seat, army=self.subject, version=version, target=target)
