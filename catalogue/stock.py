from catalogue.models import CatalogueEntry
from rulesets.kingdom.catalogue.stock import STOCK


def stock_entries() -> None:
    """Give each stock entry a row for admins to find and edit. A row that has been edited is left alone."""
    rows = {f"{row.kind}:{row.slug}": row for row in CatalogueEntry.objects.filter(campaign=None)}
    for entry in STOCK.entries:
        row = rows.get(entry.key) or CatalogueEntry(edited=False)
        if not row.edited:
            before = row.document
            row.entry = entry
            if row.document != before:
                row.save()
