"""The MCP endpoint."""

from functools import partial
from importlib.util import find_spec

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from assistant.mcp.tools import Agent
from security.api.bodies import HttpError, json_body
from security.api.csrf import may_be_forged
from security.api.meter import Meter
from security.api.rate import RateLimitError
from security.api.refusals import refusal_response
from security.caller import Caller
from security.errors import Code, UsherError
from security.middleware import accepts_tokens
from security.token_scopes import TokenScope


def require_sdk() -> None:
    if not find_spec("mcp"):
        raise UsherError(Code.NOT_READY, _("The MCP server needs an extra. Install django-usher[mcp]."))


@partial(accepts_tokens, scope=TokenScope.READ)
@login_not_required  # A client needs a 401, where the middleware would redirect.
@csrf_exempt  # No cookie signs anyone in here.
@require_POST
@cache_control(no_store=True)
def mcp(request: HttpRequest) -> HttpResponse:
    caller = Caller.of(request)
    try:
        if "Authorization" not in request.headers or not caller.is_signed_in or may_be_forged(request):
            raise HttpError(401, _("Send an API token in the header “Authorization: Bearer”."), Code.UNAUTHENTICATED)
        require_sdk()
        message = json_body(request)
        # A tool pays for itself, so that the model reads the refusal and knows to wait.
        if not (isinstance(message, dict) and message.get("method") == "tools/call"):
            Meter.of(caller).pay()
    except HttpError as error:
        return refusal_response(error, error.status)
    except RateLimitError as error:
        response = refusal_response(error, 429)
        response["Retry-After"] = error.retry_after
        return response
    except UsherError as error:
        return refusal_response(error, 501)

    from assistant.mcp.transports import serve_http  # The SDK is optional, and slow to import.

    return serve_http(Agent(caller, f"{request.scheme}://{request.get_host()}"), request)
