from collections.abc import Sequence

from django.http import Http404, HttpResponse
from django.utils.text import slugify

from armies.formats import spreadsheets
from armies.formats.spreadsheets import Value
from campaigns.i18n import current_translator
from campaigns.web.pages import attachment

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def spreadsheet(
    rows: Sequence[Sequence[Value]], name: str, kind: str, text_columns: Sequence[int] = ()
) -> HttpResponse:
    """Return the rows as a download, of the kind "xlsx" or "csv"."""
    name = f"{slugify(name) or 'banneret'}.{kind}"
    if kind == "xlsx":
        return attachment(spreadsheets.write_xlsx(rows, text_columns=text_columns), name, XLSX)
    if kind == "csv":
        return attachment(
            spreadsheets.write_csv(rows, french=current_translator().language == "fr"), name, "text/csv; charset=utf-8"
        )
    raise Http404
