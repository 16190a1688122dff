import re

SECRET = re.compile(r"(?<=/)[0-9a-f]{32}\b|(?<=riposte_)[0-9a-f]{48}|(?<=/webhooks/)\d+/[\w-]+", re.IGNORECASE)


def masked(text: str) -> str:
    """People paste links into posts and reports, and a link's secret is its key."""
    return SECRET.sub("…", text)
