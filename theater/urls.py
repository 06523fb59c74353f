from django.urls import include, path

from theater.views import campaign, chronicle, factions, time

in_campaign = [
    path("", campaign.show, name="overview"),
    path("factions/<slug:key>/", factions.show, name="faction"),
    path("factions/<slug:key>/ledger/", factions.ledger, name="ledger"),
    path("factions/<slug:key>/arrears/", factions.pay_arrears, name="faction-arrears"),
    path("factions/<slug:key>/do/<slug:name>/", factions.act, name="faction-act"),
    path("time/", time.advance_time, name="advance"),
    path("time/progress/", time.progress, name="advance-progress"),
    path("time/schedule/", time.schedule, name="schedule"),
    path("time/<slug:key>/steer/", time.steer, name="advance-steer"),
    path("chronicle/", chronicle.entries, name="chronicle"),
    path("chronicle/<slug:key>/", chronicle.show, name="chronicle-entry"),
    path("chronicle/<slug:key>/undo/", chronicle.take_back, name="chronicle-undo"),
    path("chronicle/<slug:key>/do/<slug:name>/", chronicle.act, name="chronicle-act"),
]

urlpatterns = [
    path("demo/", campaign.create_demo, name="demo"),
    path("campaigns/<slug:campaign>/", include(in_campaign)),
]
