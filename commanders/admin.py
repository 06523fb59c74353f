from django.contrib import admin

from campaigns.admin import RecordAdmin
from commanders.forms import CommanderForm
from commanders.models import Commander


@admin.register(Commander)
class CommanderAdmin(RecordAdmin):
    form = CommanderForm
    list_display = ("name", "campaign", "faction", "level", "role", "status")
    list_filter = ("status", "role", "campaign")
