"""A host that mounts Usher's types beside fields of its own, with the gate and without it."""

import strawberry
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import JsonResponse
from django.urls import path
from strawberry.django.views import AsyncGraphQLView, GraphQLView
from strawberry.schema.config import StrawberryConfig

from assistant import schema as usher
from security.caller import build_request
from security.errors import Code, UsherError
from security.gate import Gate, Rule
from security.middleware import accepts_tokens
from tests.urls import urlpatterns as usual

runs = []


@strawberry.type
class Box:
    label: str = "box"

    @strawberry.field
    def inner(self) -> "Box":
        return Box()

    @strawberry.field
    def broken(self) -> str | None:
        raise RuntimeError("secret")

    @strawberry.field
    def mistyped(self) -> int | None:
        return "secret"

    @strawberry.field
    def missing(self) -> str | None:
        raise UsherError(Code.NOT_FOUND, "No such thing.")

    @strawberry.field
    def denied(self) -> str | None:
        raise PermissionDenied("secret")

    @strawberry.field
    def root(self) -> "Query":
        return Query()


@strawberry.type
class Query(usher.Query):
    @strawberry.field(extensions=[Rule()])
    def box(self) -> Box:
        return Box()

    @strawberry.field(extensions=[Rule()])
    def broken(self) -> str:
        raise RuntimeError("secret")

    @strawberry.field(extensions=[Rule("auth.view_group")])
    def guarded(self) -> bool:
        return True

    @strawberry.field(extensions=[Rule(is_costly=True)])
    def costly(self, preview: bool = False) -> bool:
        runs.append(preview)
        return connection.in_atomic_block

    @strawberry.field(extensions=[Rule()])
    def total(self, numbers: list[int]) -> int:
        return sum(numbers)

    @strawberry.field
    def public(self) -> bool:
        return True


@strawberry.type
class AsyncQuery(Query):
    @strawberry.field(extensions=[Rule("auth.view_group")])
    async def group_count(self) -> int:
        return await Group.objects.acount()

    @strawberry.field(extensions=[Rule()])
    async def broken_later(self) -> str:
        raise RuntimeError("secret")


_BATCHES = StrawberryConfig(batching_config={"max_operations": 50})
gated = strawberry.Schema(Query, usher.Mutation, extensions=[Gate], config=_BATCHES)
ungated = strawberry.Schema(Query, usher.Mutation, config=_BATCHES)


def ask(user, query, schema=gated, **variables):
    result = schema.execute_sync(query, variables, context_value={"request": build_request(user)})
    return {"data": result.data, "errors": [error.formatted for error in result.errors or ()]}


def codes(body):
    return [error["extensions"]["code"] for error in body.get("errors", ())]


def aliased(field, count):
    return " ".join(f"a{number}: {field}" for number in range(count))


@accepts_tokens
async def who(request):
    return JsonResponse({"name": (await request.auser()).username})


urlpatterns = [
    *usual,
    path("gated/", accepts_tokens(GraphQLView.as_view(schema=gated))),
    path("ungated/", GraphQLView.as_view(schema=ungated)),
    path(
        "async/gated/",
        AsyncGraphQLView.as_view(schema=strawberry.Schema(AsyncQuery, usher.Mutation, extensions=[Gate])),
    ),
    path("async/ungated/", AsyncGraphQLView.as_view(schema=strawberry.Schema(AsyncQuery, usher.Mutation))),
    path("who/", who),
]
