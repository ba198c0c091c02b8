"""The GraphQL endpoint, after the GraphQL over HTTP specification."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, JsonResponse, UnreadablePostError
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import csrf_exempt
from pydantic import BaseModel, Field, ValidationError
from pydantic_core import from_json
from strawberry.http import process_result
from strawberry.schema.exceptions import InvalidOperationTypeError
from strawberry.types import ExecutionResult
from strawberry.types.graphql import OperationType

from assistant.graphiql import graphiql
from assistant.schema import schema
from security.api.csrf import may_be_forged
from security.api.refusals import refusal_response
from security.conf import options
from security.errors import Code, UsherError
from security.middleware import accepts_tokens

JSON = "application/json; charset=utf-8"
GRAPHQL_JSON = "application/graphql-response+json; charset=utf-8"
HTML = "text/html; charset=utf-8"

_STATUSES = {Code.UNAUTHENTICATED: 401, Code.FORBIDDEN: 403, Code.RATE_LIMITED: 429, Code.INTERNAL_ERROR: 500}


class Parameters(BaseModel, strict=True):
    query: str
    operation_name: str | None = Field(None, alias="operationName")
    variables: dict[str, Any] | None = None
    extensions: dict[str, Any] | None = None


class HttpError(UsherError):
    """A request that never reaches GraphQL."""

    def __init__(self, status: int, message: str, code: Code = Code.BAD_INPUT) -> None:
        super().__init__(code, message)
        self.status = status


@accepts_tokens
@login_not_required  # The gate answers a stranger with a code, where the middleware would redirect.
@csrf_exempt  # `may_be_forged` checks instead, and knows a session from a token.
@cache_control(no_store=True)
def graphql(request: HttpRequest) -> HttpResponse:
    accepted = _accepted_type(request)
    if accepted == HTML and request.method == "GET" and options().graphiql:
        return graphiql(request)
    try:
        response = _respond(_execute(request), has_statuses=accepted == GRAPHQL_JSON)
    except HttpError as error:
        response = refusal_response(error, error.status)
        if error.status == 405:
            response["Allow"] = "POST" if request.method == "GET" else "GET, POST"
    except Exception as error:
        response = refusal_response(error, 500)
    response["Content-Type"] = GRAPHQL_JSON if accepted == GRAPHQL_JSON else JSON
    return response


def _accepted_type(request: HttpRequest) -> str | None:
    try:
        return request.get_preferred_type([JSON, GRAPHQL_JSON, HTML])
    except (ValueError, LookupError):  # A malformed Accept header.
        return None


def _execute(request: HttpRequest) -> ExecutionResult:
    parameters = _parameters(request)
    if may_be_forged(request):
        raise HttpError(403, _("The CSRF token is missing or wrong. Reload the page."), Code.CSRF_FAILED)
    try:
        return schema.execute_sync(
            parameters.query,
            parameters.variables,
            context_value={"request": request},
            operation_name=parameters.operation_name or None,
            allowed_operation_types=OperationType.from_http("GET" if request.method == "GET" else "POST"),
        )
    except InvalidOperationTypeError:
        raise HttpError(405, _("Send a mutation with POST.")) from None


def _parameters(request: HttpRequest) -> Parameters:
    if request.method not in ("GET", "POST"):
        raise HttpError(405, _("Use GET or POST."))
    try:
        given = _from_url(request) if request.method == "GET" else _from_body(request)
        if not isinstance(given, dict):
            raise HttpError(400, _("The body must be one JSON object. Batches are not accepted."))
        return Parameters.model_validate(given)
    except ValidationError as error:
        raise HttpError(400, " ".join(f"{item['loc'][0]}: {item['msg']}." for item in error.errors())) from None
    except (ValueError, UnreadablePostError) as error:
        raise HttpError(400, _("The request is not valid JSON in UTF-8: %(reason)s.") % {"reason": error}) from None
    except (RequestDataTooBig, TooManyFieldsSent):
        raise HttpError(413, _("The request is too large."), Code.LIMIT_EXCEEDED) from None


def _from_url(request: HttpRequest) -> dict[str, Any]:
    _check_size(len(request.META.get("QUERY_STRING", "")))
    return {
        name: from_json(value, allow_inf_nan=False) if name in ("variables", "extensions") else value
        for name, value in request.GET.dict().items()
        if value
    }


def _from_body(request: HttpRequest) -> Any:
    # No HTML form can send this type, so another site's page must pass CORS first.
    if request.content_type != "application/json":
        raise HttpError(415, _("Send the body as application/json."))
    _check_size(int(request.META.get("CONTENT_LENGTH") or 0))
    _check_size(len(request.body))  # A chunked body declares no length.
    # Unlike `json`, this parser refuses lone surrogates and deep nesting.
    return from_json(request.body.decode("utf-8-sig"), allow_inf_nan=False)


def _check_size(size: int) -> None:
    if size > (limit := options().max_body_size):
        raise HttpError(413, _("A request may have up to %(limit)d bytes.") % {"limit": limit}, Code.LIMIT_EXCEEDED)


def _respond(result: ExecutionResult, *, has_statuses: bool) -> HttpResponse:
    """A client that asks for plain JSON cannot tell our status from a proxy's, so it always gets 200."""
    body = process_result(result)
    if result.data is not None or not result.errors or any(error.path for error in result.errors):
        return JsonResponse(body)
    reason = result.errors[0].extensions or {}
    if has_statuses:
        del body["data"]  # Nothing ran.
    response = JsonResponse(body, status=_STATUSES.get(reason["code"], 400) if has_statuses else 200)
    if response.status_code == 401:
        response["WWW-Authenticate"] = "Bearer"
    if "retryAfter" in reason:
        response["Retry-After"] = reason["retryAfter"]
    return response
