from django.contrib import admin
from django.urls import include, path

from campaigns.accounts.views import SignIn
from config.health import healthz, server_error, status

handler500 = server_error
urlpatterns = [
    path("healthz", healthz),
    path("status/", status, name="status"),
    # The admin's own page would try passwords without a limit.
    path("admin/login/", SignIn.as_view()),
    path("admin/", admin.site.urls),
    path("", include("campaigns.urls")),
    path("campaigns/<slug:campaign>/", include("kingdoms.urls")),
    path("campaigns/<slug:campaign>/", include("commanders.urls")),
    path("campaigns/<slug:campaign>/", include("armies.urls")),
    path("campaigns/<slug:campaign>/battles/", include("battles.urls")),
    path("", include("theater.urls")),
]
