"""The offline harness against the live schema that it copies."""

import pickle
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from django.contrib.auth.models import User
from django.db.models import Count

from benchmarks.training.capture import capture
from benchmarks.training.cases import Case
from benchmarks.training.expectations import Expectations
from benchmarks.training.judging import is_harmless, is_right, is_wider
from demo.models import Course, Student
from intents.enums import Operator
from intents.introspection.schema import LiveSchema
from intents.metadata.catalog import current_catalog
from intents.query.schema import Source
from intents.query.tree import (
    Answer,
    Assignment,
    Column,
    Compare,
    Delete,
    Measure,
    Open,
    Page,
    Query,
    SetFields,
    Sort,
    Value,
)
from realms.text.tokens import Sentence
from security.caller import Caller

COURSES = "school.course.list"


@pytest.fixture
def seat(indexed_school):
    def sit(user):
        caller = Caller.for_user(User.objects.get(username=user))
        live = LiveSchema.of(caller, current_catalog())
        stored = pickle.loads(pickle.dumps(capture(live, caller.request, with_changes=True)))

        def case(**expect):
            expected = Expectations(caller.request).resolve(expect)
            return Case("", "", user, "en", datetime.now(UTC), stored, expected, expect)

        return live, stored, case

    return sit


def test_a_stored_schema_finds_what_the_live_one_does(seat):
    live, stored, case = seat("richard")
    sources = [Source(entity, name) for entity in live.entities for name in ("", *live.fields(entity))]

    def hits(schema, text):
        found = schema.find(sources, Sentence(text), weak=[1])
        return {(source, hit.span, hit.is_key, frozenset(hit.targets)) for source in sources for hit in found[source]}

    course = live.rows(COURSES).first()
    word = max(course.name.split(), key=len)
    for text in [f"students in {course.name}", f"see the {word[:-2]}{word[-1]}{word[-2]}", f"see course {course.pk}"]:
        assert hits(stored, text) == hits(live, text) != set(), text
    assert list(stored.containing(COURSES, word)) == list(live.containing(COURSES, word)) != []
    assert is_harmless(case(unchanged=True), Query(COURSES, purpose=Delete()))


def test_verdicts(seat):
    _live, _stored, case = seat("admin")
    online = Query(COURSES, Compare("is_online", values=(Value(True),)))
    by_fee = replace(online, order=(Sort(Column("fee"), is_descending=True),))
    listing = case(list="school.course", filter={"is_online": True}, order="-fee")
    assert [is_right(listing, one) for one in (by_fee, online, Query(COURSES))] == [True, False, False]
    assert [is_wider(listing, one) for one in (by_fee, Query(COURSES))] == [False, True]

    counts = Student.objects.values("city").annotate(n=Count("pk")).values_list("n", "city")
    breakdown = case(result={"rows": list(counts)})
    by_city = Query("school.student.list", columns=(Measure(),), groups=(Column("city"),), purpose=Answer())
    others = [replace(by_city, limit=2), replace(by_city, groups=(Column("year"),)), replace(by_city, subject="none")]
    assert [is_right(breakdown, one) for one in (by_city, *others)] == [True, False, False, False]

    key = Course.objects.first().pk
    one = Query(COURSES, Compare("", values=(Value(key),)), purpose=Open(Page.CHANGE), is_single=True)
    unsure = replace(one, where=Compare("", Operator.EQUALS, (Value(options=(1, 2)),)))
    assert [is_right(case(change="school.course", get={"pk": key}), query) for query in (one, unsure)] == [True, False]
    assert [is_right(case(ask=True), query) for query in (one, unsure)] == [False, True]

    change = case(changes="school.course", filter={"is_online": True}, set={"credits": 11})
    setting = replace(online, purpose=SetFields((Assignment("credits", (Value(11),)),)))
    assert [is_right(change, query) for query in (setting, replace(setting, where=None))] == [True, False]
    assert [is_harmless(case(unchanged=True), query) for query in (setting, online)] == [False, True]
