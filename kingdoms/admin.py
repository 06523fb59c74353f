from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from armies.change_types import REVISED
from campaigns.access import Seat, signed_in
from campaigns.admin import FormAdmin, RecordAdmin
from campaigns.history import chronicle
from campaigns.i18n import translate
from campaigns.models import Campaign, Faction
from campaigns.web.reviewed_form import Affected, ReviewedForm
from kingdoms import treasury
from kingdoms.models import BuildingEntry, EventEntry, ImprovementEntry, Kingdom, KingdomEntry
from kingdoms.rulebook.forms import EntryForm
from kingdoms.sides.forms import FactionForm
from rulesets.kingdom_building import comparing
from rulesets.kingdom_building.descriptions import describe
from rulesets.kingdom_building.stock import STOCK


@admin.register(Faction)
class FactionAdmin(RecordAdmin):
    form = FactionForm
    save_record = staticmethod(treasury.save_faction)
    list_display = ("name", "campaign", "kind", "economy", "loyalty", "stability", "unrest", "treasury")
    list_filter = ("kind", "campaign")


def _following(row: KingdomEntry) -> QuerySet[Campaign]:
    """Query the campaigns that have a built kingdom, and no version of their own of this entry."""
    with_their_own = KingdomEntry.objects.filter(kind=row.kind, slug=row.slug, retired=False).exclude(campaign=None)
    built = Campaign.objects.filter(faction__is_built=True)
    return built.exclude(pk__in=with_their_own.values("campaign")).distinct()


class SiteEntryForm(ReviewedForm, EntryForm):
    section: type[BuildingEntry | ImprovementEntry | EventEntry]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs | {"instance": kwargs.get("instance") or self.section(kind=self.section.only)})

    def affected(self) -> list[Affected]:
        found = []
        for campaign in _following(self.instance).filter(retired=False):
            for kingdom in Kingdom.of(campaign):
                if changes := comparing.changes_from_entry(kingdom.in_rules, self.instance.entry):
                    lines = [
                        "{} {} → {}".format(*map(translate, (each.label, each.before, each.after))) for each in changes
                    ]
                    found.append(Affected(campaign.name, str(kingdom), lines))
        return found


@admin.register(BuildingEntry, ImprovementEntry, EventEntry)
class EntryAdmin(FormAdmin):
    """The site's buildings, improvements and events. An edit holds at once in every campaign without its own."""

    view_on_site = False
    list_display = ("__str__", "rules", "edited")
    list_filter = ("edited",)
    search_fields = ("slug", "document__name__en", "document__name__fr")

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).filter(campaign=None, kind=self.model.only)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        return type("EntryForm", (SiteEntryForm,), {"section": self.model, "guarded": True})

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        form = self.get_form(request)(instance=obj)
        across = {"numbers": 4, "changes": 3}
        return [
            (None, {"fields": ["seen_version", "new_key", "reviewed"], "classes": ["hidden"]}),
            *(
                (title or None, {"fields": [names[n : n + step] for n in range(0, len(names), step)]})
                for title, layout, names in form.sections
                for step in [across.get(layout, 1)]
            ),
        ]

    def save_model(self, request: HttpRequest, obj: KingdomEntry, form: Any, change: bool) -> None:
        former = KingdomEntry.objects.filter(pk=obj.pk).first()
        obj.bump_version()
        for campaign in _following(obj) if form.is_edited else ():
            with chronicle.change(Seat(campaign, signed_in(request)), REVISED, obj, always=True) as recorder:
                recorder.compare(former, obj)

    @admin.display(description=_("rules"))
    def rules(self, row: KingdomEntry) -> str:
        return " · ".join(map(translate, describe(row.entry, STOCK)))
