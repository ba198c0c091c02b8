import re

import pytest
from playwright.sync_api import expect

from demo.models import Course, Student
from intents.models import LoggedRequest
from realms.models import Realm
from tests.browser.tab import MARKUP, PHONE

pytestmark = pytest.mark.browser

COURSES = "advanced courses taught by Richard, ordered by name"
PARTLY = "advanced courses near Atlantis"


def test_a_sentence_is_previewed_opened_noted_and_offered_again(open_tab):
    tab = open_tab("admin", timezone_id="Asia/Tokyo")
    page = tab.page
    tab.press("Control+k")
    expect(tab.input).to_be_focused()
    expect(tab.bar.get_by_role("group", name="Try").get_by_role("option").first).to_be_visible()
    tab.audit()
    tab.press("Escape")
    expect(tab.bar).to_be_hidden()
    page.locator(".theme-toggle").click()
    tab.press("Meta+k")
    expect(tab.input).to_be_focused()
    expect(tab.input).to_have_css("color", "rgb(238, 238, 238)")
    expect(tab.bar).to_have_css("color-scheme", "dark")
    page.evaluate("document.documentElement.dataset.theme = localStorage.theme = 'auto'")

    tab.type(COURSES)
    expect(tab.chips).to_contain_text(["level: Advanced", "teacher: Richard", "order: name"])
    expect(tab.bar.get_by_role("status")).to_contain_text("Courses level: Advanced")
    tab.audit()
    assert not LoggedRequest.objects.exists()
    assert tab.requests[-1].post_data_json["variables"] == {
        "text": COURSES,
        "answers": [],
        "preview": True,
        "context": {"url": "/admin/", "language": "en", "timeZone": "UTC"},
    }

    tab.press("Enter")
    expect(tab.note).to_contain_text("Understood: Courses level: Advanced")
    his = Course.objects.filter(teacher__first_name="Richard", level="advanced")
    assert sorted(tab.rows()) == sorted(course.pk for course in his) != []
    assert [entry.text for entry in LoggedRequest.objects.all()] == [COURSES]
    tab.note.get_by_role("button", name="Edit request").click()
    expect(tab.input).to_have_value(COURSES)
    tab.type("")
    expect(tab.bar.get_by_role("group", name="Recent").get_by_role("option")).to_have_text([COURSES])

    # What is not applied is marked before Enter and after it.
    tab.type(PARTLY)
    expect(tab.selected).to_contain_text("Not applied: Atlantis")
    expect(tab.selected).to_contain_text("Open anyway")
    tab.audit()
    tab.press("Enter")
    expect(tab.note).to_contain_text("Not applied: Atlantis")
    tab.audit()
    page.reload()
    expect(tab.note).to_contain_text("Not applied: Atlantis")
    partly = page.url
    tab.visit("/admin/")
    page.go_back()
    expect(tab.note).to_contain_text("Not applied: Atlantis")
    tab.note.get_by_role("button", name="Dismiss").click()
    assert "Atlantis" not in page.evaluate("JSON.stringify(sessionStorage)")
    assert page.url == partly

    # A page that may lack the bar cannot say so, and the bar waits for a second Enter.
    held = []
    page.route("**/graphql/", lambda route: held.append(route) if is_preview(route) else route.continue_())
    tab.type("grade report for Literature with credits over 3")
    tab.press("Enter")
    expect(tab.selected).to_contain_text("Open anyway")
    assert "/admin/" in page.url
    tab.press("Enter")
    expect(page).to_have_url(re.compile("/school/courses/"))
    expect(tab.note).to_contain_text("Not applied")


def is_preview(route):
    return route.request.post_data_json["variables"].get("preview")


def test_typing_is_debounced_and_late_previews_change_nothing(open_tab):
    tab = open_tab("admin")
    page, held = tab.page, []
    page.clock.install()
    page.route("**/graphql/", lambda route: held.append(route) if is_preview(route) else route.continue_())

    def preview_of(text):
        tab.type("")
        count = len(held)
        tab.input.press_sequentially(text)
        page.clock.run_for(200)
        while len(held) == count:
            page.wait_for_timeout(10)
        return held[-1]

    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    early, late = preview_of("teachers"), preview_of("projects")
    assert [route.request.post_data_json["variables"]["text"] for route in held] == ["teachers", "projects"]
    page.clock.resume()
    late.continue_()
    expect(tab.selected).to_contain_text("Projects")
    with page.expect_request_finished(lambda request: request == early.request):
        early.continue_()
    page.wait_for_timeout(100)
    expect(tab.selected).to_contain_text("Projects")

    # Its preview never comes, and the list still shows the sentence before.
    tab.type("Enroll Emma Smith in Literature")
    tab.press("Enter")
    expect(page.locator("#id_student option:checked")).to_have_text("Emma Smith")
    expect(tab.note).to_contain_text("course: Literature and Analysis")

    Realm.objects.filter(name="att:school.course").update(feedback="extracted_description")
    tab.type("Enroll Emma Smith in Literature")
    tab.press("Enter")
    expect(tab.note.locator(".chip")).to_have_text(["student: Emma Smith", "course: Literature"])


def test_questions_and_alternatives_are_chosen_by_keyboard_on_a_phone(open_tab):
    tab = open_tab("admin", viewport=PHONE)
    page = tab.page
    tab.type("edit student Smith")
    expect(tab.options.filter(has_text="Smith").nth(2)).to_be_visible()
    expect(tab.selected).to_have_count(0)
    tab.press("Enter")
    expect(tab.input).to_have_attribute("placeholder", "Type your answer")
    tab.audit()
    tab.press("Escape")
    expect(tab.input).to_have_value("edit student Smith")
    expect(tab.options.filter(has_text="Smith").nth(2)).to_be_visible()
    tab.press("ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp")
    expect(tab.input).to_have_attribute("aria-activedescendant", tab.options.nth(1).get_attribute("id"))
    name = tab.selected.inner_text().strip()
    tab.press("Enter")
    expect(page.locator("#content h2").first).to_have_text(name)
    expect(tab.note).to_contain_text(name)
    tab.audit()

    tab.visit("/admin/")
    tab.type("edit student Smith")
    tab.press("Enter")
    expect(tab.input).to_have_value("")
    tab.type("Emma")
    tab.press("Enter")
    emma = Student.objects.get(first_name="Emma", last_name="Smith")
    expect(page).to_have_url(f"{tab.site}/admin/school/student/{emma.pk}/change/")

    tab.visit("/admin/")
    tab.type("zebra quantum pancake")
    tab.bar.get_by_role("group", name="Nearest").get_by_role("option").first.wait_for()
    tab.press("ArrowDown", "ArrowDown")
    nearest = tab.selected.locator(".headline").inner_text().split(" (")[0].strip()
    tab.press("Enter")
    expect(tab.note).to_contain_text(f"Understood: {nearest}")
    expect(tab.note).to_contain_text("Not applied")


def test_markup_stays_text_and_only_web_links_are_followed(open_tab):
    Student.objects.create(first_name=MARKUP, last_name="Quillfeather")
    Student.objects.create(first_name="Ida", last_name="Quillfeather")
    tab = open_tab("admin")
    page = tab.page
    tab.type("edit student Quillfeather")
    tab.options.filter(has_text=MARKUP).click()
    expect(tab.note).to_contain_text(MARKUP)
    assert not page.locator("img[src=x]").count()

    tab.type("delete this student")
    expect(tab.chips).to_contain_text(MARKUP)
    tab.visit("/admin/")
    tab.type("edit student Quillfeather")
    tab.press("Shift+Enter")
    tab.chat.get_by_role("button", name=MARKUP).click()
    expect(page).to_have_url(re.compile("/change/"))
    expect(tab.chat.locator(".bubble.ours").last).to_contain_text(MARKUP)
    assert not page.locator("img[src=x]").count()

    def with_a_script_for_a_link(route):
        body = route.fetch().json()
        body["data"].get("offers", {}).get("resolution", {})["url"] = " java\tscript:alert(1)"
        route.fulfill(json=body)

    page.route("**/graphql/", with_a_script_for_a_link)
    tab.type("teachers")
    expect(tab.selected).to_contain_text("Open")
    tab.press("Enter")
    expect(tab.bar.get_by_role("alert")).to_contain_text("not a web address")
    page.unroute_all(behavior="wait")


def test_errors_are_explained_in_spanish_and_lose_nothing(open_tab):
    tab = open_tab("admin", locale="es")
    page, alert = tab.page, tab.bar.get_by_role("alert")
    english, spanish = page.evaluate(
        "Promise.all(['en', 'es'].map(async code => (await import(`/static/usher/strings/${code}.js`)).default))"
        ".then(all => all.map(strings => JSON.stringify(strings, (_, v) => typeof v === 'object' ? v : 0)))"
    )
    assert english == spanish

    page.get_by_role("button", name="Buscar o preguntar…").click()
    page.context.set_offline(True)
    tab.type("cursos avanzados")
    expect(alert).to_contain_text("El servidor no respondió")
    tab.audit()
    page.context.set_offline(False)
    alert.get_by_role("button", name="Reintentar").click()
    expect(tab.chips).to_have_text(["nivel: Avanzado"])

    tab.type("x" * 1001)
    expect(alert).to_contain_text("1000")

    page.context.clear_cookies(name="sessionid")
    tab.type("cursos")
    alert.get_by_role("button", name="Iniciar sesión").click()
    expect(page.locator("#login-form")).to_be_visible()
    assert not page.locator("usher-bar").count()
    tab.sign_in("admin")
    page.reload()
    expect(tab.input).to_have_value("cursos")
