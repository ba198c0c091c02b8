import csv
from decimal import Decimal
from io import StringIO

import pytest
from django.contrib.auth.models import Permission, User
from django.db import connection
from django.db.models import Sum
from django.test import Client
from django.test.utils import CaptureQueriesContext
from guardian.shortcuts import remove_perm

from assistant.answers.downloads import as_text
from assistant.models import Turn
from demo.models import Course, Student
from tests.questions import scripted

RESULT = "result { summary rowCount display pageUrl columns { label kind } rows(size: 100) { value text url } }"


@pytest.fixture(autouse=True)
def _school(indexed_school, settings):
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, "assistant.middleware.CommandBarMiddleware"]
    with scripted():
        yield


def ask(client, text, fields=f"url downloadUrl {RESULT}"):
    response = client.run(f"query ($t: String!) {{ resolveIntent(text: $t) {{ {fields} }} }}", t=text)
    assert "errors" not in response
    return response["data"]["resolveIntent"]


def fees(courses):
    return courses.aggregate(total=Sum("fee"))["total"]


def column(page, place):
    return [row[place][0] for row in page.context["table"].rows]


def test_each_number_links_to_the_rows_that_add_up_to_it(api, settings):
    richard = api("richard")
    with CaptureQueriesContext(connection) as queries:
        ask(richard, "total fees", "url")
    assert not any("SUM(" in query["sql"] for query in queries)

    total = ask(richard, "total fees")
    his = Course.objects.filter(
        teacher__first_name="Richard", teacher__email=User.objects.get(username="richard").email
    )
    [[cell]] = total["result"]["rows"]
    assert (cell["value"], cell["url"], total["downloadUrl"]) == (fees(his), total["url"], None)
    assert total["result"]["summary"] == f"Sum of fee, over {his.count()} courses"

    admin = api("admin")
    for text, add_up in [("fees by department", fees), ("enrollments per month", lambda rows: rows.count())]:
        for _label, number in ask(admin, text)["result"]["rows"][:2]:
            assert add_up(admin.get(number["url"]).context["cl"].queryset) == Decimal(str(number["value"])) > 0
    assert ask(admin, "online courses")["result"] is None

    settings.USHER = {"MAX_RESULT_GROUPS": 2}
    refused = admin.run('{ resolveIntent(text: "fees by department") { status result { summary } } }')
    assert refused["data"]["resolveIntent"] == {"status": "RESOLVED", "result": None}
    assert refused["errors"][0]["extensions"]["code"] == "LIMIT_EXCEEDED"


def test_a_stored_turn_shows_only_what_she_may_see_now(api):
    richard, user = api("richard"), User.objects.get(username="richard")
    sent = richard.run(f'mutation {{ sendMessage(text: "total fees") {{ conversationId {RESULT} }} }}')["data"]
    [[before]] = sent["sendMessage"]["result"]["rows"]
    assert str(int(before["value"])) not in repr(list(Turn.objects.values("reply", "query", "row_count")))

    def stored():
        query = f"query ($c: ID!) {{ turns(conversationId: $c) {{ items {{ {RESULT} }} }} }}"
        return richard.run(query, c=sent["sendMessage"]["conversationId"])["data"]["turns"]["items"][0]["result"]

    lost = richard.get(before["url"]).context["cl"].queryset.first()
    for permission in ("view_course", "change_course"):
        remove_perm(permission, user, lost)
    assert stored()["rows"][0][0]["value"] == pytest.approx(before["value"] - float(lost.fee)) != before["value"]
    user.userobjectpermission_set.all().delete()
    assert stored() is None


def test_the_page_is_paged_sorted_and_computed_for_whoever_opens_it(api):
    admin = api("admin")
    url = ask(admin, "cities of the students", "result { pageUrl }")["result"]["pageUrl"]
    births = list(Student.objects.exclude(born_on=None).order_by("-born_on").values_list("born_on", flat=True))
    assert [cell.value for cell in column(admin.get(f"{url}&o=-3&p=2"), 2) if cell.value] == births[100:200] != []
    assert admin.get(f"{url}&o=9&p=x").context["table"].page.number == 1

    top = ask(admin, "top 3 courses by fee")["result"]
    names = [cell.text for cell in column(admin.get(f"{top['pageUrl']}&o=-1"), 0)]
    assert names == sorted((name["text"] for name, _fee in top["rows"]), reverse=True)
    richard = api("richard")
    his = ask(richard, "top 3 courses by fee")["result"]["rows"]
    assert [cell.text for cell in column(richard.get(top["pageUrl"]), 0)] == [name["text"] for name, _fee in his]
    assert his != top["rows"]

    assert (closed := richard.get(url)).status_code == 400
    assert "There is no list" in closed.text
    assert admin.get("/usher/answer/?q=nonsense").status_code == admin.get(f"{url}&tz=Mars").status_code == 400
    assert Client().get(url).url.startswith("/admin/login/?next=/usher/answer/")
    assert api(User.objects.create(username="visitor", is_superuser=True)).get(url).status_code == 302


def test_a_download_needs_its_permission_and_holds_no_formula(api, settings):
    course = Course.objects.filter(is_online=True).first()
    Course.objects.filter(pk=course.pk).update(name='=HYPERLINK("x")', fee=Decimal("-5.50"))
    url = ask(api("admin"), "online courses")["downloadUrl"]
    assert api("registrar").get(url).status_code == 403
    User.objects.get(username="registrar").user_permissions.add(Permission.objects.get(codename="download_rows"))

    response = api("registrar").get(url)
    assert (response.streaming, response["Content-Disposition"]) == (True, 'attachment; filename="courses.csv"')
    rows = list(csv.DictReader(StringIO(response.getvalue().decode("utf-8-sig"))))
    assert len(rows) == Course.objects.filter(is_online=True).count() > 2
    [row] = [row for row in rows if row["Code"] == course.code]
    assert (row["Course"], row["Fee"]) == ('\'=HYPERLINK("x")', "-5.50")
    assert (row["Teacher"], row["Start date"]) == (str(course.teacher), course.starts_on.isoformat())
    guarded = ["'+1", "' -1", "'@a", "'\t'=1", "'＝1", "a;'=1", "a\n'+1", "a - b", "a=b"]
    assert [as_text(text.replace("'", "")) for text in guarded] == guarded

    settings.USHER = {"MAX_RESULT_ROWS": 2}
    assert "more than 2 rows" in api("admin").get(url).text
