"""Each limit, at its default and one over."""

import json

import pytest
from graphql import NoUnusedFragmentsRule, ValidationRule, get_introspection_query
from strawberry import Schema
from strawberry.extensions import AddValidationRules

from security.api import limits as operations
from security.conf import options
from security.gate import Gate
from tests.endpoint import host
from tests.endpoint.host import aliased, ask, codes


def nested(depth):
    return "{ box " + "{ inner " * (depth - 2) + "{ label " + "}" * depth


def nested_through_fragments(depth):
    links = "".join(f"fragment F{n} on Box {{ inner {{ ...F{n + 1} }} }}" for n in range(2, depth))
    return f"{{ box {{ ...F2 }} }} {links} fragment F{depth} on Box {{ ... on Box {{ label }} }}"


def with_tokens(count):
    return "{ total(numbers: [" + "1 " * (count - 9) + "]) }"


def aliased_through_fragments(count):
    return f"{{ box {{ ...F inner {{ ...F }} {aliased('label', count % 2)} }} }} fragment F on Box {{ {aliased('label', count // 2)} }}"  # noqa: E501


def costly_through_fragments(count):
    return f"{{ costly ...F }} fragment F on Query {{ ... on Query {{ {aliased('costly', count - 1)} }} }}"


@pytest.mark.parametrize(
    ("option", "query"),
    [
        ("max_query_depth", nested),
        ("max_query_depth", nested_through_fragments),
        ("max_query_tokens", with_tokens),
        ("max_query_tokens", lambda count: "#\n" * (count - 3) + "{ __typename }"),
        ("max_query_aliases", lambda count: f"{{ {aliased('__typename', count)} }}"),
        ("max_query_aliases", aliased_through_fragments),
        ("max_costly_fields", lambda count: f"{{ {aliased('costly(preview: true)', count)} }}"),
        ("max_costly_fields", costly_through_fragments),
    ],
)
def test_a_query_passes_at_the_limit_and_nothing_runs_past_it(option, query, ana, settings):
    limit = getattr(options(), option)
    assert codes(ask(ana, query(limit))) == []
    host.runs.clear()
    body = ask(ana, query(limit + 1))
    assert (body["data"], codes(body), host.runs) == (None, ["LIMIT_EXCEEDED"], [])
    assert str(limit) in body["errors"][0]["message"]

    settings.USHER = {**settings.USHER, option.upper(): limit - 1}
    assert codes(ask(ana, query(limit))) == ["LIMIT_EXCEEDED"]


def test_fields_that_merge_into_one_cost_one(ana):
    host.runs.clear()
    assert codes(ask(ana, "{" + "costly " * 10 + "}")) == []
    assert len(host.runs) == 1


def test_fragments_that_multiply_are_refused(ana):
    doubling = "".join(f"fragment F{n} on Box {{ ...F{n + 1} ...F{n + 1} }}" for n in range(60))
    assert codes(ask(ana, f"{{ box {{ ...F0 }} }} {doubling} fragment F60 on Box {{ label }}")) == ["LIMIT_EXCEEDED"]


def test_tools_can_read_the_schema_whatever_the_depth_limit(ana, settings):
    settings.USHER = {**settings.USHER, "MAX_QUERY_DEPTH": 2}
    assert ask(ana, get_introspection_query())["data"]["__schema"]["queryType"]["name"] == "Query"


@pytest.mark.urls("tests.endpoint.host")
@pytest.mark.parametrize("url", ["/gated/", "/ungated/"])
def test_a_batch_in_a_hosts_view_shares_one_count_of_costly_fields(url, ana, api):
    limit = options().max_costly_fields
    answers = api(ana).post(url, json.dumps([{"query": "{ costly }"}] * (limit + 1)), "application/json").json()
    assert [codes(answer) for answer in answers] == [[]] * limit + [["LIMIT_EXCEEDED"]]


def test_the_body(ana, api):
    client, limit = api(ana), options().max_body_size
    body = '{"query": "{ __typename }"}'
    assert client.post("/usher/graphql/", body.ljust(limit), "application/json").status_code == 200
    for response in (
        client.post("/usher/graphql/", body.ljust(limit + 1), "application/json"),
        client.get("/usher/graphql/", {"query": "{__typename}".ljust(limit)}),
    ):
        assert (response.status_code, codes(response.json())) == (413, ["LIMIT_EXCEEDED"])


def test_the_sentence_and_a_typed_answer(indexed_school, api):
    client, limit = api("admin"), options().max_sentence_length
    query = "query ($text: String!, $answers: [AnswerInput!]) { resolveIntent(text: $text, answers: $answers) { url } }"
    assert codes(client.run(query, text=("students " * limit)[:limit])) == []
    assert codes(client.run(query, text="a" * (limit + 1))) == ["LIMIT_EXCEEDED"]
    answers = [{"clarificationId": "1", "text": "a" * (limit + 1)}]
    assert codes(client.run(query, text="edit a student", answers=answers)) == ["LIMIT_EXCEEDED"]


def test_a_repeated_query_is_parsed_and_validated_once(ana):
    validated = []

    class Counts(ValidationRule):
        def enter_document(self, node, *args):
            validated.append(node)

    schema = Schema(host.Query, extensions=[Gate, lambda: AddValidationRules([Counts, NoUnusedFragmentsRule])])
    query = "{ box { label } }"
    ask(ana, query)  # Being valid in one schema says nothing of another.
    assert [ask(ana, query, schema)["data"] for _again in range(3)] == [{"box": {"label": "box"}}] * 3
    assert len(validated) == 1
    assert validated[0] is operations.read_operation(query, None).document


def test_only_so_many_short_queries_are_remembered():
    first = operations.read_operation("{ first }", None)
    for number in range(operations.MOST_REMEMBERED):
        operations.read_operation(f"{{ field{number} }}", None)
    assert operations.read_operation("{ first }", None) is not first

    long = "{ first }".ljust(operations.LONGEST_REMEMBERED + 1)
    assert operations.read_operation(long, None) is not operations.read_operation(long, None)
