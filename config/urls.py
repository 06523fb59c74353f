from django.contrib import admin
from django.urls import include, path

from config.health import healthz

urlpatterns = [
    path("healthz", healthz),
    path("admin/", admin.site.urls),
    path("", include("campaigns.urls")),
    path("", include("theater.urls")),
    path("campaigns/<slug:campaign>/", include("commanders.urls")),
    path("campaigns/<slug:campaign>/", include("armies.urls")),
    path("campaigns/<slug:campaign>/battles/", include("battles.urls")),
]
