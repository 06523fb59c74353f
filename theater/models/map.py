from typing import Any, Self

import msgspec
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign, Record, between
from campaigns.models.campaign import map_of
from campaigns.models.pictures import StoredPicture
from rulesets.core import distances, hexes
from rulesets.core.hex_map import HexMap, check_map
from rulesets.core.text import Refusal, Text, phrase
from rulesets.divisions.campaign.state import Letter
from rulesets.divisions.tables import KINDS


class Map(Record):
    painted = models.JSONField(_("map"), default=dict, editable=False)
    is_shown = models.BooleanField(_("players can open it"), default=True)
    rain = models.BooleanField(_("rain"), default=False, editable=False)
    picture_width = models.FloatField(_("the picture’s width, in hexes"), default=24.5, validators=between(1, 1000))
    picture_x = models.IntegerField(_("moved right"), default=0, validators=between(-9999, 9999))
    picture_y = models.IntegerField(_("moved down"), default=0, validators=between(-9999, 9999))

    is_bilingual = True

    class Meta(Record.Meta):
        verbose_name = _("map")
        constraints = [
            *Record.Meta.constraints,
            models.UniqueConstraint(fields=["campaign"], condition=models.Q(retired=False), name="one_map"),
        ]

    def __str__(self) -> str:
        return str(_("The map"))

    def get_absolute_url(self) -> str:
        return reverse("map", args=[self.campaign.key])

    @classmethod
    def of(cls, campaign: Campaign) -> Self | None:
        found: Self | None = map_of(campaign)
        return found

    @classmethod
    def describe(cls, campaign: Campaign, field: str, value: Any) -> list[Text]:
        hex_map = msgspec.convert(value, HexMap)
        return [
            f"{hex_map.width} × {hex_map.height}",
            distances.length(hex_map.km, campaign.distances),
            *map(hex_map.name_of, hex_map.towns),
        ]

    @property
    def hex_map(self) -> HexMap:
        return msgspec.convert(self.painted, HexMap)

    def check_rules(self) -> None:
        check_map(self.hex_map)


class Picture(StoredPicture):
    """The picture under the map."""

    campaign = models.OneToOneField(Campaign, models.CASCADE)


class Dispatch(Record):
    """A courier's order or report."""

    side = models.SlugField(max_length=80)
    delivered = models.BooleanField(default=False)
    contents = models.JSONField()

    class Meta(Record.Meta):
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.key

    @property
    def letter(self) -> Letter:
        return msgspec.convert(
            self.contents | {"key": self.key, "side": self.side, "delivered": self.delivered}, Letter
        )

    @staticmethod
    def values_for(letter: Letter) -> dict[str, Any]:
        contents = msgspec.to_builtins(letter)
        del contents["key"]
        return {"side": contents.pop("side"), "delivered": contents.pop("delivered"), "contents": contents}

    def check_rules(self) -> None:
        report = self.letter.report
        if report and not (hexes.labelled(report.place) and (report.news != "sighting" or report.kind in KINDS)):
            raise Refusal(phrase("Its route is damaged."))
