from django.contrib import admin

from campaigns.admin import RecordAdmin
from campaigns.models import Faction
from kingdoms import treasury
from kingdoms.forms import FactionForm


@admin.register(Faction)
class FactionAdmin(RecordAdmin):
    form = FactionForm
    save_record = staticmethod(treasury.save_faction)
    list_display = ("name", "campaign", "kind", "economy", "loyalty", "stability", "unrest", "treasury")
    list_filter = ("kind", "campaign")
