from django.urls import include, path

from armies import views as armies
from campaigns.access import by_role
from commanders import views as commanders
from theater.appointments import views as appointments
from theater.backup import views as backups
from theater.chronicle import views as chronicle
from theater.discord import views as discord
from theater.manual import views as manual
from theater.map import land_page, land_views, painting_views
from theater.map import views as the_map
from theater.players import fog_views, member_views
from theater.players import views as players
from theater.story import journal_views as journal
from theater.story import views as story
from theater.time import views as time
from theater.views import campaign, exports, factions, home, portraits, rosters
from theater.war import views as war

for_everyone = [
    path("", by_role(gm=campaign.show, player=players.overview), name="overview"),
    path("armies/", by_role(gm=armies.roster, player=players.roster), name="armies"),
    path("armies/print/", players.print_sheets, name="armies-print"),
    path("armies/export/", exports.stat_blocks, name="export"),
    path("armies/export/<slug:kind>/", exports.roster, name="export-roster"),
    path("armies/<slug:key>/", by_role(gm=armies.show, player=players.army), name="army"),
    path("commanders/", by_role(gm=commanders.roster, player=players.commanders), name="commanders"),
    path("commanders/<slug:key>/", by_role(gm=commanders.show, player=players.commander), name="commander"),
    path("factions/<slug:key>/", by_role(gm=factions.show, player=players.faction), name="faction"),
    path("factions/<slug:key>/ledger/", by_role(gm=factions.ledger, player=players.ledger), name="ledger"),
    path("factions/<slug:key>/ledger/<slug:kind>/", exports.ledger, name="export-ledger"),
    path("chronicle/", by_role(gm=chronicle.entries, player=players.chronicle), name="chronicle"),
    path("chronicle/<slug:key>/", by_role(gm=chronicle.show, player=players.chronicle_entry), name="chronicle-entry"),
    path("journal/", journal.entries, name="journal"),
    path("journal/new/", journal.edit, name="journal-new"),
    path("journal/<slug:key>/", journal.show, name="journal-entry"),
    path("journal/<slug:key>/edit/", journal.edit, name="journal-edit"),
    path("journal/<slug:key>/remove/", journal.remove, name="journal-remove"),
    path("journal/<slug:key>/restore/", journal.restore, name="journal-restore"),
    path("recap/", story.span_recap, name="recap"),
    path("battles/<slug:key>/recap/", story.battle_recap, name="battle-recap"),
    path("history/", story.print_history, name="history"),
    path("history/markdown/", story.download_history, name="history-text"),
    path("kingdom/", factions.own_side, name="kingdom"),
    path("kingdoms/<slug:key>/land/", land_page.show, name="kingdom-land"),
    path("pictures/<slug:key>/", portraits.for_member, name="portrait"),
    path("war/", war.show, name="war"),
    path("map/", the_map.show, name="map"),
    path("map/orders/", the_map.give_order, name="map-order"),
    path("map/picture/", painting_views.picture, name="map-picture"),
    path("map/planner/", the_map.planner, name="planner"),
]
for_the_gm = [
    path("settings/", campaign.settings, name="settings"),
    path("settings/calendar/", campaign.calendar, name="calendar"),
    path("settings/war/", war.settings, name="war-settings"),
    path("settings/discord/", discord.show, name="discord"),
    path("settings/discord/<slug:key>/", discord.edit, name="discord-edit"),
    path("settings/discord/<slug:key>/<slug:name>/", discord.act, name="discord-act"),
    path("settings/discord/<slug:key>/posts/<int:number>/", discord.give_up, name="discord-give-up"),
    path("war/on/", war.turn_on, name="war-on"),
    path("war/casualties/<slug:key>/remove/", war.remove_casualties, name="casualties-remove"),
    path("pictures/<slug:key>/change/", portraits.change, name="portrait-change"),
    path("map/size/", painting_views.size, name="map-size"),
    path("map/paint/", painting_views.paint, name="map-paint"),
    path("map/generate/", land_views.generate, name="map-generate"),
    path("map/remove/", painting_views.remove, name="map-remove"),
    path("map/picture/change/", painting_views.change_picture, name="map-picture-change"),
    path("map/weather/", the_map.set_weather, name="map-weather"),
    path("map/meetings/<slug:key>/", the_map.prepare_battle, name="map-meeting"),
    path("players/", member_views.show, name="members"),
    path("players/customs/", member_views.play_settings, name="customs"),
    path("players/links/<slug:kind>/", member_views.change_link, name="link"),
    path("players/<slug:key>/", member_views.edit_member, name="member"),
    path("players/<slug:key>/link/", member_views.renew_link, name="member-link"),
    path("players/<slug:key>/remove/", member_views.remove, name="member-remove"),
    path("armies/import/template/<slug:kind>/", exports.template, name="import-template"),
    path("divisions/upload/", rosters.upload, name="divisions-upload"),
    path("backup/", backups.download, name="backup"),
    path("fog/", fog_views.show, name="fog"),
    path("fog/preset/", fog_views.set_preset, name="fog-preset"),
    path("fog/<slug:key>/", fog_views.disclose, name="fog-set"),
    path("fog/<slug:key>/remove/", fog_views.drop_exception, name="fog-remove"),
    path("factions/<slug:key>/arrears/", factions.pay_arrears, name="faction-arrears"),
    path("factions/<slug:key>/do/<slug:name>/", factions.act, name="faction-act"),
    path("time/", time.advance_time, name="advance"),
    path("time/progress/", time.progress, name="advance-progress"),
    path("time/schedule/", time.schedule, name="schedule"),
    path("time/<slug:key>/steer/", time.stop_or_resume, name="advance-steer"),
    path("appointments/new/", appointments.edit, name="appointment-new"),
    path("appointments/<slug:key>/edit/", appointments.edit, name="appointment-edit"),
    path("appointments/<slug:key>/remove/", appointments.remove, name="appointment-remove"),
    path("appointments/<slug:key>/arrive/", appointments.arrive, name="appointment-arrive"),
    path("chronicle/<slug:key>/undo/", chronicle.undo_entry, name="chronicle-undo"),
    path("chronicle/<slug:key>/do/<slug:name>/", chronicle.act, name="chronicle-act"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("display/<slug:token>/", players.display, name="display"),
    path("display/<slug:token>/pictures/<slug:key>/", portraits.for_display, name="display-portrait"),
    path("restore/", backups.upload, name="restore-backup"),
    path("manual/<str:name>/", manual.show, name="manual"),
    path("demo/", home.create_demo, name="demo"),
    path("campaigns/<slug:campaign>/", include([*for_everyone, *for_the_gm])),
]
