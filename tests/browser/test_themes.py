"""The bar in each admin theme, installed as its own instructions say and with no setting of Usher's."""

from types import ModuleType

import pytest
from django.apps import apps
from django.contrib import admin
from django.urls import include, path
from playwright.sync_api import expect

from demo.models import Enrollment, Project
from tests.browser.tab import PHONE

pytestmark = pytest.mark.browser

LAX_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:"  # The themes need it.

_IS_CLEAR = """(control) => {
    control.scrollIntoView({ block: "nearest" });
    const { left, right, top, height } = control.getBoundingClientRect();
    const found = (x) => control.getRootNode().elementFromPoint(x, top + height / 2);
    return [left + 6, right - 6].every((x) => control.contains(found(x)));
}"""


@pytest.fixture(params=["stock", "unfold", "jazzmin", "grappelli"])
def theme(request, settings, monkeypatch):
    name, urls = request.param, ModuleType("themed_urls")
    settings.USHER = {**settings.USHER, "ADMIN_CHANGES": True}
    if name == "stock":
        return name
    # Unfold's default configuration would replace the site, and with it all that is registered there.
    settings.INSTALLED_APPS = ["unfold.apps.BasicAppConfig" if name == "unfold" else name, *settings.INSTALLED_APPS]
    if name == "unfold":
        adopt_unfold(monkeypatch)
    urls.urlpatterns = [path("admin/", admin.site.urls), path("", include("tests.urls"))]
    urls.urlpatterns += [path("grappelli/", include("grappelli.urls"))] if name == "grappelli" else []
    settings.ROOT_URLCONF = urls
    return name


def adopt_unfold(monkeypatch):
    from unfold.admin import ModelAdmin
    from unfold.sites import UnfoldAdminSite

    site = UnfoldAdminSite()
    for model in filter(admin.site.is_registered, apps.get_models()):
        own = type(admin.site.get_model_admin(model))
        site.register(model, type(own.__name__, (own, ModelAdmin), {}) if model in (Project, Enrollment) else own)
    monkeypatch.setattr(admin, "site", site)


def covered(controls):
    assert controls.count()
    return [control for control in controls.all() if not control.evaluate(_IS_CLEAR)]


def test_a_theme_needs_no_set_up(open_tab, theme):
    form = f"/admin/school/project/{Project.objects.get(name='Apollo').pk}/change/"
    tab = open_tab("admin", form, policy=LAX_POLICY)
    page = tab.page
    controls = page.locator("[name=_save], [name=_continue], .launcher > button").locator("visible=true")
    assert page.locator("usher-bar").get_attribute("floating") is None
    for width in (PHONE["width"], 1024, 1400):
        page.set_viewport_size({"width": width, "height": 800})
        assert covered(controls) == [], width
    tab.audit()

    tab.press("Control+k")
    expect(tab.input).to_be_focused()
    expect(page.locator("#search-input-command")).to_be_hidden()  # Unfold's own palette.
    tab.enter("set the budget of Apollo to 900")
    expect(tab.chat.get_by_role("button", name="Confirm")).to_be_visible()
    assert covered(controls) == []
    page.set_viewport_size({"width": 1100, "height": 600})  # Here the chat lies over the page.
    assert covered(tab.message) == []
    page.set_viewport_size({"width": 1400, "height": 800})
    tab.chat.get_by_role("button", name="Confirm").click()
    expect(page.locator("#id_budget")).to_have_value("900.00")

    tab.enter("unpaid enrollments")
    expect(tab.note).to_be_in_viewport()
    page.locator("input.action-select").first.check()
    tab.enter("mark these as paid")
    expect(tab.chat.locator(".call").last.get_by_role("listitem")).to_have_count(1)

    if theme == "jazzmin":
        tab.visit("/admin/usher_intents/playground/")
        expect(page.get_by_role("heading", name="Playground")).to_be_visible()
    if theme == "unfold":
        tab.visit("/admin/usher_intents/playground/")
        expect(page.locator("#id_sentence")).to_have_css("border-top-width", "1px")


def test_the_position_and_the_shortcut_are_settings(open_tab, settings):
    settings.USHER = {"BAR_POSITION": "bottom-left", "BAR_SHORTCUT": "/"}
    tab = open_tab("admin", "/admin/school/teacher/", viewport={"width": 1200, "height": 700})
    page = tab.page
    place = page.locator(".launcher").bounding_box()
    assert place["x"] < 50 < 600 < place["y"]
    page.locator("#searchbar").press_sequentially("a/b")
    expect(page.locator("#searchbar")).to_have_value("a/b")
    page.locator("#searchbar").blur()
    tab.press("Control+k")
    expect(tab.bar).to_be_hidden()
    tab.press("/")
    expect(tab.input).to_be_focused()

    settings.USHER = {"BAR_POSITION": "none", "BAR_SHORTCUT": "Alt+Space"}
    tab.press("Escape")
    page.reload()
    tab.press("Alt+Space")
    expect(tab.input).to_be_focused()
    expect(page.locator(".launcher")).to_be_hidden()
