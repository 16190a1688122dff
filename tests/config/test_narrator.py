import pytest
from django.core.exceptions import ImproperlyConfigured

from config import narrator


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/", "/v1/chat/completions"])
def test_any_form_of_the_address_leads_to_the_endpoint(path):
    assert narrator.endpoint(f"http://127.0.0.1:11434{path}", "bard") == "http://127.0.0.1:11434/v1/chat/completions"


@pytest.mark.parametrize(
    ("check", "arguments"),
    [
        (narrator.endpoint, ("http://secret", "")),
        (narrator.endpoint, ("", "bard")),
        (narrator.endpoint, ("secret:11434", "bard")),
        (narrator.endpoint, ("http://host:secret", "bard")),
        (narrator.checked_key, ("“secret”",)),
        (narrator.count, ("NARRATOR_SECONDS", "0", 600)),
    ],
)
def test_a_wrong_setting_is_named_and_no_secret_is_quoted(check, arguments):
    with pytest.raises(ImproperlyConfigured, match="NARRATOR_") as refusal:
        check(*arguments)
    assert "secret" not in str(refusal.value)
