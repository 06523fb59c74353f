from django.urls import path

from battles.games.kingdom import views
from battles.games.kingdom.council import views as council

urlpatterns = [
    path("sandbox/", council.sandbox, name="sandbox"),
    path("sandbox/odds/", council.sandbox_odds, name="sandbox-odds"),
    path("balance/", council.balance, name="balance"),
    path("balance/odds/", council.balance_odds, name="balance-odds"),
    path("<slug:key>/advice/", council.advice, name="battle-advice"),
    path("<slug:key>/stay-at-range/", views.set_phase, {"ranged": True}, name="battle-ranged"),
    path("<slug:key>/close-in/", views.set_phase, {"ranged": False}, name="battle-melee"),
]
