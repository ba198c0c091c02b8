from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
from babel.dates import format_date
from hypothesis import given, settings
from hypothesis import strategies as st

from intents.language.languages import get_language
from intents.language.periods import find_periods, find_times
from realms.text.tokens import Sentence

NOW = datetime(2025, 6, 11, 10, tzinfo=ZoneInfo("America/New_York"))  # a Wednesday

# The sentence with its period in brackets, then the operator and the values. A question mark means weak.
CASES = {
    "en": """
        [today]'s rows: equals 2025-06-11
        [the day before yesterday]: equals 2025-06-09
        [yesteday]: equals 2025-06-10
        on [Friday]: equals 2025-06-06
        [last Wednesday]: equals 2025-06-04
        [this Friday]: equals 2025-06-13
        [Friday next week]: equals 2025-06-20
        [last weekend]: between 2025-06-07 2025-06-08
        [last week]: between 2025-06-02 2025-06-08
        [next quarter]: between 2025-07-01 2025-09-30
        in [the last 30 days]: between 2025-05-12 2025-06-11
        [past week]: between 2025-06-04 2025-06-11
        [next two months]: between 2025-06-11 2025-08-11
        [last 24 hours]: between 2025-06-10T10:00-04:00 2025-06-11T10:00-04:00
        [3 days ago]: equals 2025-06-08
        [two months ago]: between 2025-04-01 2025-04-30
        [since two months ago]: greater_or_equal 2025-04-11
        [in 10 days]: equals 2025-06-21
        [year to date]: between 2025-01-01 2025-06-11
        [Q2 2023]: between 2023-04-01 2023-06-30
        [second quarter of last year]: between 2024-04-01 2024-06-30
        [the last quarter of 2023]: between 2023-10-01 2023-12-31
        [first half of 2024]: between 2024-01-01 2024-06-30
        [the last week of March]: between 2025-03-25 2025-03-31
        [March last year]: between 2024-03-01 2024-03-31
        [last June]: between 2024-06-01 2024-06-30
        [Febuary 2024]: between 2024-02-01 2024-02-29
        from [October]: between 2024-10-01 2024-10-31
        by [May] Smith: between? 2025-05-01 2025-05-31
        [after May] Smith: greater? 2025-05-31
        in [2023]: between? 2023-01-01 2023-12-31
        [the 1960s]: between 1960-01-01 1969-12-31
        on [the 14th]: equals? 2025-05-14
        [7th of next month]: equals 2025-07-07
        [dec 4th]: equals 2024-12-04
        [Feb 29]: equals 2024-02-29
        [March third]: equals 2025-03-03
        [13/04/2024]: equals 2024-04-13
        [04/04/2024]: equals 2024-04-04
        [since 2020]: greater_or_equal 2020-01-01
        [from March onwards]: greater_or_equal 2025-03-01
        [from March on]: greater_or_equal 2025-03-01
        from [October] on hold: between 2024-10-01 2024-10-31
        [after 2020]: greater 2020-12-31
        [before March 2024]: less 2024-03-01
        [until the end of the month]: less_or_equal 2025-06-30
        [older than 30 days]: less 2025-05-12
        [more than 2 years ago]: less 2023-06-11
        [between March 3 and April 10 2021]: between 2021-03-03 2021-04-10
        [from march to may 2024]: between 2024-03-01 2024-05-31
        [from November to February 2024]: between 2023-11-01 2024-02-29
        [from May to August]: between 2025-05-01 2025-08-31
        [Dec 20 to Jan 5]: between 2024-12-20 2025-01-05
        [2022-2023]: between? 2022-01-01 2023-12-31
        [March 3-10]: between 2025-03-03 2025-03-10
        [March 3-10, 2021]: between 2021-03-03 2021-03-10
        [June 9-15]: between 2025-06-09 2025-06-15
        [2024-01-15 to 2024-02-15]: between 2024-01-15 2024-02-15
        [tomorrow at 3pm]: equals 2025-06-12T15:00-04:00
        [tonight at 9]: equals 2025-06-11T21:00-04:00
        [3 days before July 10]: equals 2024-07-07
        [a week from tomorrow]: equals 2025-06-19
        [the week before July 10]: between 2024-07-03 2024-07-09
        [within 3 days after July 10]: between 2024-07-11 2024-07-13
        longer than 3 days [after July 10]: greater 2024-07-10
        starting in [January]: between 2025-01-01 2025-01-31
        starting [next week]: between 2025-06-16 2025-06-22
        [starting from March]: greater_or_equal 2025-03-01
        [this afternoon]: between 2025-06-11T12:00-04:00 2025-06-11T17:59-04:00
        [last night]: between 2025-06-10T18:00-04:00 2025-06-10T23:59-04:00
        [since Friday evening]: greater_or_equal 2025-06-06T18:00-04:00
        [this morning at 6]: equals 2025-06-11T06:00-04:00
        on '[2007-11-05]': equals 2007-11-05
        [before the date "1986-11-13 07:49:23"]: less 1986-11-13T07:49:23-05:00
        [between '2007-11-05' and '2009-07-05']: between 2007-11-05 2009-07-05
        [2025-03-04 14:30]: equals 2025-03-04T14:30-05:00
        [2025-03-04T14:30:00Z]: equals 2025-03-04T14:30Z
    """,
    "es": """
        [pasado mañana]: equals 2025-06-13
        [el lunes pasado]: equals 2025-06-09
        [la semana que viene]: between 2025-06-16 2025-06-22
        del [mes pasado]: between 2025-05-01 2025-05-31
        [los últimos 7 días]: between 2025-06-04 2025-06-11
        [hace tres días]: equals 2025-06-08
        [hace más de 2 años]: less 2023-06-11
        [segundo trimestre del año pasado]: between 2024-04-01 2024-06-30
        [primer semestre de 2024]: between 2024-01-01 2024-06-30
        [4 de diciembre de 2024]: equals 2024-12-04
        [primero de mayo]: equals 2025-05-01
        [abril]: between? 2025-04-01 2025-04-30
        [desde el 13/04/2024]: greater_or_equal 2024-04-13
        [antes del 3 de marzo]: less 2025-03-03
        [del 3 al 10 de marzo]: between 2025-03-03 2025-03-10
        [entre enero y marzo de 2024]: between 2024-01-01 2024-03-31
        de [antes de ayer]: equals 2025-06-09
        [tres días antes del 10 de julio]: equals 2024-07-07
        [mañana por la mañana]: between 2025-06-12T00:00-04:00 2025-06-12T11:59-04:00
        [esta noche a las 9]: equals 2025-06-11T21:00-04:00
        [mañana a las 9]: equals 2025-06-12T09:00-04:00
        [ayer a las 4 y media de la tarde]: equals 2025-06-10T16:30-04:00
    """,
}


def find(text, code="en", **options):
    return find_periods(Sentence(text), get_language(code), NOW, **options)


@pytest.mark.parametrize(
    ("code", "case"), [(code, case.strip()) for code, cases in CASES.items() for case in cases.strip().splitlines()]
)
def test_reads_a_period(code, case):
    marked, expected = case.rsplit(": ", 1)
    text = marked.replace("[", "").replace("]", "")
    operator, *values = expected.split()
    (period,) = find(text, code)
    assert Sentence(text).quote(period.span) == marked[marked.index("[") + 1 : marked.index("]")]
    assert period.operator + "?" * period.is_weak == operator
    assert period.values == tuple((datetime if "T" in value else date).fromisoformat(value) for value in values)


@pytest.mark.parametrize(
    ("text", "day"),
    [("Wednesday", "2025-06-11"), ("Monday", "2025-06-16"), ("the 7th", "2025-07-07"), ("March 3", "2026-03-03")],
)
def test_looks_ahead_when_asked(text, day):
    assert find(text, future=True)[0].values == (date.fromisoformat(day),)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Feb 30", "no such date"),
        ("since 2023-02-29", "no such date"),
        ("2024-13-01", "no such date"),
        ("03/04/2024", "either way"),
        ("from 2024 to 2022", "ends before"),
        ("March 10-3", "ends before"),
        ("from March 10 to March 3", "ends before"),
        ("0000-01-01", "out of range"),
        ("99999999999 days ago", "out of range"),
        ("Monday March 4 2025", "another day"),
    ],
)
def test_names_the_problem(text, cause):
    (period,) = find(text)
    assert period.values == ()
    assert cause in period.problem


@pytest.mark.parametrize(
    ("code", "text"),
    [("en", text) for text in ["may I see", "AB-2024-7", "from 5 to 9", "5000", "the first", "now", "Augusta"]]
    + [("es", "por la mañana"), ("es", "de 5 a 9")],
)
def test_leaves_other_things_alone(code, text):
    assert find(text, code) == []


@pytest.mark.parametrize(
    ("code", "time"),
    [("en", time) for time in ["3pm", "14:30", "3 in the afternoon", "half past 4", "noon", "3 o'clock"]]
    + [("es", "a las 9 de la mañana")],
)
def test_finds_times(code, time):
    sentence = Sentence(f"12 x {time} x")
    assert [sentence.quote(span) for span in find_times(sentence, get_language(code))] == [time]


def test_marks_the_periods_that_may_be_ages():
    texts = ["older than 21 years", "older than 21 days", "before 21 years ago"]
    assert [find(text)[0].is_age for text in texts] == [True, False, False]


def test_a_bound_belongs_to_the_date_that_follows_it():
    assert [period.operator for period in find("in 2024 and before October 2024")] == ["between", "less"]


@settings(derandomize=True, deadline=None)
@given(
    st.dates(date(1900, 1, 1), date(2100, 12, 31)),
    st.sampled_from(["en", "es"]),
    st.sampled_from(["medium", "long", "full", "yyyy-MM-dd"]),
)
def test_reads_back_a_formatted_date(day, code, form):
    assert [period.values for period in find(format_date(day, form, code), code)] == [(day,)]
