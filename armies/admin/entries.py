from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from armies.admin.rules import RuleAdmin, RuleForm
from campaigns.i18n import translate
from catalogue.forms import EntryForm
from catalogue.models import Ability, Boon, CatalogueEntry, Condition, Resource, Tactic

COSTS = {"boon": ["leadership"], "resource": ["price", "consumption"]}


class SiteEntryForm(RuleForm, EntryForm):
    section: type[Tactic | Boon | Resource | Ability | Condition]

    class Meta(EntryForm.Meta):
        pass

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs | {"instance": kwargs.get("instance") or self.section()})
        kind: Any = self.fields["kind"]
        kind.choices = [choice for choice in kind.choices if choice[0] in self.section.kinds]
        for name in {"leadership", "price", "consumption"} - set(COSTS.get(self.section.kinds[0], ())):
            del self.fields[name]


@admin.register(Tactic, Boon, Resource, Ability, Condition)
class EntryAdmin(RuleAdmin):
    form = SiteEntryForm
    list_filter = ("edited",)
    search_fields = ("slug", "name_en", "name_fr", "about_en", "about_fr")

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).filter(kind__in=self.model.kinds)

    def get_list_display(self, request: HttpRequest) -> Any:
        return ["name_en", "name_fr", "explanation", *COSTS.get(self.model.kinds[0], ()), "edited"]

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        return type("EntryForm", (super().get_form(request),), {"section": self.model})

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        form = self.get_form(request)(instance=obj)
        effects = [
            (
                _("Effect %(number)s") % {"number": number},
                {"fields": [[field.name for field in row.fields]], "description": row.also},
            )
            for number, row in enumerate(form.effect_rows, 1)
        ]
        return [
            (None, {"fields": [name for name in form.fields if not name.startswith("effect")]}),
            *effects,
        ]

    @admin.display(description=_("explanation"))
    def explanation(self, row: CatalogueEntry) -> str:
        return translate(row.entry.about)
