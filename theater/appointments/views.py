from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.access import Seat, gm_view
from campaigns.web import pages
from theater.appointments import services
from theater.appointments.forms import AppointmentForm
from theater.models import Appointment


@gm_view
def edit(request: HttpRequest, seat: Seat, key: str = "") -> HttpResponse:
    appointment = seat.get(Appointment, key) if key else Appointment(campaign=seat.campaign)
    coming = Appointment.waiting(seat.campaign).filter(day__gt=seat.campaign.today.day)
    return pages.edit(request, seat, AppointmentForm, appointment, "theater/appointment_form.html", coming=coming)


@require_POST
@gm_view
def remove(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    overview = seat.campaign.get_absolute_url()
    return pages.remove(request, seat, seat.get(Appointment, key), then=overview, otherwise=overview)


@require_POST
@gm_view
def arrive(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    with pages.refusals_as_messages(request):
        services.bring_on(seat=seat, appointment=seat.get(Appointment, key), version=pages.posted_version(request))
    return redirect(seat.campaign)
