"""What a spectator does and sees, through the pages."""

from tests import cast


def react(client, fight, choice="on fire", number=1, **form):
    return client.post(f"{fight.watch_path}posts/{number}/react/", {"choice": choice, **form})


def say(client, fight, text, **form):
    return client.post(f"{fight.watch_path}chat/", {"text": text, "key": next(cast.keys), **form})


def follow(client, fight, **form):
    return client.post(f"{fight.watch_path}follow/", {"csrfmiddlewaretoken": next(cast.keys), **form})


def label(client, fight, number=1):
    return cast.soup(client.get(fight.watch_path)).select_one(f"#reactions-{number}").text


def lines(client, fight):
    return [each.text for each in cast.soup(client.get(fight.watch_path)).select(".chat-line .prose")]
