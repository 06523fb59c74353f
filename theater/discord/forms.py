from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from campaigns.i18n import translate
from campaigns.web.forms import ExplainedRadios
from theater.discord.topics import TOPICS
from theater.models import Channel

USUAL = ("recaps", "towns", "turns", "waiting")


class ChannelForm(forms.Form):
    # A password's widget, so that no page ever repeats it, even beside an error.
    address = forms.CharField(
        label=_("Webhook address"),
        max_length=500,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("In Discord: Edit Channel, Integrations, Webhooks, New Webhook, Copy Webhook URL."),
    )
    language = forms.ChoiceField(label=_("Language of the posts"), choices=settings.LANGUAGES)
    topics = forms.MultipleChoiceField(label=_("What is posted"), required=False, widget=forms.CheckboxSelectMultiple)

    def __init__(self, data: Any, channel: Channel | None) -> None:
        super().__init__(data, initial={"language": get_language()[:2], "topics": USUAL})
        field: Any = self.fields["topics"]
        field.choices = [
            (name, ExplainedRadios.label(translate(topic.label), translate(topic.about)))
            for name, topic in TOPICS.items()
        ]
        if channel:
            self.initial = {"language": channel.language, "topics": list(channel.topics)}
            self.fields["address"].required = False
            self.fields["address"].help_text = _(
                "An address is saved, and is never shown. Leave this blank to keep it."
                " With another, undo can no longer change what was posted before."
            )
