from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from armies.admin.rules import RuleAdmin, RuleForm
from armies.figures_preview import preview_page
from armies.forms import ArmyForm, UnitTypeForm
from armies.models import Army, Troops, UnitType
from armies.raising import services as raising
from campaigns.admin import FormAdmin, RecordAdmin
from rulesets.core.visibility import GM
from rulesets.kingdom.army import sheet


class TroopsAdmin(FormAdmin):
    """An admin page with the stat block that its form would give, kept up to date as it is typed."""

    change_form_template = "admin/troops_form.html"
    plain_form: Any

    def get_urls(self) -> Any:
        view = self.admin_site.admin_view(require_POST(self.preview))
        return [path("add/preview/", view), path("<int:pk>/change/preview/", view), *super().get_urls()]

    def preview(self, request: HttpRequest, pk: int | None = None) -> HttpResponse:
        troops = self.get_object(request, str(pk)) if pk else UnitType()
        if not (isinstance(troops, self.model) and self.has_change_permission(request, troops)):
            raise PermissionDenied
        return preview_page(request, self.plain_form, troops, troops.campaign, GM)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        names = self.get_fields(request, obj)
        typed = [name for name in names if name.startswith("typed_") or name == "dropped"]
        lists = [name for name in ("abilities", "tactics", "resources") if name in names]
        hint = _("A stat typed here wins over the formula. The difference is kept, so later changes still add to it.")
        return [
            (None, {"fields": [name for name in names if name not in (*typed, *lists)]}),
            (_("Abilities, tactics and resources"), {"fields": lists}),
            (_("Override a stat"), {"fields": typed, "description": hint}),
        ]

    @admin.display(description=_("ACR"))
    def acr(self, troops: Troops) -> str:
        return sheet.acr(troops.in_rules)

    @admin.display(description=_("Maximum hp"))
    def hp_max(self, troops: Troops) -> int:
        return troops.hp_max


class SiteUnitTypeForm(RuleForm, UnitTypeForm):
    class Meta(UnitTypeForm.Meta):
        pass


@admin.register(UnitType)
class UnitTypeAdmin(TroopsAdmin, RuleAdmin):
    form = SiteUnitTypeForm
    plain_form = UnitTypeForm
    list_display = ("name", "name_fr", "creature", "size", "cr", "hit_die", "acr", "hp_max")
    list_filter = ("creature_type", "size", "ranged", "hit_die")
    search_fields = ("name", "name_fr", "creature", "creature_fr", "abilities")


@admin.register(Army)
class ArmyAdmin(TroopsAdmin, RecordAdmin):
    form = plain_form = ArmyForm
    save_record = staticmethod(raising.save_army)
    list_display = ("name", "campaign", "faction", "unit_type", "size", "acr", "hp", "hp_max", "status", "engaged")
    list_filter = ("status", "engaged", "size", "campaign")
    list_select_related = ("campaign", "faction", "unit_type", "commander")
