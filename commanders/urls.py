from django.urls import path

from commanders import views

# The roster and the sheet, which players can open too, are in theater/urls.py.
urlpatterns = [
    path("commanders/new/", views.edit_commander, name="commander-new"),
    path("commanders/<slug:key>/edit/", views.edit_commander, name="commander-edit"),
    path("commanders/<slug:key>/learn/", views.learn, name="commander-learn"),
    path("commanders/<slug:key>/remove/", views.remove_commander, name="commander-remove"),
    path("commanders/<slug:key>/do/<slug:name>/", views.act, name="commander-act"),
]
