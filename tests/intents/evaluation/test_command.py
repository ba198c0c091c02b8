import json
from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from intents.evaluation.cases import read_cases
from intents.evaluation.trials import run_cases
from intents.metadata import manifest
from intents.metadata.specs import Manifest
from intents.resolution import resolved

pytestmark = pytest.mark.usefixtures("indexed_school")

COURSES = "school.course.list"


def run(*arguments):
    out = StringIO()
    call_command("evaluate_intents", *arguments, stdout=out)
    return out.getvalue()


@pytest.fixture
def write(tmp_path):
    def write(*cases):
        path = tmp_path / "cases.jsonl"
        path.write_text("\n".join(map(json.dumps, cases)))
        return path

    return write


def case(text, resolver, parameters=None, **more):
    return {"text": text, "resolver": resolver, "parameters": parameters, **more}


def test_each_outcome(write):
    expected = [
        ("right", case("courses", COURSES, {})),
        ("right", case("advanced courses", ["school.teacher.list", COURSES])),
        ("right", case("advanced courses", COURSES, {"level": ["beginner", "ADVANCED"]})),
        ("right", case("courses by Joaquín Ibáñez", COURSES, {"teacher": "joaquin ibanez"})),
        ("right", case("courses with a fee over 100", COURSES, {"fee": {"greater": 100.0}})),
        ("right", case("courses with a fee over 100", COURSES, {"fee": {"greater": "100"}})),
        ("right", case("arts or science courses", COURSES, {"department": {"equals": ["science", "arts"]}})),
        ("right", case("students with no advisor", "school.student.list", {"advisor": {"empty": True}})),
        ("right", case("edit this", "school.project.update", {"_record": 2}, url="/admin/school/project/2/change/")),
        ("right", case("cursos en línea", COURSES, {"is_online": True}, language="es")),
        (
            "right",
            case(
                "enrollments today",
                "school.enrollment.list",
                {"enrolled_at": "2024-03-02"},
                now="2024-03-01T23:00:00Z",
                time_zone="Asia/Tokyo",
            ),
        ),
        ("right", case("edit student Emma", "school.student.update", asks=True)),
        ("right", case("projects", None, user="richard")),
        ("declined", case("edit student Emma", "school.student.update")),
        ("declined", case("projects", "school.project.list", user="richard")),
        ("wrong", case("courses", None)),
        ("wrong", case("courses", "school.teacher.list")),
        ("wrong", case("courses", COURSES, asks=True)),
        ("wrong", case("courses", COURSES, {"level": "advanced"})),
        ("wrong", case("advanced courses", COURSES, {})),
        ("wrong", case("advanced courses", COURSES, {"level": "beginner"})),
        ("wrong", case("courses with a fee over 100", COURSES, {"fee": 100})),
        ("wrong", case("arts or science courses", COURSES, {"department": ["science", "arts"]})),
    ]
    cases = read_cases(write(*(each for _outcome, each in expected)))
    trials = run_cases(cases, user=User.objects.get(username="admin"))
    assert [(t.case.text, t.outcome) for t in trials] == [(each["text"], outcome) for outcome, each in expected]


def test_the_report_scores_lists_misses_and_logs_nothing(write):
    path = write(
        case("advanced courses", COURSES, {"level": "advanced"}),
        case("advanced courses", COURSES, {"level": "beginner"}),
        case("projects", "school.project.list", user="richard"),
        case("courses", COURSES),
    )
    heard = []

    def listen(**kwargs):
        heard.append(kwargs)

    resolved.connect(listen)
    text = run(path, "--user", "admin", "--fail-under", "50")
    resolved.disconnect(listen)
    assert not heard
    assert 'line 2, wrong: advanced courses\n  expected school.course.list; level equals "beginner"\n' in text
    assert "this user may not open the expected resolver" in text
    assert "4 cases: 2 right (50.0%), 1 declined (25.0%), 1 wrong (25.0%)" in text
    assert "Resolver ranked first: 75.0%\nParameter F1: 50.0\nThresholds are suggested once 30" in text
    with pytest.raises(CommandError, match="Under 51%"):
        run(path, "--user", "admin", "--fail-under", "51")


def test_enough_cases_bring_thresholds(write):
    path = write(*[case("courses", COURSES)] * 30)
    assert "No thresholds do better on these cases" in (text := run(path, "--user", "richard"))
    assert "(30 sure and right, 0 sure and wrong, 0 asked, 0 no match)" in text


def test_cases_that_do_not_fit_the_project_are_all_named(write):
    User.objects.create_user("gone", is_active=False)
    expected = {
        "user: name one here, or pass --user": case("a", None),
        "user: there is no user named 'nobody'": case("a", None, user="nobody"),
        "user: 'gone' cannot sign in": case("a", None, user="gone"),
        f"resolver: there is no 'school.cours.list'; did you mean '{COURSES}'?": case(
            "a", "school.cours.list", user="admin"
        ),
        "parameters: there is no 'levl'; did you mean 'level'?": case("a", COURSES, {"levl": 1}, user="admin"),
        "parameters.starts_on: cannot read '1/2/2026'": case("a", COURSES, {"starts_on": "1/2/2026"}, user="admin"),
        "parameters.fee: cannot read '1,5'": case("a", COURSES, {"fee": {"less": "1,5"}}, user="admin"),
        "language: 'spanish' is unknown": case("a", None, user="admin", language="spanish"),
        "context.timeZone must be": case("a", None, user="admin", time_zone="Mars"),
        "A sentence may have up to": case("a" * 100_000, None, user="admin"),
        "a case with no resolver can expect no": case("a", None, user="admin", asks=True),
    }
    with pytest.raises(CommandError) as raised:
        run(write(*expected.values()))
    for line, message in enumerate(expected, 1):
        assert f"line {line}: {message}" in str(raised.value)


def test_with_no_file_it_finds_twins_and_resolvers_out_of_reach():
    def load(**titles):
        page = {"program": "url", "object_name": "/page/", "security": {"access": "authenticated"}}
        manifest.load(Manifest(version=1, resolvers=[{"name": n, "title": t, **page} for n, t in titles.items()]))

    load(parking="Parking permits", twin="Parking permits", canteen="Canteen menu")
    call_command("reindex_resolvers", verbosity=0)
    load(unindexed="Volcano drills")
    found = json.loads(run("--json", "--user", "registrar", "--language", "en"))
    reasons = {item["resolver"]: item["reason"] for item in found["unreachable"]}
    assert "run reindex_resolvers" in reasons["unindexed"]
    assert "registrar may not open it" in reasons["school.project.list"]
    assert not reasons.keys() & {"canteen", COURSES}
    pairs = [{pair["resolver"], pair["rival"]} for pair in found["confusions"]]
    assert {"parking", "twin"} in pairs
    assert not any("canteen" in pair for pair in pairs)


def test_with_no_file_a_superuser_reaches_the_whole_school():
    assert ": 0 cannot be reached" in run("--language", "en")
    User.objects.filter(is_superuser=True).update(is_active=False)
    with pytest.raises(CommandError, match="Pass --user"):
        run()
