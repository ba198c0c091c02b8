"""Questions about the school with their queries, so that tests of answers do not depend on an interpreter."""

from dataclasses import replace
from unittest import mock

from intents import resolution
from intents.pipeline.readings import Interpretation, Verdict
from intents.query.tree import Answer, Column, DateUnit, Function, Measure, Query, Sort
from tests.shop.asking import reading, where

COURSES, ENROLLMENTS, STUDENTS = (f"school.{model}.list" for model in ("course", "enrollment", "student"))
FEES = Measure(Function.SUM, "fee")

_ANSWERS = {
    "total fees": Query(COURSES, columns=(FEES,)),
    "fees by department": Query(COURSES, columns=(FEES,), groups=(Column("department"),)),
    "enrollments per month": Query(ENROLLMENTS, groups=(Column("enrolled_at", DateUnit.MONTH),)),
    "top 3 courses by fee": Query(COURSES, order=(Sort(Column("fee"), True),), limit=3),
    "cities of the students": Query(STUDENTS, columns=(Column(), Column("city"), Column("born_on"))),
}
QUERIES = {text: replace(query, purpose=Answer()) for text, query in _ANSWERS.items()}
QUERIES["online courses"] = Query(COURSES, where("is_online", True), limit=2)


def scripted():
    def interpret(inquiry):
        query = QUERIES.get(inquiry.sentence.text)
        return (
            Interpretation(Verdict.SURE, (reading(inquiry, query),)) if query else Interpretation(Verdict.NOTHING, ())
        )

    return mock.patch.object(resolution, "interpret", interpret)
