from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import get_language

from campaigns.web.pages import page
from theater.manual import pages


@login_not_required
def show(request: HttpRequest, name: str) -> HttpResponse:
    if name not in pages.names():
        raise Http404
    context = {
        "manual": pages.page(name),
        "written_in": "fr" if name.endswith(pages.FRENCH) else "en",
        "contents": [pages.page(pages.in_language(each, get_language())) for each in pages.FOR_USERS],
    }
    return page(request, "manual/page.html", context)
