"""Health and readiness, for a load balancer or an orchestrator."""

import logging
from collections.abc import Callable
from http import HTTPStatus

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse

from intents.index.status import is_ready
from intents.warmup import warm_up

logger = logging.getLogger(__name__)

View = Callable[[HttpRequest], HttpResponse]


def probe_middleware(get_response: View) -> View:
    """Answer ahead of the host check and the HTTPS redirect: a probe calls by address, over plain HTTP."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info == "/healthz":
            return _answer(None)
        if request.path_info == "/readyz":
            return _answer(get_ready())
        return get_response(request)

    return middleware


def get_ready() -> str | None:
    """Load what this process needs to resolve a sentence, or name what stands in the way. Details go to the log."""
    try:
        if not is_ready():
            return "index_not_built"
        return None if warm_up() else "model_unavailable"
    except DatabaseError as error:
        logger.error("The database is unavailable: %s", error)
        return "database_unavailable"
    except Exception as error:
        logger.error("The embedding model is unavailable: %s", error)
        return "model_unavailable"


def _answer(obstacle: str | None) -> HttpResponse:
    status = HTTPStatus.SERVICE_UNAVAILABLE if obstacle else HTTPStatus.OK
    return JsonResponse({"status": obstacle or "ok"}, status=status, headers={"Cache-Control": "no-store"})
