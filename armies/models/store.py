from django.db import models
from django.utils.translation import gettext_lazy as _

from campaigns.i18n import translate
from campaigns.models import Faction, Record
from catalogue.models import catalogue_of, entry_names
from rulesets.core.text import Phrase
from rulesets.kingdom.campaign.equipment import Kit
from rulesets.kingdom.tables import SIZES


class Store(Record):
    """A resource that no army carries."""

    faction = models.ForeignKey(Faction, models.CASCADE, verbose_name=_("held by"))
    resource = models.CharField(_("resource"), max_length=80)
    size = models.CharField(_("size"), max_length=12)
    mount_cr = models.CharField(_("CR of the mounts"), max_length=8, blank=True)

    is_bilingual = True

    is_undone_in_order = True

    class Meta(Record.Meta):
        verbose_name = _("stockpile")
        ordering = ["resource", "pk"]

    def __str__(self) -> str:
        [name] = entry_names(self.campaign, "resource", [self.resource])
        return translate(
            name
            if self.resource.count(":")
            else Phrase("{name} × {heads}", {"name": name, "heads": SIZES[self.size].heads})
        )

    def get_absolute_url(self) -> str:
        return self.faction.get_absolute_url()

    @property
    def kit(self) -> Kit:
        return Kit(catalogue_of(self.campaign).held("resource", self.resource), self.size, self.mount_cr)

    def check_rules(self) -> None:
        catalogue_of(self.campaign).check("resource", [self.resource])
