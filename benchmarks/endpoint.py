"""What the view and the gate add to a request: `python -m benchmarks.endpoint`.

Each case sends a client's whole query with its one field skipped, so that no sentence is resolved.
"""

import os
from collections.abc import Callable
from itertools import count
from random import sample
from statistics import median
from time import perf_counter, process_time
from typing import Any

import django
from django.conf import settings
from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.test import Client, override_settings
from django.urls import include, path

from config import database

ROUNDS = 300
QUERY = """
query ($text: String!, $context: ContextInput, $answers: [AnswerInput!]) {
  resolveIntent(text: $text, context: $context, answers: $answers) @skip(if: true) {
    status url confidence intent { name title } parameters { name label operator value feedback }
    unresolved { text reason } clarification { id question options { id label } } alternatives { name title url }
  }
}"""

urlpatterns: list[Any] = []


def empty(request: HttpRequest) -> JsonResponse:
    assert request.user.is_authenticated
    return JsonResponse({"data": {}})


def measure() -> None:
    import strawberry
    from django.contrib.auth.models import User
    from strawberry.django.views import GraphQLView

    from assistant.schema import Query
    from security.api import tokens

    stock = GraphQLView.as_view(schema=strawberry.Schema(Query))
    urlpatterns.extend([path("", include("assistant.urls")), path("empty/", empty), path("stock/", stock)])
    user = User.objects.create_user("reader")
    session, bearer = Client(), Client(headers={"Authorization": f"Bearer {tokens.issue(user, 'Benchmark')[1]}"})
    session.force_login(user)
    numbers = count()
    off, on = {"RATE_LIMIT": None}, {"RATE_LIMIT": 10**6}
    cases: dict[str, tuple[Client, str, dict[str, Any], Callable[[], str]]] = {
        "An empty view, with a session": (session, "/empty/", off, lambda: QUERY),
        "The endpoint, with the rate off": (session, "/graphql/", off, lambda: QUERY),
        "With the rate on": (session, "/graphql/", on, lambda: QUERY),
        "With the rate on, and a token": (bearer, "/graphql/", on, lambda: QUERY),
        "With the rate on, and a new query": (session, "/graphql/", on, lambda: f"{QUERY} # {next(numbers)}"),
        "Strawberry's view, with no user or gate": (session, "/stock/", off, lambda: QUERY),
    }
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in cases}
    for _round in range(ROUNDS):
        # Shuffled, so that no case always follows the slowest.
        for name, (client, url, usher, query) in sample(list(cases.items()), len(cases)):
            with override_settings(USHER=usher):
                body = {"query": query(), "variables": {"text": "anything"}}
                start, cpu_start = perf_counter(), process_time()
                response = client.post(url, body, "application/json")
                times[name].append((perf_counter() - start, process_time() - cpu_start))
            assert response.json() == {"data": {}}, response.content
    print("Median milliseconds: elapsed, and of this process's CPU")
    for name, samples in times.items():
        elapsed, cpu = (median(seconds) * 1000 for seconds in zip(*samples, strict=True))
        print(f"{elapsed:6.1f} {cpu:6.1f}  {name}")


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    middleware = [*settings.MIDDLEWARE, "security.middleware.BearerTokenMiddleware"]
    with database.available(), override_settings(ROOT_URLCONF=__name__, MIDDLEWARE=middleware, ALLOWED_HOSTS=["*"]):
        name = connection.settings_dict["NAME"]
        connection.creation.create_test_db(verbosity=0, serialize=False)
        try:
            measure()
        finally:
            connection.creation.destroy_test_db(name, verbosity=0)


if __name__ == "__main__":
    main()
