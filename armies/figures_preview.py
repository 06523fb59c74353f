from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse

from armies.models import Troops
from armies.stat_blocks import block_of
from campaigns.models import Campaign, new_key
from campaigns.web.forms import RecordForm
from campaigns.web.pages import page
from catalogue.models import catalogue_of
from rulesets.core.visibility import Viewer


def preview_page(
    request: HttpRequest,
    form_class: Callable[..., RecordForm[Any]],
    troops: Troops,
    campaign: Campaign | None,
    viewer: Viewer,
) -> HttpResponse:
    """Render the stat block that a form would give if it were saved as it stands."""
    typed = request.POST.copy()
    # Use a placeholder name, so that the figures show before one is typed.
    typed["name"] = new_key()
    form = form_class(typed, instance=troops)
    if not form.is_valid():
        faults = [
            (form.fields[name].label if name in form.fields else "", error)
            for name, errors in form.errors.items()
            for error in errors
        ]
        return page(request, "armies/preview.html", {"faults": faults})
    return page(
        request, "armies/preview.html", {"sheet": block_of(form.instance, campaign, catalogue_of(campaign), viewer)}
    )
