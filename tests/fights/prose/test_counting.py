import pytest

from fights.prose import count_words
from tests.fights.prose.writing import WORD_COUNTS


@pytest.mark.parametrize(("text", "count"), WORD_COUNTS.items())
def test_marks_are_no_words(text, count):
    assert count_words(text) == count


def test_a_script_with_no_spaces_is_counted_by_its_length():
    assert count_words("彼は静かに笑った。") == 4
