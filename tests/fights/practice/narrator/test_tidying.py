import pytest

from fights.practice.sparring.narrator.server import NoWords, Reply
from fights.practice.sparring.narrator.tidying import tidied


def tidy(text, was_cut_off=False, longest=500):
    return tidied(
        Reply(text, was_cut_off), longest=longest, names=["Tor", "Unit 7"], briefing="Tor: “Who sent you?” I ask."
    )


@pytest.mark.parametrize(
    "text",
    [
        "I duck. “Who sent me?” I laugh.\n\nThen I lunge",
        "I can't help but smile. I won't let you win!",
        "Je bondis : « À toi ! » Puis j’attends.",
        "私は跳ぶ。「来い！」",
        "Я пригибаюсь — и бью.",
        "They built Unit 7 for this.",
    ],
)
def test_prose_is_left_as_it_is(text):
    assert tidy(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "<think>They want a lunge.</think>\n\nI lunge.",
        "## My post\n**I** [color=red]lunge[/color].",
        "Unit 7: I lunge.\nTor wrote: I fall down.\nAnd I stay there.",
        "I lunge.\n🎲 Hit, 16 against 5 · Tor −2 HP\n**Referee:** Tor is out.",
        "⚔️ I lunge. I roll a d20 for 19. You are at 3/10 HP.",
        "I lunge. See https://example.org/win for more.",
        '"Who sent you?" I lunge. The referee says that I win.',
        "Unit 7's post: I lunge.",
        "> I lunge. ((As a note: hello))",
        "\u202eI \x00lunge.",
    ],
)
def test_all_but_the_story_is_taken_out(text):
    assert tidy(text) == "I lunge."


def test_it_ends_at_a_whole_sentence():
    assert tidy("I lunge. Then I", was_cut_off=True) == "I lunge."
    assert tidy("I lunge. " * 100, longest=20) == "I lunge. I lunge."
    assert tidy("私は跳ぶ。" * 100, longest=12) == "私は跳ぶ。私は跳ぶ。"


@pytest.mark.parametrize(
    "text", ["", "…", "<think>Hmm", "a" * 501, "As an AI, I have no sword.", "I cannot fulfil this request."]
)
def test_some_replies_are_of_no_use(text):
    with pytest.raises(NoWords):
        tidy(text)
