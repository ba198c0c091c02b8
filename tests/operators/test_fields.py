import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from realms.admin.fields import ConstantsField, ScalarField, TextField, TextListField
from realms.text.tokens import clean

phrases = st.text(max_size=8).map(clean).map(clean).filter(bool)
texts = phrases | st.fixed_dictionaries({"es": phrases}, optional={"en": phrases, "fr": phrases})
scalars = st.one_of(
    st.booleans(),
    st.integers(),
    st.floats(allow_nan=False, allow_infinity=False),
    st.text(max_size=8),
    st.sampled_from(["10", "true", "null", "1.50", "007", '"a"', "NaN", "[1]"]),
)


@given(texts, st.lists(texts, max_size=4), scalars)
def test_what_is_shown_reads_back_as_what_was_stored(text, lines, scalar):
    cases = [(TextField, text), (TextListField, lines), (ScalarField, scalar), (ConstantsField, {"a": scalar})]
    for field, stored in cases:
        assert field(required=False).clean(field().write(stored)) == stored
    assert type(ScalarField().clean(ScalarField().write(scalar))) is type(scalar)


def test_typing_is_forgiven():
    assert TextListField().clean({"en": " a  b \r\n\r\nc\0\r\n", "es": "x"}) == [{"en": "a b", "es": "x"}, "c"]
    assert ConstantsField().clean("size=10\r\n\r\n grid = a = b ") == {"size": 10, "grid": "a = b"}


@pytest.mark.parametrize(("typed", "message"), [("mode", "as name = value"), ("a=1\na=2", "given twice")])
def test_a_bad_constant_is_named(typed, message):
    with pytest.raises(ValidationError, match=message):
        ConstantsField().clean(typed)
