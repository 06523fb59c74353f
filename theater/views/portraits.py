"""Pictures of armies and commanders."""

from http import HTTPStatus

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _

from armies.models import Army
from campaigns.access import Seat, display_view, gm_view, member_view
from campaigns.files import pictures
from campaigns.history import chronicle
from campaigns.models import Portrait
from campaigns.web.forms import UploadField, refusals_on
from campaigns.web.pages import page
from commanders.models import Commander
from rulesets.core import limits
from rulesets.core.visibility import SecretTag

LONGEST_SIDE = 640


class PortraitForm(forms.Form):
    file = UploadField(limits.PICTURE_BYTES, label=_("Picture"), help_text=_("PNG, JPEG or WebP, up to 20 MB."))


def replace_portrait(*, seat: Seat, subject: str, content: bytes | None) -> None:
    """Store the picture of an army or a commander, or remove it if `content` is None."""
    encoded = None if content is None else pictures.reencoded(content, LONGEST_SIDE)
    with chronicle.writing(seat.campaign):
        Portrait.objects.filter(campaign=seat.campaign, subject=subject).delete()
        if encoded:
            Portrait.objects.create(campaign=seat.campaign, subject=subject, content=encoded)


def _show(request: HttpRequest, seat: Seat, /, key: str) -> HttpResponse:
    led = Army.current(seat.campaign).filter(commander__key=key).values_list("key", flat=True)
    if not (seat.viewer.sees(SecretTag(key)) or any(seat.viewer.sees(SecretTag(army, "commander")) for army in led)):
        raise Http404
    return pictures.response(request, get_object_or_404(seat.campaign.portrait_set.defer("content"), subject=key))


for_member = member_view(_show)
for_display = display_view(_show)


@gm_view
def change(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    subject = Army.current(seat.campaign).filter(key=key).first() or seat.get(Commander, key)
    form = PortraitForm(request.POST, request.FILES) if request.method == "POST" else PortraitForm()
    if "remove" in request.POST or form.is_valid():
        with refusals_on(form):
            content = None if "remove" in request.POST else form.cleaned_data["file"].read()
            replace_portrait(seat=seat, subject=key, content=content)
            return redirect(subject)
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return page(request, "theater/portrait.html", {"form": form, "subject": subject}, status)
