import json
import re
import sys
from ast import literal_eval
from pathlib import Path
from types import ModuleType
from typing import get_args

from django.test import Client

from assistant.schema import schema
from demo.models import Enrollment
from security.conf import Options, Section
from security.errors import Code
from security.gate import Rule

DOCS = Path(__file__).parents[2] / "docs"
API = (DOCS / "api.md").read_text()


def fields_of(section):
    """Its options, and those of the sections within it."""
    for field in section.model_fields.values():
        yield field
        for kind in (field.annotation, *get_args(field.annotation)):
            if isinstance(kind, type) and issubclass(kind, Section):
                yield from fields_of(kind)


def example(language, containing):
    return next(code for code in re.findall(rf"```{language}\n(.*?)```", API, re.DOTALL) if containing in code)


def test_every_option_is_documented_with_its_default():
    rows = re.findall(r"^\| `([A-Z_]+)` \| (?:`(.+?)`|required) \|", (DOCS / "settings.md").read_text(), re.MULTILINE)
    documented = {name: literal_eval(default) if default else "required" for name, default in rows}
    assert documented == {
        field.alias: "required" if field.is_required() else field.default for field in fields_of(Options)
    }


def test_every_code_and_costly_field_is_documented():
    assert [code for code in Code if f"| `{code}` |" not in API] == []
    rate = API.partition("### The rate")[2].partition("###")[0]
    for root in (schema.query, schema.mutation):
        for field in root.__strawberry_definition__.fields:
            is_costly = any(rule.is_costly for rule in field.extensions if isinstance(rule, Rule))
            assert (f"`{schema.config.name_converter.from_field(field)}`" in rate) == is_costly, field.name


def test_the_examples_run(indexed_school, api, rf, settings, monkeypatch):
    client = api("registrar")
    answer = client.run(example("graphql", "query Resolve"), text="list students")
    assert answer["data"]["resolveIntent"]["url"] == "/admin/school/student/"

    answer = client.run(example("graphql", "query Run"), typed=json.loads(example("json", '"subject"')))
    counts = [count["value"] for _year, count in answer["data"]["runQuery"]["result"]["rows"]]
    assert sum(counts) == Enrollment.objects.filter(student__last_name="Smith").count() > 0

    host = ModuleType("host")
    monkeypatch.setitem(sys.modules, "host", host)
    exec(example("python", "def go") + example("python", "usher.Query"), vars(host))
    request = rf.get("/", {"q": "list students"})
    request.user = client.get("/admin/").wsgi_request.user
    assert host.go(request).url == "/admin/school/student/"

    settings.ROOT_URLCONF = host
    assert Client().post("/graphql/", {"query": "{ version }"}, "application/json").json() == {
        "data": {"version": "1.0"}
    }
