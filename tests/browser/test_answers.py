import pytest
from django.db.models import Sum
from playwright.sync_api import expect

from demo.models import Course
from tests.browser.tab import MARKUP, PHONE
from tests.questions import scripted

pytestmark = pytest.mark.browser


@pytest.fixture(autouse=True)
def _questions(settings):
    settings.USHER = {"PREVIEW_RESULT_TIMEOUT": 10}
    with scripted():
        yield


def test_an_answer_shows_as_she_types_and_opens_whole(open_tab, settings):
    Course.objects.filter(pk=Course.objects.latest("fee").pk).update(name=MARKUP)
    total = f"{Course.objects.aggregate(total=Sum('fee'))['total']:,}"
    tab = open_tab("admin")
    tab.type("total fees")
    expect(tab.bar.locator(".values").get_by_role("link")).to_have_text(total)
    expect(tab.bar.get_by_role("status")).to_have_text(f"Sum of fee, over {Course.objects.count()} courses: {total}")
    tab.type("top 3 courses by fee")
    expect(tab.bar.get_by_role("cell").first).to_have_text(MARKUP)
    tab.type("enrollments per month")
    expect(tab.bar.get_by_role("img", name="A line from")).to_be_visible()

    settings.USHER = {"PREVIEW_RESULT_TIMEOUT": 1e-9}
    tab.type("fees by department")
    expect(tab.selected).to_contain_text("Compute the answer")
    tab.press("Enter")
    expect(tab.bar.locator(".bar")).to_have_count(6)
    tab.audit()
    tab.press("Enter")
    expect(tab.page.locator("#content h1")).to_contain_text("Sum of fee by department")
    tab.page.locator(".usher-table").get_by_role("link", name="Department").click()
    expect(tab.page.locator(".usher-table td").first).to_have_text("Arts")
    expect(tab.page.locator("usher-figure .bar")).to_have_count(6)
    tab.audit("usher-figure, .usher-table")


def test_the_chat_shows_answers_and_refusals_on_a_phone(open_tab, settings):
    tab = open_tab("admin", viewport=PHONE)
    tab.page.locator("usher-bar").evaluate("bar => bar.ask('enrollments per month')")
    expect(tab.chat.get_by_role("img", name="A line from")).to_be_visible()
    tab.say("cities of the students")
    expect(tab.chat.get_by_role("columnheader")).to_have_text(["Student", "City", "Date of birth"])
    tab.audit()

    settings.USHER = {"PREVIEW_RESULT_TIMEOUT": 10, "MAX_RESULT_ROWS": 10}
    tab.say("cities of the students")
    expect(tab.chat.locator(".left-out")).to_contain_text("more than 10 rows")
    tab.visit("/admin/")
    tab.page.locator("usher-bar").evaluate("bar => bar.ask()")
    expect(tab.chat.get_by_role("img", name="A line from")).to_be_visible()
