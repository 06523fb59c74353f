import json
from pathlib import Path

from armies.models import UnitType

STOCK_FILE = Path(__file__).with_name("stock.json")


def stock_unit_types() -> None:
    """Add the stock types that the site lacks. One that it has is never touched: armies depend on its figures."""
    present = set(UnitType.objects.filter(campaign=None).values_list("key", flat=True))
    stock = json.loads(STOCK_FILE.read_text(encoding="utf-8"))
    UnitType.objects.bulk_create(UnitType(**fields) for fields in stock if fields["key"] not in present)
