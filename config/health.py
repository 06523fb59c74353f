"""The site's health: one line for a monitor, a status page for an admin, and the error page for everyone."""

import sys
from http import HTTPStatus
from importlib.metadata import version

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone
from redis import RedisError

from campaigns.access import signed_in
from campaigns.files import disk
from campaigns.live import broadcast
from campaigns.models import Job
from campaigns.models.job import LATE
from campaigns.web.pages import page

JOBS_LISTED = 50


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    if disk.is_full():
        return HttpResponse("The disk is full, or cannot be written.\n", status=503, content_type="text/plain")
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")


def server_error(request: HttpRequest) -> HttpResponse:
    """Render the page for an unhandled error, which names the disk if that is the cause."""
    disk_is_full = disk.record_failure(sys.exception())
    code = HTTPStatus.INSUFFICIENT_STORAGE if disk_is_full else HTTPStatus.INTERNAL_SERVER_ERROR
    return HttpResponse(render_to_string("500.html", {"disk_is_full": disk_is_full}), status=code)


def _broker_fault() -> str:
    try:
        broadcast.redis_at(settings.REDIS_URL).ping()
    except (RedisError, ValueError) as error:
        return str(error)
    return ""


def status(request: HttpRequest) -> HttpResponse:
    if not signed_in(request).is_staff:
        raise PermissionDenied
    jobs = Job.objects.select_related("campaign")
    overdue = jobs.filter(state__in=Job.UNFINISHED, created__lt=timezone.now() - LATE).order_by("pk")
    context = {
        "version": version("banneret"),
        "database": connection.display_name,
        "disk_is_full": disk.is_full(),
        "has_broker": bool(settings.REDIS_URL),
        "broker_fault": settings.REDIS_URL and _broker_fault(),
        "can_sign_up": settings.SIGN_UP_IS_OPEN,
        "overdue": overdue.count(),
        "jobs": [*overdue[:JOBS_LISTED], *jobs.filter(state=Job.State.FAILED).order_by("-pk")[:JOBS_LISTED]],
    }
    return page(request, "admin/status.html", context)
