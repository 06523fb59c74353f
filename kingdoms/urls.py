from django.urls import path

from kingdoms import views

urlpatterns = [
    path("factions/new/", views.edit_faction, name="faction-new"),
    path("factions/<slug:key>/edit/", views.edit_faction, name="faction-edit"),
    path("factions/<slug:key>/remove/", views.remove_faction, name="faction-remove"),
    path("factions/<slug:faction>/settlements/new/", views.edit_settlement, name="settlement-new"),
    path("settlements/<slug:key>/edit/", views.edit_settlement, name="settlement-edit"),
    path("settlements/<slug:key>/remove/", views.remove_settlement, name="settlement-remove"),
    path("penalties/<slug:key>/lift/", views.lift_penalty, name="penalty-lift"),
]
