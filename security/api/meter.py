"""What one request may spend, and the work that it did."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import perf_counter, thread_time
from typing import Any

from django.db import connections
from django.utils.translation import gettext as _

from security.api import rate
from security.caller import Caller
from security.conf import options
from security.errors import Code, UsherError


class Meter:
    """Counts the costly fields of one HTTP request, over all the operations that a batch may hold."""

    def __init__(self, caller: Caller) -> None:
        self._caller = caller
        self._has_paid = False
        self._paid_fields = 0
        self._used_fields = 0
        self._is_measuring = False
        self._requests = self._previews = 0
        self._seconds = 0.0
        """The work so far, less what was charged for it on top of the requests and previews."""

    @classmethod
    def of(cls, caller: Caller) -> "Meter":
        return caller.remember("meter", lambda: cls(caller))

    def pay(self, *, costly_fields: int = 0, previews: int = 0) -> None:
        """Pay before anything runs, so that no operation is cut off halfway. `previews` are among the fields."""
        if self._used_fields + costly_fields > (limit := options().max_costly_fields):
            message = _("A request may have up to %(limit)d fields that resolve a sentence or run a function.")
            raise UsherError(Code.LIMIT_EXCEEDED, message % {"limit": limit})
        requests = max(costly_fields, 1) - previews
        rate.spend(self._caller, requests=requests, previews=previews)
        self._requests, self._previews = self._requests + requests, self._previews + previews
        self._has_paid = True
        self._paid_fields = self._used_fields + costly_fields

    def use(self, *, is_costly: bool, is_preview: bool) -> None:
        """Count a field as it runs. In a schema with no gate, nothing has been paid for it yet."""
        if is_costly:
            if self._used_fields == self._paid_fields:
                self.pay(costly_fields=1, previews=int(is_preview))
            self._used_fields += 1
        elif not self._has_paid:
            self.pay()

    @contextmanager
    def measuring(self) -> Iterator[None]:
        """Charge for the block's work when it ends. An inner block is part of the outer one."""
        if self._is_measuring or options().rate_limit is None:
            yield
            return
        work, self._is_measuring = _Stopwatch(), True
        try:
            with ExitStack() as stack:
                for connection in connections.all():
                    stack.enter_context(connection.execute_wrapper(work.time_statement))
                yield
        finally:
            self._is_measuring = False
            self._seconds += work.seconds
            if self._has_paid:
                paid = {"requests": self._requests, "previews": self._previews}
                self._seconds -= rate.charge_work(self._caller, self._seconds, **paid)


class _Stopwatch:
    """This thread's processor time and its statements' time. Waiting for anything else costs the host nothing."""

    def __init__(self) -> None:
        self._started = thread_time()
        self._in_database = 0.0

    @property
    def seconds(self) -> float:
        return thread_time() - self._started + self._in_database

    def time_statement(self, execute: Callable[..., Any], *arguments: Any) -> Any:
        started = perf_counter()
        try:
            return execute(*arguments)
        finally:
            self._in_database += perf_counter() - started
