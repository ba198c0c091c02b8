from datetime import date
from decimal import Decimal

import pytest
from babel.numbers import format_decimal
from hypothesis import given, settings
from hypothesis import strategies as st

from intents.language.ages import births
from intents.language.amounts import find_amounts
from intents.language.languages import get_language
from realms.text.tokens import Sentence

# The sentence with its amount in brackets, then the operator, the values and the unit.
CASES = {
    "en": """
        [twenty five] rows: equals 25
        [two hundred and six]: equals 206
        [one million two hundred thousand]: equals 1200000
        [a dozen] things: equals 12
        with [zero] left: equals 0
        [1.5k]: equals 1500
        [2 million]: equals 2000000
        [half a million]: equals 500000
        [over half an hour]: greater 0.5 hour
        [an hour and a half]: equals 1.5 hour
        [under 1 hour 30 minutes]: less 90 minute
        [below -5]: less -5
        at [-$5.50]: equals -5.50 money
        [over $1,200.50].: greater 1200.50 money
        [1.200,50 €]: equals 1200.50 money
        [1,200]: equals 1200
        [1.200]: equals 1.2
        [$.99]: equals 0.99 money
        [99 cents]: equals 0.99 money
        [USD 5m]: equals 5000000 money
        [20 Canadian dollars]: equals 20 money
        [bigger than 10mb]: greater 10 megabyte
        [at least 15%]: greater_or_equal 15 percent
        [longer than 3:30]: greater 210 second
        [no more than 5]: less_or_equal 5
        [not over 5]: less_or_equal 5
        [greater than or equal to 5]: greater_or_equal 5
        total[>=5]: greater_or_equal 5
        [10 or more] things: greater_or_equal 10
        [10+ minutes]: greater_or_equal 10 minute
        [2+] rows: greater_or_equal 2
        [21 years old or older]: greater_or_equal 21 year
        [$10 and up]: greater_or_equal 10 money
        [5 minutes or shorter]: less_or_equal 5 minute
        [heavier than 5 pounds]: greater 5 pound
        [cheaper than 5 pounds]: less 5 money
        [between 9 and 5]: between 5 9
        [between one hundred and two hundred]: between 100 200
        [between 30 seconds and 2 minutes]: between 30 120 second
        [from 5 to 9 thousand]: between 5000 9000
        [5-9 dollars]: between 5 9 money
        [$5 to $9]: between 5 9 money
    """,
    "es": """
        [mil doscientos]: equals 1200
        [treinta y un] casos: equals 31
        [dos mil millones]: equals 2000000000
        [un millón de euros]: equals 1000000 money
        [más de 1.200,50 €]: greater 1200.50 money
        [1.200]: equals 1200
        [12 500]: equals 12500
        [9.99]: equals 9.99
        [como mínimo una hora]: greater_or_equal 1 hour
        [menos de media hora]: less 0.5 hour
        [no más de 5]: less_or_equal 5
        [mayor o igual que 5]: greater_or_equal 5
        [mayor que ochenta con cinco]: greater 80.5
        [10 o más]: greater_or_equal 10
        [entre treinta y cuarenta dólares]: between 30 40 money
        [de 5 a 9]: between 5 9
        [diez por ciento]: equals 10 percent
    """,
}


def find(text, code="en"):
    return find_amounts(Sentence(text), get_language(code))


@pytest.mark.parametrize(
    ("code", "case"), [(code, case.strip()) for code, cases in CASES.items() for case in cases.strip().splitlines()]
)
def test_reads_an_amount(code, case):
    marked, expected = case.rsplit(": ", 1)
    text = marked.replace("[", "").replace("]", "")
    operator, *values = expected.split()
    unit = values.pop() if values[-1].isalpha() else None
    (amount,) = find(text, code)
    assert Sentence(text).quote(amount.span) == marked[marked.index("[") + 1 : marked.index("]")]
    assert (amount.operator, amount.values, amount.unit) == (operator, tuple(map(Decimal, values)), unit)


@pytest.mark.parametrize(
    ("code", "text"),
    [("en", text) for text in ["add a row", "a second row", "this one", "at 3:30", "AB-2024-7", "U2", "2024-01-15"]]
    + [("en", "7@example.com"), ("en", "all at once"), ("es", "crear una fila")],
)
def test_leaves_other_things_alone(code, text):
    assert find(text, code) == []


@pytest.mark.parametrize(("code", "text"), [("en", "#411"), ("en", "no. 411"), ("en", "number 411"), ("es", "nº 411")])
def test_marks_keys(code, text):
    assert [(amount.is_key, amount.values) for amount in find(text, code)] == [(True, (411,))]


@pytest.mark.parametrize(
    ("text", "dimension"), [("longer than 5", "time"), ("longer than 5 km", "distance"), ("more than 5", None)]
)
def test_dimension_comes_from_the_unit_or_else_the_comparative(text, dimension):
    assert find(text)[0].dimension == dimension


@pytest.mark.parametrize(
    ("code", "text"), [("en", "2 and over $10"), ("en", "2 or more than 10"), ("es", "2 o más de 10")]
)
def test_a_comparison_belongs_to_the_number_that_follows_it(code, text):
    assert [(one.operator, one.values) for one in find(text, code)] == [("equals", (2,)), ("greater", (10,))]


def test_counts_times():
    found = [*find("more than once, twice, at least 3 times, 4"), *find("más de una vez", "es")]
    assert [(one.operator, *one.values, one.is_count) for one in found] == [
        ("greater", 1, True),
        ("equals", 2, True),
        ("greater_or_equal", 3, True),
        ("equals", 4, False),
        ("greater", 1, True),
    ]


@pytest.mark.parametrize(("code", "text"), [("en", "around 100"), ("en", "about 5 minutes"), ("es", "unos 100 euros")])
def test_a_vague_number_is_a_problem(code, text):
    (amount,) = find(text, code)
    assert (Sentence(text).quote(amount.span), amount.values) == (text, ())
    assert "Give a range" in amount.problem


def test_digits_around_con_are_two_numbers():
    assert [amount.values for amount in find("aula 2 con 5 sillas", "es")] == [(2,), (5,)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("older than 21", ("less_or_equal", (date(2002, 2, 28),))),
        ("21 or older", ("less_or_equal", (date(2003, 2, 28),))),
        ("younger than 20", ("greater", (date(2004, 2, 29),))),
        ("20 or younger", ("greater", (date(2003, 2, 28),))),
        ("20 years old", ("between", (date(2003, 3, 1), date(2004, 2, 29)))),
        ("over $21", None),
        ("over 500", None),
    ],
)
def test_an_age_is_a_bound_on_the_birth(text, expected):
    assert births(find(text)[0], date(2024, 2, 29)) == expected


def test_marks_spelled_numbers():
    assert [amount.is_spelled for amount in find("five or 6")] == [True, False]


def test_refuses_too_many_digits():
    (fits,), (too_long,) = find("9" * 18), find("9" * 19)
    assert fits.problem is None
    assert too_long.values == ()
    assert "18 digits" in too_long.problem


@settings(derandomize=True, deadline=None)
@given(st.decimals(-(10**12), 10**12, places=2), st.sampled_from(["en", "es"]))
def test_reads_back_a_formatted_number(value, code):
    assert [amount.values for amount in find(format_decimal(value, locale=code), code)] == [(value,)]
