from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse

from campaigns.web.pages import page
from kingdoms.access import KingdomView, kingdom_view
from kingdoms.charts import Chart, chart
from kingdoms.forecast import jobs
from rulesets.kingdom_building import forecast


def _fan(turns: Sequence[int], now: int, bands: Sequence[tuple[int, ...]]) -> Chart:
    lowest, low, middle, high, highest = ((now, *line) for line in zip(*bands, strict=True))
    return chart([turns[0] - 1, *turns], {"median": middle}, [(lowest, highest), (low, high)])


@kingdom_view("planners")
def show(request: HttpRequest, kingdom: KingdomView) -> HttpResponse:
    """Show the forecast so far. The page asks again until it is whole."""
    answer = jobs.ask(kingdom)
    context: dict[str, object] = {"answer": answer, "turn_count": forecast.TURNS, "all_runs": forecast.RUNS}
    if result := answer.forecast:
        turns = range(kingdom.record.turn_number, kingdom.record.turn_number + forecast.TURNS)
        context |= {
            "treasury": _fan(turns, kingdom.state.treasury, result.treasury),
            "unrest": _fan(turns, kingdom.state.unrest, result.unrest),
            "rows": list(zip(turns, result.treasury, result.unrest, strict=True)),
        }
    return page(request, "kingdoms/forecast.html", context)
