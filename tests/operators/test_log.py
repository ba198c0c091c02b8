from dataclasses import replace
from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from intents.enums import Operator
from intents.language.languages import get_language
from intents.log import recent_requests
from intents.log.entries import PRUNED_PER_ENTRY, record
from intents.log.masking import mask_names
from intents.metadata.catalog import current_catalog
from intents.models import LoggedRequest
from intents.pipeline.clarifications import Answers
from intents.pipeline.context import Context
from intents.pipeline.inquiry import Inquiry, Usage
from intents.pipeline.readings import Interpretation, Mention, Reading, Term, Unresolved, Verdict
from intents.resolution import Status, conclude, resolve
from realms.models import Realm
from security.caller import Caller

LOG = "/admin/usher_intents/loggedrequest/"
UNANSWERED = "/admin/usher_intents/unansweredrequest/"


def tenant_of(request):
    return request.META.get("HTTP_X_TENANT")


def caller(name):
    return Caller.for_user(User.objects.get(username=name))


def log(text, outcome="no_match", user="registrar", days_ago=0, resolver="school.student.list", **fields):
    return LoggedRequest.objects.create(
        text=text,
        masked_text=text,
        outcome=outcome,
        resolver=resolver,
        language="en",
        user=User.objects.get(username=user),
        created_at=timezone.now() - timedelta(days=days_ago),
        **fields,
    )


def texts(response):
    return [entry.text for entry in response.context["cl"].result_list]


def test_a_request_costs_one_statement_and_a_preview_none(indexed_school, settings):
    def statements(**options):
        with CaptureQueriesContext(connection) as queries:
            resolve(caller("registrar").request, "Enroll Emma  Smith in Literature", **options)
        return sum("SAVEPOINT" not in query["sql"] for query in queries)

    statements(preview=True)  # The first fills the caches.
    assert statements() == statements(preview=True) + 1
    settings.USHER = {"LOG_RETENTION": 0}
    statements()
    assert LoggedRequest.objects.get().masked_text == "Enroll student in course"
    assert list(LoggedRequest.objects.values_list("text", "user__username", "outcome", "resolver", "interpreter")) == [
        ("Enroll Emma Smith in Literature", "registrar", "resolved", "school.enrollment.insert", "local")
    ]


def test_a_broken_log_breaks_neither_the_request_nor_its_transaction(indexed_school):
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE usher_intents_loggedrequest ADD CHECK (false)")
    assert resolve(caller("registrar").request, "list the students").status is Status.RESOLVED
    assert not LoggedRequest.objects.exists()


def test_an_entry_holds_her_words_and_the_models_usage_but_no_stored_description(indexed_school):
    Realm.objects.filter(name="att:school.course").update(feedback="extracted_description")
    inquiry = Inquiry.open(caller("registrar"), "Enroll emma smith in Literature soon", Context())
    inquiry = replace(inquiry, usage=Usage(1, 700, 30, 412.6))
    said = {"student": "Emma Smith", "course": "Literature"}
    mentions = tuple(Mention(slot, Operator.EQUALS, (Term(text),), text) for slot, text in said.items())
    left = (Unresolved("soon", ""), Unresolved("Literature and Analysis", ""))
    reading = Reading(inquiry.permitted["school.enrollment.insert"], 0.9, mentions, left)
    resolution = conclude(inquiry, Interpretation(Verdict.SURE, (reading,), interpreter="model"), Answers(inquiry))
    assert resolution.arguments[1].values[0].description == "Literature and Analysis"
    with CaptureQueriesContext(connection) as queries:
        record(resolution)
    assert len([query for query in queries if "SAVEPOINT" not in query["sql"]]) == 1
    entry = LoggedRequest.objects.get()
    assert "Analysis" not in str(vars(entry))
    assert (entry.outcome, entry.not_applied, entry.masked_text) == ("partial", "soon", "Enroll student in course soon")
    assert (entry.interpreter, entry.prompt_tokens, entry.completion_tokens) == ("model", 700, 30)
    assert entry.model_milliseconds == 413


def test_expired_entries_are_hidden_and_go_with_or_without_the_command(root):
    for _number in range(PRUNED_PER_ENTRY + 5):
        log("old", days_ago=31)
    log("recent", days_ago=29)
    assert texts(root.get(LOG)) == ["recent"]
    resolve(caller("registrar").request, "list the students")
    call_command("prune_request_log", stdout=(output := StringIO()))
    assert output.getvalue() == "Deleted 5 logged requests.\n"
    assert LoggedRequest.objects.count() == 2


def test_recent_requests_are_her_own_distinct_and_resolved(indexed_school):
    for text in ("a", "b", "c", "a"):
        log(text, "resolved")
    log("failed")
    log("closed to her now", "resolved", resolver="school.project.list")
    log("his", "resolved", user="richard")
    log("elsewhere", "resolved", tenant="other")
    log("expired", "resolved", days_ago=40)
    assert recent_requests(caller("registrar")) == ["a", "c", "b"]
    assert recent_requests(caller("registrar"), limit=1) == ["a"]


def test_the_log_has_its_own_permission_and_keeps_to_the_tenant(staff, settings):
    settings.USHER = {"TENANT_KEY": f"{__name__}.tenant_of"}
    request = caller("registrar").request
    request.META["HTTP_X_TENANT"] = "north"
    resolve(request, "list the students")
    south, north = log("southern", tenant="south"), {"HTTP_X_TENANT": "north"}
    reader, editor = staff("view_loggedrequest"), staff("change_intentresolver")
    assert texts(reader.get(LOG, **north)) == ["list the students"]
    assert texts(reader.get(UNANSWERED, **north)) == []
    assert reader.get(f"{LOG}{south.pk}/change/", **north).status_code == 302
    assert staff(name="admin").get(f"{LOG}{south.pk}/learn/", **north).status_code == 404
    assert editor.get(LOG).status_code == editor.get(UNANSWERED).status_code == 403
    for client in (reader, editor):
        assert client.post(f"{LOG}{south.pk}/learn/", HTTP_X_TENANT="south").status_code == 403


def test_deleting_leaves_no_sentence_behind(root, staff):
    first, _second = log("first secret"), log("second secret")
    root.post(f"{LOG}{first.pk}/delete/", {"post": "yes"})
    assert (LoggedRequest.objects.count(), LogEntry.objects.count()) == (1, 0)
    manager, page = staff("delete_user", "view_user"), f"/admin/auth/user/{first.user_id}/delete/"
    assert "secret" not in manager.get(page).text
    assert manager.post(page, {"post": "yes"}).status_code == 302
    assert not LoggedRequest.objects.exists()


def test_the_chart_counts_each_day_and_follows_the_filters(root):
    for outcome, days_ago in [("resolved", 0), ("resolved", 0), ("no_match", 0), ("no_match", 3)]:
        log("text", outcome, days_ago=days_ago)
    chart = root.get(LOG).context["chart"]
    bars = [(bar.x, bar.y, bar.count, bar.outcome) for bar in chart.segments]
    assert bars == [(261, 2, 1, "no_match"), (291, 1, 2, "resolved"), (291, 0, 1, "no_match")]
    assert root.get(f"{LOG}?outcome__exact=no_match").context["chart"].peak == 1


def test_a_sentence_is_unanswered_while_its_latest_try_falls_short(root):
    log("settled", "ambiguous"), log("settled", "resolved"), log("open", "resolved", user="richard")
    entry = log("open")
    assert [(row.text, row.times) for row in root.get(UNANSWERED).context["cl"].result_list] == [("open", 2)]
    learn = f"{UNANSWERED}{entry.pk}/learn/"
    assert learn in root.get(UNANSWERED).text
    assert learn in root.get(f"{UNANSWERED}{entry.pk}/change/").text


@pytest.mark.parametrize(
    ("user", "typed", "kept"),
    [
        ("admin", "put emma smith down for literature and analysis", "put student down for course"),
        ("admin", 'mail zz@example.org about "quux plan" and invoice 4711', "mail about and invoice"),
        ("admin", "analysin notes of emma smitt", "analysin notes of student"),
        ("richard", "ring Emma Smith about the Courses", "ring about the Courses"),
        # Rows that she cannot see are not searched, or the result would tell her that they exist.
        ("richard", "ring emma smith", "ring emma smith"),
    ],
)
def test_names_are_taken_out(indexed_school, user, typed, kept):
    assert mask_names(caller(user), current_catalog(), typed, get_language("en")) == kept
