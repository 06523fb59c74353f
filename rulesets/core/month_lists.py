"""Months as the GM types them: one a line, such as `Gozran, 30` or `April / avril, 30`."""

import re
from collections.abc import Iterable

from rulesets.core.months import Month
from rulesets.core.text import Bilingual, Refusal, phrase

SEPARATORS = " \t,;:"


def write_months(months: Iterable[Month]) -> str:
    return "\n".join(f"{' / '.join(filter(None, (each.name.en, each.name.fr)))}, {each.days}" for each in months)


def read_months(text: str) -> tuple[Month, ...]:
    """Parse a list of months, or raise a Refusal that names the line at fault."""
    return tuple(_read_month(line.strip(), number) for number, line in enumerate(text.splitlines(), 1) if line.strip())


def _read_month(line: str, number: int) -> Month:
    found = re.fullmatch(rf"(.+)[{SEPARATORS}]([0-9]{{1,6}})", line)
    english, _slash, french = (found[1].rstrip(SEPARATORS) if found else "").partition("/")
    if not (found and english.strip() and (english + french).replace("\xa0", " ").isprintable()):
        reason = phrase(
            "Line {number}, “{line}”, needs a name and then a number of days, such as “Gozran, 30”.",
            number=number,
            line=line[:60],
        )
        raise Refusal(reason, "months")
    return Month(Bilingual(english.strip(), french.strip()), int(found[2]))
