from django.urls import path

from fights.community.notices.pages import choices, inbox, installing

urlpatterns = [
    path("notices/", inbox.notices, name="notices"),
    path("notices/read/", inbox.read_all, name="read_notices"),
    path("notices/count/", inbox.count, name="notice_count"),
    path("notices/settings/", choices.notice_settings, name="notice_settings"),
    path("notices/push/", choices.subscribe_to_push, name="subscribe_to_push"),
    path("notices/subscription/", choices.subscription, name="push_subscription"),
    path("notices/switch/", choices.switch, name="switch_notices"),
    path("notices/test/", choices.send_test, name="test_notice"),
    path("unsubscribe/<slug:secret>/", choices.unsubscribe, name="unsubscribe"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service_worker"),
]
