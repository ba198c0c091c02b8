"""What a GraphQL field declares. It travels with the field, so it holds in a host's schema too."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from asgiref.sync import sync_to_async
from django.http import HttpRequest
from graphql import OperationType
from strawberry import Info
from strawberry.extensions import FieldExtension
from strawberry.types.field import StrawberryField
from strawberry.utils.await_maybe import await_maybe

from security.api.meter import Meter
from security.api.refusals import forbidden, refusal_for
from security.caller import Caller
from security.token_scopes import TokenScope, require_scope

PREVIEW = "preview"
"""A costly field whose argument of this name is true counts against the rate for previews."""


def caller_of(info: Info) -> Caller:
    return caller_in(info.context)


def caller_in(context: Any) -> Caller:
    request: HttpRequest = context["request"] if isinstance(context, dict) else getattr(context, "request", context)
    return Caller.of(request)


def is_in_event_loop() -> bool:
    """Whether the ORM would refuse to run here. A notebook runs synchronous code in a loop, and tells Django so."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return not os.environ.get("DJANGO_ALLOW_ASYNC_UNSAFE")


class Blocking(FieldExtension):
    """For a resolver that uses the ORM. It runs outside the event loop, its work is charged and its faults masked."""

    def resolve(self, next_: Callable[..., Any], source: Any, info: Info, **kwargs: Any) -> Any:
        run = partial(self._run, partial(next_, source, info, **kwargs), info, kwargs)
        return _in_thread(run) if is_in_event_loop() else run()

    async def resolve_async(self, next_: Callable[..., Awaitable[Any]], source: Any, info: Info, **kwargs: Any) -> Any:
        with _masking():
            await sync_to_async(self.admit)(info, kwargs)
            return await next_(source, info, **kwargs)

    def admit(self, info: Info, arguments: dict[str, Any]) -> None:
        """Raises to refuse the field."""

    def _run(self, resolve: Callable[[], Any], info: Info, arguments: dict[str, Any]) -> Any:
        with _masking(), Meter.of(caller_of(info)).measuring():
            self.admit(info, arguments)
            return resolve()


class Rule(Blocking):
    """Who may use a root field, and at what cost."""

    def __init__(
        self, permission: str | None = None, *, is_costly: bool = False, scope: TokenScope | None = None
    ) -> None:
        self.permission = permission
        self.is_costly = is_costly
        """Whether the field resolves a sentence, runs a function or calls a model."""
        self.scope = scope
        """What a token needs. By default any will do for a query, and a mutation needs them all."""

    def admit(self, info: Info, arguments: dict[str, Any]) -> None:
        caller = caller_of(info)
        caller.require_sign_in()
        Meter.of(caller).use(is_costly=self.is_costly, is_preview=arguments.get(PREVIEW) is True)
        usual = TokenScope.ALL if info.operation.operation is OperationType.MUTATION else TokenScope.READ
        require_scope(caller.request, self.scope or usual)
        if self.permission and not caller.holds(self.permission):
            raise forbidden()


def rules_of(field: StrawberryField | None) -> list[Rule]:
    return [extension for extension in field.extensions if isinstance(extension, Rule)] if field else []


@contextmanager
def _masking() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise refusal_for(error) from None


async def _in_thread(run: Callable[[], Any]) -> Any:
    """A resolver may itself return something to await."""
    with _masking():
        return await await_maybe(await sync_to_async(run)())
