"""Times questions about the school's enrollments: `python -m benchmarks.probes.totals ROWS`."""

import json
import sys
from collections.abc import Callable, Iterable
from statistics import median
from time import perf_counter
from typing import Any

import django
from django.db import connection
from django.db.models import Avg, Count, DateField, Sum
from django.db.models.functions import TruncMonth

ROUNDS = 7
_ENROLL = """
    INSERT INTO school_enrollment (student_id, course_id, enrolled_at, status, grade, is_paid)
    SELECT student.id, course.id, now() - random() * interval '3 years',
        (ARRAY['active', 'waitlisted', 'completed', 'withdrawn'])[1 + floor(random() * 4)],
        random() * 100, random() < 0.8
    FROM school_student AS student, school_course AS course LIMIT %s
"""


def questions() -> dict[str, Callable[[], Iterable[Any]]]:
    """Each with the query that gives its numbers."""
    from demo.models import Enrollment

    rows = Enrollment.objects.order_by()

    def breakdown(measure: Any, *groups: str, **named: Any) -> Callable[[], Iterable[Any]]:
        return lambda: [row["number"] for row in rows.values(*groups, **named).annotate(number=measure)]

    return {
        "how many enrollments are unpaid": lambda: [rows.filter(is_paid=False).count()],
        "total grade of all enrollments": lambda: rows.aggregate(Sum("grade")).values(),
        "average grade of paid enrollments": lambda: rows.filter(is_paid=True).aggregate(Avg("grade")).values(),
        "how many enrollments per status": breakdown(Count("*"), "status"),
        "how many enrollments per month": breakdown(Count("*"), month=TruncMonth("enrolled_at", DateField())),
        "average grade of enrollments by course": breakdown(Avg("grade"), "course", "course__name"),
    }


def compare(text: str, by_hand: Callable[[], Iterable[Any]]) -> dict[str, float]:
    """The two take turns, so that the machine's load falls on both alike."""
    from django.contrib.auth.models import User

    from intents.resolution import resolve
    from security.caller import Caller

    times = []
    for _round in range(ROUNDS):
        request = Caller.for_user(User.objects.get(username="admin")).request
        start = perf_counter()
        resolution = resolve(request, text)
        resolved = perf_counter()
        if not ((result := resolution.result) and result.summary):
            sys.exit(f"{text!r} has no result.")
        result.rows(100)
        computed = perf_counter()
        wanted = by_hand()
        times.append((perf_counter() - computed, computed - resolved, computed - start))
    if _rounded(row[-1].value for row in result.rows(result.row_count)) != _rounded(wanted):
        sys.exit(f"{text!r} gave other numbers than the query by hand: {result.summary}")
    return dict(
        zip(("hand", "result", "whole"), (1000 * median(some) for some in zip(*times, strict=True)), strict=True)
    )


def _rounded(numbers: Iterable[Any]) -> list[Any]:
    return sorted(round(number, 2) for number in numbers)


def main(rows: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute("TRUNCATE school_enrollment")
        cursor.execute(_ENROLL, [rows])
        if cursor.rowcount < rows:
            sys.exit(f"The school has students for only {cursor.rowcount} enrollments.")
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("SET jit = off")  # As it is for a result.
    print(json.dumps({text: compare(text, by_hand) for text, by_hand in questions().items()}))


if __name__ == "__main__":
    django.setup()
    main(int(sys.argv[1]))
