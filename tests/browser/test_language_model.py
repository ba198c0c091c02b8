"""The bar, the chat and the playground with a model, which the scripted server plays."""

import pytest
from django.db.models import Sum
from playwright.sync_api import expect

from demo.models import Course
from intents.models import Phrase, SearchProfile
from tests.browser.tab import MARKUP
from tests.language_model.conftest import model  # noqa: F401
from tests.language_model.server import Http, calls, embedding, proposal, proposes, says
from tests.language_model.vendors import Gemini

pytestmark = pytest.mark.browser

COURSES, ONLINE = "school.course.list", ("is_online", "equals", True)


def online_courses():
    return set(Course.objects.filter(is_online=True).values_list("pk", flat=True))


def test_the_model_leads_the_chat_until_her_budget_is_spent(open_tab, model):  # noqa: F811
    model.configure(DAILY_TOKENS_PER_USER=400)
    model.will(
        Gemini(
            calls(("open_page", proposal(COURSES, ONLINE, goal="answer", show=["sum(fee)"]))),
            calls(("cancel_course", {"course": "Literature"})),
            says(f"It is off. {MARKUP} See https://elsewhere.example/now"),
            calls(("open_page", proposal(COURSES, ONLINE))),
        )
    )
    tab = open_tab("admin", viewport={"width": 1400, "height": 800})
    chat, course = tab.chat, Course.objects.filter(name="Literature and Analysis")
    total = Course.objects.filter(is_online=True).aggregate(total=Sum("fee"))["total"]
    tab.page.get_by_role("button", name="Assistant", exact=True).click()
    tab.say("what do the courses taken from home bring in")
    expect(chat.locator(".values")).to_contain_text(f"{total:,}")

    tab.say("drop Literature")
    card = chat.get_by_role("group", name="Cancel course")
    expect(card.locator(".chip")).to_have_text("course: Literature and Analysis")
    assert not course.get().is_cancelled
    card.get_by_role("button", name="Cancel and keep").click()
    expect(chat.locator(".turn").last).to_contain_text("It is off.")
    assert course.get().is_cancelled
    expect(chat.locator("img[src=x], a[href*=elsewhere]")).to_have_count(0)

    tab.say("show me the courses taken from home")
    tab.page.wait_for_url("**/course/?*")
    assert set(tab.rows()) == online_courses()
    assert str(int(total)) not in model.heard.replace(",", "")

    tab.say("list students")
    tab.page.wait_for_url("**/student/")
    expect(chat.locator(".turn").last).to_contain_text("its limit for today")
    assert len(model.requests) == 4


def test_the_playground_says_who_answered(open_tab, model):  # noqa: F811
    tab = open_tab("admin", "/admin/usher_intents/playground/")
    page, result = tab.page, tab.page.locator("#result")

    def resolve(sentence, step):
        model.will(step)
        page.locator("#id_sentence").fill(sentence)
        page.get_by_role("button", name="Resolve", exact=True).click()

    resolve("list courses", Http(503))
    expect(result).to_contain_text("local_fallback")
    expect(result.get_by_role("link")).to_have_text("/admin/school/course/")
    resolve("courses taken from home", proposes(COURSES, ONLINE))
    expect(result).to_contain_text("model 100 prompt and 7 completion tokens")
    result.get_by_role("link").click()
    page.wait_for_url("**/course/?*")
    assert set(tab.rows()) == online_courses()


def test_the_bar_searches_with_the_servers_embeddings(open_tab, model, monkeypatch):  # noqa: F811
    monkeypatch.setattr("intents.interpreters.llm.embeddings.PREVIEW_TIMEOUT", 30)
    model.configure(ASK="never")
    SearchProfile.objects.create(name="remote", is_active=True, provider="openai", model="in-a-browser")
    tab = open_tab("admin", "/admin/usher_intents/intentresolver/")
    reindex, messages = tab.page.get_by_role("button", name="Reindex resolvers"), tab.page.locator(".messagelist")
    model.will(Http(401))
    reindex.click()
    expect(messages).to_contain_text("HTTP 401")
    model.will(embedding())
    reindex.click()
    expect(messages).to_contain_text("Indexed")
    assert {len(phrase.embedding) for phrase in Phrase.objects.all()} == {50}

    tab.type(sentence := "grade report of Literature and Analysis")
    expect(tab.selected).to_contain_text("Grade report")
    expect(tab.chips).to_contain_text("Literature and Analysis")
    assert model.requests[-1]["input"] == [sentence]
    model.will(Http(503))
    tab.type("zxqv wibble")
    expect(tab.bar).to_contain_text("Search by meaning is unavailable")
    tab.type("list students")
    tab.press("Enter")
    tab.page.wait_for_url("**/student/")
