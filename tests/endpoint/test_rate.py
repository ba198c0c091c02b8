import itertools
import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.db.models import F

from security.api import meter
from security.models import Allowance
from tests.endpoint import host
from tests.endpoint.host import aliased, ask, codes

COSTLY, PREVIEW = "{ costly }", "{ costly(preview: true) }"


@pytest.fixture(autouse=True)
def _three_a_minute(settings):
    settings.USHER = {"RATE_LIMIT": 3, "PREVIEW_RATE_LIMIT": 4}


def admitted(user, query, schema=host.gated, **variables):
    """How many of ten tries get through."""
    outcomes = [codes(ask(user, query, schema, **variables)) for _try in range(10)]
    count = outcomes.count([])
    assert outcomes[count:] == [["RATE_LIMITED"]] * (10 - count)
    return count


def let_pass(seconds):
    time = timedelta(seconds=seconds)
    Allowance.objects.update(
        requests_full_at=F("requests_full_at") - time, previews_full_at=F("previews_full_at") - time
    )


@pytest.mark.parametrize("schema", [host.gated, host.ungated])
@pytest.mark.parametrize("query", [COSTLY, "{ box { label } again: box { label } }"])
def test_each_user_has_her_own_rate(query, schema, ana):
    assert admitted(ana, query, schema) == 3
    assert admitted(User.objects.create_user("ben"), query, schema) == 3


def test_it_comes_back_when_the_refusal_says_and_never_piles_up(ana):
    admitted(ana, COSTLY)
    let_pass(ask(ana, COSTLY)["errors"][0]["extensions"]["retryAfter"])
    assert admitted(ana, COSTLY) == 1
    let_pass(3600)
    assert admitted(ana, COSTLY) == 3


@pytest.mark.parametrize("schema", [host.gated, host.ungated])
@pytest.mark.parametrize(
    ("query", "variables"),
    [
        (PREVIEW, {}),
        ("query ($p: Boolean!) { costly(preview: $p) }", {"p": True}),
        ("query ($p: Boolean! = true) { costly(preview: $p) }", {}),
    ],
)
def test_typing_never_uses_up_her_requests(query, variables, schema, ana):
    assert admitted(ana, query, schema, **variables) == 4
    assert admitted(ana, "query ($p: Boolean! = true) { costly(preview: $p) }", schema, p=False) == 3


def test_each_costly_field_counts_and_an_operation_runs_whole_or_not_at_all(ana):
    two = f"{{ ...F }} fragment F on Query {{ {aliased('costly', 2)} }}"
    host.runs.clear()
    assert admitted(ana, two) == 1
    assert len(host.runs) == 2
    assert admitted(ana, COSTLY) == 1


@pytest.mark.parametrize("schema", [host.gated, host.ungated])
def test_heavy_work_counts_for_more_even_into_debt(schema, ana, monkeypatch):
    def each_takes(seconds):
        monkeypatch.setattr(meter, "thread_time", itertools.count(step=seconds).__next__)

    each_takes(14)  # One of four previews a minute pays for 7.5 seconds.
    assert admitted(ana, PREVIEW, schema) == 2
    let_pass(3600)
    each_takes(1000)
    assert admitted(ana, PREVIEW, schema) == 1
    assert 25 < ask(ana, PREVIEW, schema)["errors"][0]["extensions"]["retryAfter"] <= 30
    each_takes(9)
    assert admitted(ana, COSTLY, schema) == 3


def test_an_invalid_query_counts_too(ana):
    assert codes(ask(ana, "{ nonsense }")) == ["BAD_INPUT"]
    assert admitted(ana, COSTLY) == 2


def test_a_request_that_could_never_fit_is_not_told_to_wait(ana):
    assert codes(ask(ana, f"{{ {aliased('costly', 4)} }}")) == ["LIMIT_EXCEEDED"]
    assert admitted(ana, COSTLY) == 3


@pytest.mark.urls("tests.endpoint.host")
@pytest.mark.parametrize("url", ["/gated/", "/ungated/"])
def test_a_batch_does_not_dodge_it(url, ana, api):
    answers = api(ana).post(url, json.dumps([{"query": COSTLY}] * 4), "application/json").json()
    assert [codes(answer) for answer in answers] == [[], [], [], ["RATE_LIMITED"]]


def test_it_costs_one_statement_or_none_when_off(ana, settings, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert codes(ask(ana, f"{{ {aliased('costly', 2)} costly(preview: true) box {{ label }} }}")) == []
    settings.USHER = {"RATE_LIMIT": None, "PREVIEW_RATE_LIMIT": 1}
    with django_assert_num_queries(0):
        assert admitted(ana, COSTLY) == admitted(ana, PREVIEW) == 10


@pytest.mark.parametrize(("accept", "status"), [("application/json", 200), ("application/graphql-response+json", 429)])
def test_over_http(accept, status, bearer):
    responses = [bearer.get("/usher/graphql/", {"query": "{__typename}"}, headers={"Accept": accept}) for _ in range(4)]
    assert [response.status_code for response in responses] == [200, 200, 200, status]
    assert codes(responses[-1].json()) == ["RATE_LIMITED"]
    assert 0 < int(responses[-1]["Retry-After"]) <= 20


def test_connections_that_race_share_it_exactly(transactional_db, ana):
    def try_apart(_number):
        try:
            return codes(ask(ana, COSTLY))
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(try_apart, range(16))) == [[]] * 3 + [["RATE_LIMITED"]] * 13
