"""The admin's view of campaigns. Its edits go through the same forms and the same chronicle as a GM's."""

from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext_lazy as _

from campaigns.access import Seat, signed_in
from campaigns.history import records
from campaigns.models import Campaign, User
from campaigns.web import addresses
from campaigns.web.forms import RecordForm
from campaigns.web.pages import page

admin.site.site_header = admin.site.site_title = "Banneret"
admin.site.index_title = _("Administration")
admin.site.unregister(Group)


class PasswordLink(NamedTuple):
    user: User

    def get_absolute_url(self) -> str:
        whose = urlsafe_base64_encode(b"%d" % self.user.pk)
        return reverse("new-password", args=[whose, default_token_generator.make_token(self.user)])


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    list_display = ("username", "guest", "is_superuser", "is_active", "last_login")
    list_filter = ("is_superuser", "is_active", "guest")
    fieldsets = (
        (None, {"fields": ("username", "password", "language", "theme")}),
        (_("Rights"), {"fields": ("is_active", "guest", "is_staff", "is_superuser")}),
    )
    add_fieldsets = ((None, {"fields": ("username", "password1", "password2")}),)
    actions = ["make_password_links"]

    @admin.action(description=_("Make a link for choosing a new password"), permissions=["change"])
    def make_password_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        links = list(map(PasswordLink, users))
        return page(request, "admin/password_links.html", {"links": links, "origin": addresses.origin(request)})

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Forbid deletion, which could leave campaigns with no GM. An admin makes the account inactive instead."""
        return False


def _shown(field: forms.Field, value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value)) or "—"
    labels = {str(choice): label for choice, label in getattr(field, "choices", ())}
    return "—" if value in (None, "") else str(labels.get(str(value), value))


class FormAdmin(admin.ModelAdmin[Any]):
    """An admin page that shows one of the app's own forms unchanged, with the fields that the form adds itself."""

    form: type[RecordForm[Any]]
    actions = None
    change_form_template = "admin/rule_form.html"

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        return type(self.form.__name__, (self.form,), {"guarded": True})

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return list(self.form(instance=obj).fields)

    def construct_change_message(self, request: HttpRequest, form: Any, formsets: Any, add: bool = False) -> Any:
        """Describe the edit for the admin's history, with the old and new values and not just the fields' names."""
        if add:
            return super().construct_change_message(request, form, formsets, add)
        lines = [
            f"{form.history_label(each)}: {_shown(each.field, each.initial)}"
            f" → {_shown(each.field, form.cleaned_data[each.name])}"
            for each in map(form.__getitem__, form.changed_data)
            if not each.is_hidden
        ]
        return "; ".join(lines) or str(_("No change."))

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class RecordAdmin(FormAdmin):
    """An admin page for correcting records. They are created and removed only in their campaign."""

    save_record: ClassVar[Callable[..., None]] = staticmethod(records.save)
    search_fields = ("name", "campaign__name")

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).filter(retired=False).select_related("campaign")

    def get_view_on_site_url(self, obj: Any = None) -> None:
        """Offer no "View on site" link, since an admin is not a member of every campaign."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        with transaction.atomic():
            # Locked before the form is checked, so that what it accepts is still true when it is saved.
            if request.method == "POST" and object_id and (record := self.get_object(request, object_id)):
                Campaign.objects.select_for_update().get(pk=record.campaign_id)
            return super().changeform_view(request, object_id, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        type(self).save_record(seat=Seat(obj.campaign, signed_in(request)), record=obj, version=form.version)
