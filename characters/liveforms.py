"""Pages whose fields follow from the answers so far: the builder, the challenge and the composer."""

from django.http import HttpRequest

from rulesets.forms.posted import PostedAnswers

UPDATE_BUTTONS = ("update", "add", "remove", "fill")


def is_submitted(request: HttpRequest) -> bool:
    """Whether the form is sent to be acted on, and not only to be drawn again."""
    return request.method == "POST" and not any(button in request.POST for button in UPDATE_BUTTONS)


def posted_answers(request: HttpRequest, prefix: str) -> PostedAnswers:
    return PostedAnswers(dict(request.POST.lists()), prefix, drafting=not is_submitted(request))
