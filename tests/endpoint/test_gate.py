import pytest
from django.contrib.auth.models import AnonymousUser, Permission, User
from django.db import OperationalError
from guardian.utils import get_anonymous_user

from assistant.schema import schema
from security.api import rate
from security.gate import Rule
from tests.endpoint import host
from tests.endpoint.host import ask, codes


@pytest.mark.parametrize("query", ["{ box { label } }", "{ __schema { types { name } } }", "{ nonsense }", "{"])
def test_a_stranger_learns_nothing(query, db):
    for user in (AnonymousUser(), User(username="left", is_active=False), get_anonymous_user(), None):
        body = ask(user, query)
        assert (body["data"], codes(body)) == (None, ["UNAUTHENTICATED"])


@pytest.mark.parametrize(
    "query", ["{ public }", "{ ...F } fragment F on Query { public }", "{ box { root { public } } }"]
)
def test_a_root_field_with_no_rule_is_refused_even_to_a_superuser(query, admin_user):
    for _again in range(2):
        body = ask(admin_user, query)
        assert (body["data"], codes(body)) == (None, ["FORBIDDEN"])


def test_each_of_our_root_fields_has_a_rule():
    for root in (schema.query, schema.mutation):
        for field in root.__strawberry_definition__.fields:
            assert any(isinstance(extension, Rule) for extension in field.extensions), field.name


def test_a_rule_asks_for_its_permission(ana):
    assert codes(ask(ana, "{ guarded }")) == ["FORBIDDEN"]
    ana.user_permissions.add(Permission.objects.get(codename="view_group"))
    assert ask(User.objects.get(pk=ana.pk), "{ guarded }")["data"] == {"guarded": True}


@pytest.mark.parametrize("query", ["{ broken }", "{ box { inner { broken } } }", "{ box { mistyped } }"])
def test_a_fault_is_masked_and_logged_once(query, ana, caplog):
    body = ask(ana, query)
    assert codes(body) == ["INTERNAL_ERROR"]
    assert body["errors"][0]["path"]
    assert "secret" not in str(body)
    assert [record.name for record in caplog.records] == ["usher"]
    assert "secret" in caplog.text


def test_a_fault_in_the_gate_itself_is_masked(ana, monkeypatch):
    def fail(*args, **kwargs):
        raise OperationalError("secret")

    monkeypatch.setattr(rate, "spend", fail)
    body = ask(ana, "{ box { label } }")
    assert codes(body) == ["INTERNAL_ERROR"]
    assert "secret" not in str(body)


def test_a_nested_refusal_keeps_its_code_and_the_rest_of_the_answer(ana):
    body = ask(ana, "{ box { label missing denied } }")
    assert body["data"] == {"box": {"label": "box", "missing": None, "denied": None}}
    assert codes(body) == ["NOT_FOUND", "FORBIDDEN"]
    assert "secret" not in str(body)


@pytest.mark.parametrize(
    ("query", "variables", "words"),
    [
        ("{ box {", {}, "Syntax Error"),
        ("{ box { colour } }", {}, "Cannot query field 'colour'"),
        ("{ ...F } fragment F on Query { ...F }", {}, "within itself"),
        ("{ ...F }", {}, "Unknown fragment"),
        ("query A { costly } query B { costly }", {}, "operationName"),
        ("subscription { costly }", {}, "subscription"),
        ("", {}, "no query"),
        ("query ($p: Boolean!) { costly(preview: $p) }", {"p": "yes"}, "$p"),
        ("query ($p: Boolean = true) { costly(preview: $p) }", {"p": None}, "preview"),
        ("query ($p: Boolean = true) { box { label @skip(if: $p) } }", {"p": None}, "if"),
    ],
)
def test_a_clients_mistake_stays_readable_and_is_not_logged(query, variables, words, ana, caplog):
    body = ask(ana, query, **variables)
    assert codes(body) == ["BAD_INPUT"]
    assert words in body["errors"][0]["message"]
    assert not caplog.records


def test_a_hosts_schema_without_the_gate_keeps_its_own_ways_and_ours(ana, caplog):
    assert ask(AnonymousUser(), "{ public }", host.ungated)["data"] == {"public": True}
    assert codes(ask(AnonymousUser(), '{ resolveIntent(text: "x") { url } }', host.ungated)) == ["UNAUTHENTICATED"]
    assert codes(ask(ana, "mutation { reindexResolvers { removed } }", host.ungated)) == ["FORBIDDEN"]
    assert not caplog.records
    assert codes(ask(ana, "{ broken }", host.ungated)) == ["INTERNAL_ERROR"]
    ask(ana, "{ box { broken } }", host.ungated)
    assert [record.name for record in caplog.records] == ["usher", "strawberry.execution"]


@pytest.mark.urls("tests.endpoint.host")
@pytest.mark.parametrize("url", ["/gated/", "/ungated/"])
def test_a_hosts_view_resolves_a_sentence(url, indexed_school, api):
    client = api("registrar")
    query = '{ resolveIntent(text: "list students") { url } box { label } }'
    data = client.post(url, {"query": query}, "application/json").json()["data"]
    assert data == {"resolveIntent": {"url": "/admin/school/student/"}, "box": {"label": "box"}}
