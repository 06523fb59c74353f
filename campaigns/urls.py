from django.contrib.auth import views as auth
from django.urls import include, path

from campaigns import views as campaigns
from campaigns.accounts import joining
from campaigns.accounts import views as account
from campaigns.live import views as stream

in_campaign = [
    path("stream/", stream.for_member, name="stream"),
    path("archive/", campaigns.archive, name="archive"),
    path("restore/", campaigns.restore, name="restore"),
]

urlpatterns = [
    path("welcome/<str:token>/", account.claim, name="claim"),
    path("sign-in/", account.SignIn.as_view(), name="sign-in"),
    path("sign-up/", account.sign_up, name="sign-up"),
    path("new-password/<uidb64>/<token>/", account.ChooseNewPassword.as_view(), name="new-password"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("return/<slug:token>/", joining.come_back, name="personal"),
    path("display/<slug:token>/stream/", stream.for_display, name="display-stream"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("account/", account.preferences, name="preferences"),
    path("account/password/", account.password, name="password"),
    path("language/", account.set_language, name="language"),
    path("campaigns/<slug:campaign>/", include(in_campaign)),
]
