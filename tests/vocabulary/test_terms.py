"""Taught terms, in sentences. Each link is opened, and each total is compared with the database."""

import json
from datetime import UTC, date, datetime, timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db.models import Avg, Sum

from demo.models import Course, Enrollment, Project, Student
from intents.index.status import stale_resolvers
from intents.metadata.manifest import ManifestError
from intents.models import Term
from intents.vocabulary.relative import day_on, relative_day
from tests.shop.asking import everything_in, listed, visit
from tests.shop.seed import user_with
from tests.vocabulary.conftest import NOW, ask, cells, condition, is_whole, teach

NAMES = [
    {"words": "nipper", "kind": "model", "target": "school.student"},
    {"words": "bursary", "kind": "field", "target": "school.student", "field": "has_scholarship"},
    {"words": "iced", "kind": "value", "target": "school.project", "field": "status", "value": "on_hold"},
]
TAKINGS = {"words": "takings", "kind": "measure", "definition": "the total fee of online courses"}


def shows(text, rows, **options):
    answer = ask(text, **options)
    assert is_whole(answer), text
    assert rows, f"{text!r} would pass with any filter that finds nothing"
    page = visit(answer.inquiry.caller.user, answer.url)
    assert set(page.context["cl"].queryset) == set(rows), text


def test_other_names_apply_at_once_and_end_when_switched_off(indexed_school):
    assert not is_whole(ask("iced projects"))
    teach(*NAMES)
    assert stale_resolvers() == set()
    shows("senior nippers with a bursary", Student.objects.filter(year=4, has_scholarship=True))
    shows("iced projects", Project.objects.filter(status="on_hold"))
    assert ask("add a nipper").intent.name == "school.student.insert"
    Term.objects.update(is_active=False)
    assert not is_whole(ask("iced projects"))


def test_a_condition_can_be_denied_counted_and_reached_through_a_relation(indexed_school):
    teach(condition("premium", "advanced courses with a fee over 300"))
    premium = Course.objects.filter(level="advanced", fee__gt=300)
    shows("premium courses", premium)
    shows("courses that are not premium", Course.objects.exclude(pk__in=premium))
    teach(condition("at risk", "enrollments with a grade below 50"))
    shows("at-risk enrollments", Enrollment.objects.filter(grade__lt=50))
    assert cells(ask("how many enrollments in premium courses")) == [
        [Enrollment.objects.filter(course__in=premium).count()]
    ]


def test_a_measure_keeps_its_own_condition(indexed_school):
    teach(TAKINGS, {"words": "attainment", "kind": "measure", "definition": "the average grade of enrollments"})
    online = Course.objects.filter(is_online=True)
    assert cells(ask("what are our takings")) == [[online.aggregate(sum=Sum("fee"))["sum"]]]
    assert not is_whole(ask("takings on mars"))
    by_level = online.values("level").annotate(sum=Sum("fee")).values_list("level", "sum")
    assert dict(cells(ask("takings by level"))) == dict(by_level)
    best = Enrollment.objects.exclude(grade=None).values("course").annotate(mean=Avg("grade")).latest("mean")
    named = ask("which course has the best attainment").result.rows(1)[0][0]
    assert named.text == Course.objects.get(pk=best["course"]).name
    mean = Enrollment.objects.filter(is_paid=True).aggregate(mean=Avg("grade"))["mean"]
    assert float(cells(ask("attainment of paid enrollments"))[0][0]) == pytest.approx(float(mean))


def test_today_stays_relative(indexed_school):
    teach(condition("slipping", "projects due before today"))
    days = sorted(Project.objects.exclude(due_on=None).values_list("due_on", flat=True))
    for day in (days[2], days[-1]):
        now = datetime(day.year, day.month, day.day, 12, tzinfo=UTC)
        shows("slipping projects", Project.objects.filter(due_on__lt=day), now=now)


@pytest.mark.parametrize("value", ["$day", "$day-30d", "$week+7d", "$month-1m", "$quarter+3m-1d", "$year", "$day-6m"])
def test_a_relative_day_is_found_from_what_it_gives(value):
    days = [NOW.date() + timedelta(days=later) for later in (0, 46, 236, 501)]
    found = relative_day({today: day_on(value, today) for today in days})
    assert all(day_on(found, day) == day_on(value, day) for day in (date(2028, 2, 29), date(2031, 12, 31)))


def test_me_stays_relative(indexed_school):
    teach(condition("acting", "my user"))
    auditor = user_with("auditor", "view_user")
    assert [value.value for value in ask("acting users", user=auditor).query.where.values] == [auditor.pk]


def test_a_term_that_names_a_hidden_record_is_an_unknown_word(shop):
    before = everything_in(ask("cursed orders", "clerk"))
    teach(condition("cursed", "orders of Oswald Veil"), user="boss")
    assert [row.number for row in listed(ask("cursed orders", "boss"))] == ["N104"]
    assert everything_in(ask("cursed orders", "clerk")) == before


def test_a_condition_on_records_closed_to_her_is_an_unknown_word(indexed_school):
    before = everything_in(ask("flagship courses", "richard"))
    teach(condition("flagship", "courses with more than 20 enrollments"))
    assert is_whole(ask("flagship courses"))
    assert everything_in(ask("flagship courses", "richard")) == before


def test_a_tenants_term_is_its_own_and_replaces_a_shared_one(indexed_school, tenants):
    teach(condition("premium", "advanced courses"), condition("premium", "online courses", tenant="north"))
    teach({**NAMES[2], "tenant": "north"})
    shows("premium courses", Course.objects.filter(is_online=True), tenant="north")
    shows("premium courses", Course.objects.filter(level="advanced"), tenant="south")
    assert [is_whole(ask("iced projects", tenant=name)) for name in ("north", "south", None)] == [True, False, False]


def test_terms_go_through_the_manifest(indexed_school, tmp_path):
    file = tmp_path / "terms.json"
    file.write_text(json.dumps({"version": 1, "terms": [*NAMES, TAKINGS, condition("late", "projects due today")]}))
    call_command("load_intent_metadata", file, verbosity=0)
    before = list(Term.objects.values_list("words", "kind", "target", "field", "value", "definition", "query"))
    call_command("dump_intent_metadata", "--format", "json", stdout=(dumped := StringIO()))
    file.write_text(json.dumps({"version": 1, "terms": json.loads(dumped.getvalue())["terms"]}))
    Term.objects.all().delete()
    for _twice in range(2):
        call_command("load_intent_metadata", file, verbosity=0)
    assert list(Term.objects.values_list("words", "kind", "target", "field", "value", "definition", "query")) == before
    assert len(before) == 5
    file.write_text(json.dumps({"version": 1, "terms": [{"words": "odd", "kind": "field", "target": "auth.user"}]}))
    with pytest.raises(CommandError, match="needs `field`"):
        call_command("load_intent_metadata", file)


def test_a_manifest_names_each_bad_term_and_stores_none(indexed_school):
    with pytest.raises(ManifestError) as raised:
        teach(
            NAMES[0],
            {**NAMES[2], "value": "frozen"},
            {"words": "dossier", "kind": "page", "target": "nowhere"},
            condition("gone", "retired teachers"),
            condition("all", "teachers"),
        )
    for problem in ("[1].value: status has no choice", "[2].target", "[3].definition", "[4].definition"):
        assert problem in str(raised.value)
    assert not Term.objects.exists()
