from datetime import UTC, datetime
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from intents.language.amounts import find_amounts
from intents.language.grammar import expand
from intents.language.languages import available_languages, get_language
from intents.language.periods import find_periods, find_times
from intents.language.places import find_places
from realms.text.tokens import Sentence

FRAGMENTS = """
    0 1 3 12 29 31 99 1000 2024 2999 9999 0000 1,200 1.5 14:30 99999999999999999999999999999999 ٣ ² - - / . , $ % # + 's
    a the of to and from between since before last next this ago in at end first half quarter q th pm t z k hundred
    million two point days hours week year decade march feb friday weekend today over than more us de del al el y entre
    hace mil media las mañana pasado últimos años mes marzo 2024-02-29 2999-12-31 1000-01-01 03/04/2024 İ ß
"""
TEXTS = st.text(max_size=40) | st.lists(
    st.tuples(st.sampled_from(FRAGMENTS.split()), st.sampled_from([" ", " ", " ", ""])).map("".join), max_size=12
).map("".join)


@pytest.mark.parametrize(("asked", "given"), [("es-AR", "es"), ("ES_mx", "es"), ("xx", "en"), ("../es", "en")])
def test_picks_the_nearest_language(asked, given):
    assert get_language(asked).code == given


def test_expands_patterns():
    assert set(expand("a[b|c] | (d|e[f])g")) == {"a", "ab", "ac", "dg", "eg", "efg"}


@settings(derandomize=True, deadline=None, max_examples=400)
@given(TEXTS, st.sampled_from(available_languages()), st.booleans())
def test_any_text_gives_ordered_spans_with_values_or_a_problem(text, code, future):
    sentence, language = Sentence(text), get_language(code)
    amounts = find_amounts(sentence, language)
    periods = find_periods(sentence, language, datetime(2024, 2, 29, tzinfo=UTC), future=future)
    for found in amounts + periods:
        assert bool(found.values) != bool(found.problem)
        assert list(found.values) == sorted(found.values)
    annotations = [[one.span for one in found] for found in (amounts, periods, find_places(sentence, language))]
    for spans in [*annotations, find_times(sentence, language)]:
        assert all(0 <= span.start < span.end <= len(sentence) for span in spans)
        assert all(one.end <= other.start for one, other in pairwise(spans))
