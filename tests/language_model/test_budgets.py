from datetime import timedelta

from django.db.models import F

from security.models import ModelSpending
from tests.language_model.server import HANG, Http, calls, proposes, says

COURSES = proposes("school.course.list")
"""It costs 107 tokens, as does every scripted answer."""


def test_a_users_budget_and_the_sites_last_a_day(ask, model, caplog):
    def who_answers(user, **context):
        answer = ask("list courses", user=user, **context)
        assert answer["url"] == "/admin/school/course/"
        return answer["interpreter"]

    model.configure(DAILY_TOKENS_PER_USER=200, DAILY_TOKENS=321)
    model.will(COURSES)
    assert [who_answers("admin") for _ in range(3)] == ["model", "model", "local_fallback"]
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):
        assert who_answers("admin", timeZone=zone) == "local_fallback"
    assert who_answers("admin", now="2040-01-01T00:00:00Z") == "local_fallback"
    assert [who_answers(user) for user in ("registrar", "registrar", "richard")] == ["model", *["local_fallback"] * 2]
    assert len(model.requests) == 3
    warnings = [record.args[0] for record in caplog.records if record.name == "usher"]
    assert warnings == ["DAILY_TOKENS_PER_USER", "DAILY_TOKENS"]

    ModelSpending.objects.update(day=F("day") - timedelta(days=1))
    assert [who_answers("admin") for _ in range(3)] == ["model", "model", "local_fallback"]


def test_a_conversation_goes_on_without_the_model(talk, model):
    model.configure(DAILY_TOKENS=100)
    model.will(calls(("cancel_course", {"course": "Literature"})), says("Never asked."))
    admin = talk()
    follow_up = admin.confirm(admin.say("drop Literature")["calls"][0], "keep")["followUp"]
    assert (follow_up["reply"], follow_up["interpreter"]) == ("Literature and Analysis is cancelled.", "local_fallback")
    turn = admin.say("list courses")
    assert (turn["url"], len(model.requests)) == ("/admin/school/course/", 1)
    assert "its limit for today" in turn["reply"]


def test_what_the_server_does_not_count_is_estimated(ask, model):
    def cost(step, **options):
        ModelSpending.objects.all().delete()
        model.configure(DAILY_TOKENS=10**6, **options)
        model.will(step)
        ask("list courses")
        return sum(ModelSpending.objects.values_list("tokens", flat=True))

    with_reasoning = {"prompt_tokens": 100, "completion_tokens": 7, "total_tokens": 900}
    assert [cost(Http(body=COURSES.body | {"usage": with_reasoning})), cost(Http(401))] == [900, 0]
    uncounted = cost(Http(body=COURSES.body | {"usage": None}))
    prompt = len(model.requests[0]["messages"][0]["content"])
    assert prompt // 4 < cost(HANG, TIMEOUT=0.2) < cost(Http(body="<html>Welcome</html>")) < uncounted < prompt // 3
