import pytest
from django.conf.urls.i18n import i18n_patterns
from django.contrib import admin
from django.urls import include, path

from demo.models import Student
from intents.resolution import Context

RESOLVE = "query ($t: String!, $c: ContextInput) { resolveIntent(text: $t, context: $c) { url } }"


@pytest.mark.parametrize("prefixes_default", [True, False])
def test_links_and_the_current_page_keep_a_regional_prefix(prefixes_default, indexed_school, api, settings):
    class Routes:
        urlpatterns = [
            path("usher/", include("assistant.urls")),
            *i18n_patterns(path("admin/", admin.site.urls), prefix_default_language=prefixes_default),
        ]

    settings.LANGUAGE_CODE = "en-us"
    settings.LANGUAGES = [("en", "English"), ("pt-br", "Português"), ("es-mx", "Español")]
    settings.ROOT_URLCONF = Routes
    client, key = api("admin"), Student.objects.first().pk
    default = "/en" if prefixes_default else ""

    for language, prefix in [("pt-br", "/pt-br"), ("es-MX", "/es-mx"), ("es", "/es-mx"), ("en-US", default)]:
        page = f"{prefix}/admin/school/student/{key}/change/"
        answer = client.run(RESOLVE, t="list students", c={"language": language})["data"]["resolveIntent"]
        assert answer["url"] == f"{prefix}/admin/school/student/"
        assert client.get(answer["url"]).status_code == 200
        for spoken in (language, "pt-br"):
            assert Context.parse(language=spoken, url=page).location.record.key == str(key)
