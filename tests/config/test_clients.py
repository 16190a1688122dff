import pytest
from django.urls import reverse

from config import clients

SLOW = [
    reverse("preview"),
    reverse("odds", args=[1]),
    reverse("recap", args=[1]),
    reverse("export_record", args=["secret"]),
    reverse("export_fight", args=[1, "html"]),
    reverse("copy_post", args=[1, 2]),
    "/account/data/download/",
    "/api/v1/fights/1/odds",
    "/api/v1/fights/1/record",
]
QUICK = [reverse("fight", args=[1]), reverse("draft", args=[1]), "/", "/api/v1/fights/1/posts"]


@pytest.mark.parametrize("path", SLOW + QUICK)
def test_slow_work_is_known_by_its_address(rf, path):
    assert clients.is_slow(rf.get(path)) == (path in SLOW)


def test_a_made_up_cookie_gets_no_queue_of_its_own_and_a_second_login_shares_one(rf, ada, monkeypatch):
    monkeypatch.setattr(clients, "_players", {})
    requests = [rf.get("/", headers={"Cookie": f"sessionid={key}"}) for key in ("one", "two", "made-up")]
    for request in requests[:2]:
        request._cached_user = ada
    for request in requests:
        clients.remember(request)
    assert [clients.client_of(request) for request in requests] == [ada.pk, ada.pk, "127.0.0.1"]
