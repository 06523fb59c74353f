from django.contrib.auth import views as auth
from django.urls import include, path, reverse_lazy

from campaigns.views import account, campaigns, factions

in_campaign = [
    path("settings/", campaigns.settings, name="settings"),
    path("archive/", campaigns.archive, name="archive"),
    path("restore/", campaigns.restore, name="restore"),
    path("factions/new/", factions.edit_faction, name="faction-new"),
    path("factions/<slug:key>/edit/", factions.edit_faction, name="faction-edit"),
    path("factions/<slug:key>/remove/", factions.remove_faction, name="faction-remove"),
    path("factions/<slug:faction>/settlements/new/", factions.edit_settlement, name="settlement-new"),
    path("settlements/<slug:key>/edit/", factions.edit_settlement, name="settlement-edit"),
    path("settlements/<slug:key>/remove/", factions.remove_settlement, name="settlement-remove"),
    path("penalties/<slug:key>/lift/", factions.lift_penalty, name="penalty-lift"),
]
change_password = auth.PasswordChangeView.as_view(
    template_name="account/password.html", success_url=reverse_lazy("preferences")
)

urlpatterns = [
    path("", campaigns.home, name="home"),
    path("welcome/<str:token>/", account.claim, name="claim"),
    path("sign-in/", auth.LoginView.as_view(template_name="account/sign_in.html"), name="sign-in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("account/", account.preferences, name="preferences"),
    path("account/password/", change_password, name="password"),
    path("language/", account.set_language, name="language"),
    path("campaigns/<slug:campaign>/", include(in_campaign)),
]
