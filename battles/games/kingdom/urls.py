from django.urls import path

from battles.games.kingdom import views
from battles.games.kingdom.council import views as council
from battles.games.kingdom.encounter import views as encounter

urlpatterns = [
    path("encounter/", encounter.show, name="encounter"),
    path("encounter/odds/", encounter.odds, name="encounter-odds"),
    path("encounter/missions/<slug:slug>/", encounter.mission_odds, name="encounter-mission"),
    path("encounter/fair/", encounter.fair, name="encounter-fair"),
    path("encounter/prepare/", encounter.prepare, name="encounter-prepare"),
    # Bookmarks of the two pages that the encounter builder replaced.
    *(path(f"{name}/", encounter.show, name=name) for name in ("sandbox", "balance")),
    *(path(f"{name}/odds/", encounter.odds) for name in ("sandbox", "balance")),
    path("<slug:key>/advice/", council.advice, name="battle-advice"),
    path("<slug:key>/stay-at-range/", views.set_phase, {"ranged": True}, name="battle-ranged"),
    path("<slug:key>/close-in/", views.set_phase, {"ranged": False}, name="battle-melee"),
]
