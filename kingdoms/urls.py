from django.urls import include, path

from kingdoms.captives import views as captives
from kingdoms.conquest import views as conquest
from kingdoms.forecast import views as forecast
from kingdoms.founding import views as founding
from kingdoms.leaders import views as leaders
from kingdoms.missions import views as missions
from kingdoms.plan import views as plan
from kingdoms.recruiting import views as recruiting
from kingdoms.rulebook import views as rulebook
from kingdoms.sheet import views as sheet
from kingdoms.sides import views as sides
from kingdoms.sieges import views as sieges
from kingdoms.towns import views as towns
from kingdoms.turn import views as turn

# A kingdom's land is drawn on the campaign's map, so its page is in theater/urls.py.
of_a_kingdom = [
    path("", sheet.show, name="kingdom-sheet"),
    path("print/", sheet.print_sheet, name="kingdom-print"),
    path("file/", sheet.export, name="kingdom-file"),
    path("check/", sheet.roll, name="kingdom-check"),
    path("edit/<slug:name>/", sheet.edit, name="kingdom-edit"),
    path("turn/", turn.show, name="kingdom-turn"),
    path("turn/play/", turn.play, name="kingdom-play"),
    path("turn/unattended/", turn.play_unattended, name="kingdom-unattended"),
    path("turn/undo/<slug:entry>/", turn.undo, name="kingdom-undo"),
    path("plan/", plan.show, name="kingdom-plan"),
    path("orders/", plan.give_order, name="kingdom-order"),
    path("leaders/", leaders.show, name="kingdom-leaders"),
    path("settlements/", towns.first, name="kingdom-towns"),
    path("settlements/<slug:town>/", towns.show, name="kingdom-town"),
    path("forecast/", forecast.show, name="kingdom-forecast"),
]
of_the_war = [
    path("levy/<slug:key>/", recruiting.levy, name="levy"),
    path("levy/<slug:key>/hire/<slug:army>/", recruiting.hire, name="hire"),
    path("troops/<slug:template>/levy/", recruiting.levy_these, name="levy-these"),
    path("towns/<slug:key>/", sieges.show, name="town"),
    path("towns/<slug:key>/odds/", sieges.storming_odds, name="town-odds"),
    path("towns/<slug:key>/fate/", conquest.choose_fate, name="town-fate"),
    path("towns/<slug:key>/do/<slug:name>/", sieges.act, name="town-act"),
    path("towns/<slug:key>/armies/<slug:army>/<slug:name>/", sieges.change_post, name="town-post"),
    path("captives/<slug:key>/do/<slug:name>/", captives.act, name="captive-act"),
    path("captives/<slug:key>/withdraw/", captives.withdraw, name="captive-withdraw"),
    path("missions/<slug:scene>/new/", missions.edit_mission, name="mission-new"),
    path("missions/<slug:scene>/<slug:key>/edit/", missions.edit_mission, name="mission-edit"),
    path("missions/<slug:scene>/<slug:key>/remove/", missions.remove_mission, name="mission-remove"),
    path("missions/<slug:scene>/<slug:key>/odds/", missions.odds, name="mission-odds"),
    path("missions/<slug:scene>/<slug:key>/settle/<slug:result>/", missions.settle, name="mission-settle"),
]

urlpatterns = [
    path("war/", include(of_the_war)),
    path("factions/new/", sides.edit_faction, name="faction-new"),
    path("factions/<slug:key>/edit/", sides.edit_faction, name="faction-edit"),
    path("factions/<slug:key>/remove/", sides.remove_faction, name="faction-remove"),
    path("factions/<slug:key>/choose/", plan.choose, name="plan-choose"),
    path("factions/<slug:key>/plan/<slug:item>/<slug:name>/", plan.change_plan, name="plan-change"),
    path("factions/<slug:faction>/settlements/new/", sides.edit_settlement, name="settlement-new"),
    path("settlements/<slug:key>/edit/", sides.edit_settlement, name="settlement-edit"),
    path("settlements/<slug:key>/remove/", sides.remove_settlement, name="settlement-remove"),
    path("penalties/<slug:key>/lift/", sides.lift_penalty, name="penalty-lift"),
    path("kingdoms/new/", founding.found, name="kingdom-new"),
    path("kingdoms/import/", founding.import_kingdom, name="kingdom-import"),
    path("kingdoms/rulebook/", rulebook.show, name="kingdom-rulebook"),
    path("kingdoms/rulebook/<slug:kind>/", rulebook.edit_entry, name="kingdom-entry"),
    path("kingdoms/rulebook/<slug:key>/remove/", rulebook.remove_entry, name="kingdom-entry-remove"),
    path("kingdoms/<slug:key>/", include(of_a_kingdom)),
]
