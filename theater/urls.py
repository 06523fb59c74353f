from django.urls import path

from theater import views

urlpatterns = [
    path("demo/", views.create_demo, name="demo"),
    path("campaigns/<slug:campaign>/", views.overview, name="overview"),
    path("campaigns/<slug:campaign>/factions/<slug:key>/", views.faction_page, name="faction"),
]
