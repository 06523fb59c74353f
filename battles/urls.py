from django.urls import path

from battles.games.registry import GAMES
from battles.views import board, files, odds, pages, plans, players, report, tools

urlpatterns = [
    *(pattern for game in GAMES.values() for pattern in game.urls),
    path("", pages.battles, name="battles"),
    path("new/", pages.edit_battle, name="battle-new"),
    path("upload/", files.choose_file, name="battle-upload"),
    path("<slug:key>/odds/", odds.odds, name="battle-odds"),
    path("<slug:key>/council/", odds.council, name="battle-council"),
    path("<slug:key>/plan/", plans.plan, name="battle-plan"),
    path("<slug:key>/plan/adopt/", plans.adopt, name="battle-adopt"),
    path("<slug:key>/file/", files.download, name="battle-file"),
    path("<slug:key>/", pages.show, name="battle"),
    path("<slug:key>/edit/", pages.edit_battle, name="battle-edit"),
    path("<slug:key>/remove/", pages.remove_battle, name="battle-remove"),
    path("<slug:key>/start/", pages.begin, name="battle-start"),
    path("<slug:key>/log/", pages.full_log, name="battle-log"),
    path("<slug:key>/report/", report.show, name="battle-report"),
    path("<slug:key>/report/<slug:markup>/", report.download, name="battle-report-text"),
    path("<slug:key>/orders/", players.give_orders, name="battle-orders"),
    path("<slug:key>/rolls/", players.give_dice, name="battle-rolls"),
    path("<slug:key>/reminder/", players.reminder, name="battle-reminder"),
    path("<slug:key>/draft/", board.draft, name="battle-draft"),
    path("<slug:key>/resolve/", board.resolve, name="battle-resolve"),
    path("<slug:key>/play-out/", board.resolve, {"play_out": True}, name="battle-play-out"),
    path("<slug:key>/answer/", board.answer, name="battle-answer"),
    path("<slug:key>/undo/", board.undo_step, name="battle-undo"),
    path("<slug:key>/roll-again/", board.roll_again, name="battle-roll-again"),
    path("<slug:key>/retry/", board.retry, name="battle-retry"),
    path("<slug:key>/amend/", board.amend, name="battle-amend"),
    path("<slug:key>/apply/", board.apply_aftermath, name="battle-apply"),
    path("<slug:key>/dice/", tools.asks, name="battle-asks"),
    path("<slug:key>/tools/<slug:name>/", tools.tool, name="battle-tool"),
]
