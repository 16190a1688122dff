from django.urls import include, path, re_path

from accounts import entrances, social, views

# These come before allauth's own, at the same addresses.
allauth_overrides = [
    path("login/", entrances.LogIn.as_view(), name="account_login"),
    path("signup/", entrances.SignUp.as_view(), name="account_signup"),
    path("password/reset/", entrances.AskForReset.as_view(), name="account_reset_password"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        entrances.ResetPassword.as_view(),
        name="account_reset_password_from_key",
    ),
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", entrances.ConfirmEmail.as_view(), name="account_confirm_email"),
]

urlpatterns = [
    path("start/", views.start, name="start"),
    path("join/<slug:secret>/", entrances.Join.as_view(), name="join"),
    path("resume/<slug:secret>/", views.resume, name="resume"),
    path("account/", views.profile, name="profile"),
    path("account/resume-link/", views.replace_resume_link, name="replace_resume_link"),
    path("account/discord/", social.leave_for_discord, name="discord_login"),
    path("account/discord/callback/", social.return_from_discord, name="discord_callback"),
    path("account/discord/disconnect/", social.disconnect, name="discord_disconnect"),
    path("account/", include(allauth_overrides)),
    path("account/", include("allauth.account.urls")),
]
