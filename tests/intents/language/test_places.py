import pytest

from intents.language.languages import get_language
from intents.language.places import find_places
from realms.text.tokens import Sentence


def find(text, code="en"):
    return find_places(Sentence(text), get_language(code))


@pytest.mark.parametrize(
    ("code", "text", "names"),
    [
        ("en", "Canadian rows", {"Canada", "Canadá", "CA", "CAN"}),
        ("en", "Germans", {"Germany", "Alemania", "DEU"}),
        ("en", "in the us", {"USA", "United States", "United States of America"}),
        ("en", "US rows", {"USA"}),
        ("en", "the U.S.", {"USA"}),
        ("en", "uk", {"United Kingdom", "GB", "GBR"}),
        ("en", "Holland", {"Netherlands"}),
        ("en", "czech republic", {"Czechia", "Czech Republic"}),
        ("en", "Norwegian", {"NO"}),
        ("en", "Trinidad and Tobago", {"TT"}),
        ("es", "alemanas", {"Germany"}),
        ("es", "de EE. UU.", {"USA"}),
        ("es", "espana", {"Spain"}),
    ],
)
def test_finds_a_country(code, text, names):
    (place,) = find(text, code)
    assert names <= set(place.names)


@pytest.mark.parametrize(
    ("code", "text"), [("en", "show us rows"), ("en", "SHOW US ROWS"), ("en", "New Mexico"), ("es", "quién lo usa")]
)
def test_leaves_other_words_alone(code, text):
    assert find(text, code) == []
