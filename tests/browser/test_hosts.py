"""The bar on hosts that are set up differently, and on pages outside the admin."""

import runpy
import shutil
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.contrib.staticfiles.storage import ManifestStaticFilesStorage
from django.core.management import call_command
from playwright.sync_api import expect
from whitenoise import WhiteNoise

from tests.browser.servers import serving, strict_policy
from tests.browser.tab import PHONE

pytestmark = pytest.mark.browser

EXAMPLE = Path(__file__).parents[2] / "examples" / "greenhouse"


class HashedModules(ManifestStaticFilesStorage):
    support_js_module_import_aggregation = True


@pytest.mark.parametrize(
    ("storage", "csrf"),
    [
        ("django.contrib.staticfiles.storage.ManifestStaticFilesStorage", "CSRF_USE_SESSIONS"),
        (f"{__name__}.HashedModules", "CSRF_COOKIE_HTTPONLY"),
    ],
)
def test_a_script_prefix_hashed_files_and_a_hidden_csrf_token(open_tab, settings, tmp_path, storage, csrf):
    setattr(settings, csrf, True)
    settings.CSRF_HEADER_NAME = "HTTP_X_PROOF"
    settings.FORCE_SCRIPT_NAME, settings.STATIC_URL, settings.STATIC_ROOT = "/campus", "/campus/static/", tmp_path
    settings.WHITENOISE_USE_FINDERS, settings.WHITENOISE_STATIC_PREFIX = False, "/static/"
    settings.STORAGES = {**settings.STORAGES, "staticfiles": {"BACKEND": storage}}
    call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=["i18n"])
    if storage.endswith("HashedModules"):  # Then only the hashed names are needed.
        for file in tmp_path.glob("usher/**/*.*"):
            if len(file.suffixes) == 1:
                file.unlink()

    tab = open_tab("richard", prefix="/campus")
    tab.type("advanced courses")
    tab.press("Enter")

    expect(tab.note).to_contain_text("level: Advanced")
    expect(tab.note).to_have_css("display", "flex")
    assert tab.page.url.startswith(f"{tab.site}/admin/school/course/?")


def test_the_example_resolves_sentences_to_its_own_routes(open_tab, settings, tmp_path, capsys):
    call_command("load_intent_metadata", EXAMPLE / "manifest.yaml", verbosity=0)
    call_command("reindex_resolvers", verbosity=0)
    runpy.run_path(EXAMPLE / "role.py")
    User.objects.create_user("visitor")

    def token_of(username):
        capsys.readouterr()
        call_command("api_token", "issue", username)
        return capsys.readouterr().out.strip()

    tab = open_tab()
    page, site = tab.page, shutil.copytree(EXAMPLE / "site", tmp_path / "site")
    (site / "plain.html").write_text(
        f'<script type="module" src="{tab.site}/static/usher/usher.js" data-usher-endpoint="{tab.site}/usher/graphql/">'
        "</script>"
    )

    def connect(username):
        page.get_by_label("API token").click()
        page.get_by_label("API token").fill(token_of(username))
        tab.press("Enter")
        expect(page.get_by_label("API token")).to_be_empty()

    def not_found(environ, start_response):
        start_response("404 Not Found", [])
        return [b""]

    policy = f"{strict_policy(tab.site)}; require-trusted-types-for 'script'"  # The admin's jQuery could not run so.
    with serving(WhiteNoise(not_found, site, index_file=True), policy) as origin, page.context:
        settings.CORS_ALLOWED_ORIGINS = [origin]
        names = page.locator("tbody td:first-child")
        page.goto(origin)
        tab.press("Control+k")  # The bar is hidden until there is a token, and must not take the page over.
        page.get_by_label("Usher server").fill(tab.site)
        connect("gardener")

        tab.type("herbs in the north bed")
        tab.press("Enter")
        expect(names).to_have_text(["Dill", "Thyme"])
        expect(page).to_have_url(f"{origin}/?kind=herb&bed=north#/plants")
        expect(tab.note).to_contain_text("kind: Herb")
        expect(tab.bar).to_be_hidden()
        tab.audit("html")

        # The token is only in memory, so these work only if the page was never loaded again.
        tab.type("plants with a height over 1 metre")
        tab.press("Enter")
        expect(names).to_have_text(["Tomato", "Sunflower"])
        page.set_viewport_size(PHONE)
        tab.type("watering schedule")
        tab.options.filter(has_text="South").click()
        expect(page.get_by_role("heading")).to_have_text("Watering of the south bed")
        expect(tab.note).to_contain_text("bed: South")
        page.go_back()
        expect(names).to_have_text(["Tomato", "Sunflower"])
        expect(tab.note).to_contain_text("height")

        tab.type("")
        expect(tab.options.first).to_contain_text("watering schedule")
        tab.press("Escape")
        connect("visitor")
        tab.type("")
        expect(tab.bar).to_contain_text("Name a page")
        tab.type("herbs in the north bed")
        expect(tab.bar).to_contain_text("Nothing fits that.")
        tab.audit()

        # A script tag alone gives floating buttons.
        page.goto(f"{origin}/plain.html")
        tab.type("herbs")
        expect(tab.bar.get_by_role("alert")).to_contain_text("You are signed out")
