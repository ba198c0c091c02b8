"""Sends one request to an OpenAI-compatible server. The SDK retries it; this bounds the whole wait."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from contextvars import ContextVar
from functools import cache, cached_property
from threading import Lock, Thread
from time import monotonic
from typing import Any

from pydantic import HttpUrl, SecretStr

FAILURES_BEFORE_REST = 2
REST = 30.0
"""Seconds for which a server that keeps failing is left alone."""

_TOO_SLOW = "the server did not answer in time"
_deadline: ContextVar[float] = ContextVar("usher_model_deadline")


class ModelError(Exception):
    """No usable answer came. The message is safe to log. `detail` is the server's, and may quote the request."""

    def __init__(self, message: str, detail: str = "") -> None:
        super().__init__(message)
        self.detail = detail


class RejectedError(ModelError):
    """The server does not take a request of that shape."""


class UnavailableError(ModelError):
    """The server is down or overloaded."""


class TooSlowError(UnavailableError):
    def __init__(self) -> None:
        super().__init__(_TOO_SLOW)


class Breaker:
    """Spares requests the wait for a server that is down. After each rest, one request finds out if it still is."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._failures = 0
        self._failed_at = 0.0

    def admit(self) -> None:
        with self._lock:
            if self._failures >= FAILURES_BEFORE_REST:
                if monotonic() - self._failed_at < REST:
                    raise ModelError("the server failed a moment ago, and was not asked")
                self._failed_at = monotonic()

    def note(self, *, is_up: bool) -> None:
        with self._lock:
            self._failures = 0 if is_up else self._failures + 1
            self._failed_at = monotonic()


class Endpoint:
    """One of a server's APIs."""

    def __init__(self, resource: Any, most_bytes: int) -> None:
        self._create: Callable[..., Any] = resource.with_streaming_response.create
        self._most_bytes = most_bytes
        self.breaker = Breaker()

    def post(self, seconds: float, breaker: Breaker | None = None, **request: Any) -> bytes:
        """The body of the answer. It comes, or a ModelError is raised, within `seconds`."""
        if seconds <= 0:
            raise ModelError(_TOO_SLOW)
        breaker, is_up = breaker or self.breaker, True
        breaker.admit()
        try:
            return self._await(monotonic() + seconds, request)
        except UnavailableError:
            is_up = False
            raise
        finally:
            breaker.note(is_up=is_up)

    def _await(self, deadline: float, request: dict[str, Any]) -> bytes:
        # The SDK's timeout applies to each read, so retries, a trickle or a stalled DNS lookup would outlast it.
        outcome: Future[bytes] = Future()

        def run() -> None:
            _deadline.set(deadline)
            try:
                outcome.set_result(self._exchange(request))
            except Exception as error:  # The SDK, the transport and TLS each fail in their own way.
                outcome.set_exception(_classify(error))

        Thread(target=run, name="usher-model", daemon=True).start()
        try:
            return outcome.result(deadline - monotonic())
        except TimeoutError:
            raise TooSlowError from None

    def _exchange(self, request: dict[str, Any]) -> bytes:
        body = bytearray()
        with self._create(**request, timeout=_seconds_left()) as response:
            for chunk in response.iter_bytes():
                body += chunk
                _stop_if_late()
                if len(body) > self._most_bytes:
                    raise ModelError("the answer is too large")
        return bytes(body)


class Server:
    def __init__(self, base_url: HttpUrl, api_key: SecretStr | None) -> None:
        import openai  # Slow to import, and most projects never need it.

        # Left to itself, the SDK would send this server the OpenAI account that it finds in the environment.
        omitted: dict[str, Any] = dict.fromkeys(["OpenAI-Organization", "OpenAI-Project"], openai.omit)
        hooks: dict[str, list[Callable[..., Any]]] = {"request": [_stop_if_late], "response": [_forbid_late_retry]}
        self._sdk = openai.OpenAI(
            base_url=str(base_url),
            api_key=(api_key.get_secret_value().strip() if api_key else "") or "none",
            default_headers=omitted,
            http_client=openai.DefaultHttpxClient(follow_redirects=False, event_hooks=hooks),
        )

    @cached_property
    def chat(self) -> Endpoint:
        return Endpoint(self._sdk.chat.completions, most_bytes=1_000_000)

    @cached_property
    def embeddings(self) -> Endpoint:
        return Endpoint(self._sdk.embeddings, most_bytes=50_000_000)


@cache
def server_at(base_url: HttpUrl, api_key: SecretStr | None) -> Server:
    """One for each process, which keeps its connections and its breakers."""
    return Server(base_url, api_key)


def _seconds_left() -> float:
    if (seconds := _deadline.get() - monotonic()) <= 0:
        raise TooSlowError
    return seconds


def _stop_if_late(request: object = None) -> None:
    """Nobody would read the answer to a retry after the deadline, but the project would pay for it."""
    _seconds_left()


def _forbid_late_retry(response: Any) -> None:
    """If the server asks for a longer pause than there is time for, the local answer need not wait."""
    with suppress(ValueError):
        if float(response.headers.get("Retry-After", 0)) >= _seconds_left():
            response.headers["X-Should-Retry"] = "false"


def _classify(error: Exception) -> ModelError:
    import openai

    if isinstance(error, ModelError):
        return error
    if isinstance(error, openai.APITimeoutError):
        return TooSlowError()
    if not isinstance(error, openai.APIStatusError):
        return UnavailableError("the connection failed", repr(error.__cause__ or error))
    status = error.status_code
    message = f"the server answered with HTTP {status}"
    if status in (408, 429) or status >= 500:
        return UnavailableError(message, error.message)
    return (RejectedError if status in (400, 422) else ModelError)(message, error.message)
