"""The GraphQL endpoint: Strawberry's view, with our limits and the statuses of the GraphQL over HTTP specification."""

from functools import partial
from typing import Any

from cross_web import DjangoHTTPRequestAdapter, HTTPException
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import TooManyFieldsSent
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import csrf_exempt
from strawberry.django.views import GraphQLView
from strawberry.http import GraphQLRequestData
from strawberry.schema.exceptions import InvalidOperationTypeError

from assistant.graphiql import graphiql
from assistant.schema import schema
from security.api.bodies import HttpError, check_size, checked_body, parse_json, too_large
from security.api.csrf import may_be_forged
from security.api.refusals import refusal_response
from security.conf import options
from security.errors import Code
from security.middleware import accepts_tokens
from security.token_scopes import TokenScope

JSON = "application/json; charset=utf-8"
GRAPHQL_JSON = "application/graphql-response+json; charset=utf-8"
HTML = "text/html; charset=utf-8"

_STATUSES = {Code.UNAUTHENTICATED: 401, Code.FORBIDDEN: 403, Code.RATE_LIMITED: 429, Code.INTERNAL_ERROR: 500}


@partial(accepts_tokens, scope=TokenScope.READ)
@login_not_required  # The gate answers a stranger with a code, where the middleware would redirect.
@csrf_exempt  # `may_be_forged` checks instead, and knows a session from a token.
@cache_control(no_store=True)
def graphql(request: HttpRequest) -> HttpResponseBase:
    accepted = _accepted_type(request)
    if accepted == HTML and request.method == "GET" and options().graphiql:
        return graphiql(request)
    try:
        response = _Endpoint(schema, request=request, has_statuses=accepted == GRAPHQL_JSON).run(request)
    except HTTPException as error:
        status = 405 if isinstance(error.__cause__, InvalidOperationTypeError) else error.status_code
        response = refusal_response(HttpError(status, error.reason), status)
        if status == 405:
            response["Allow"] = "POST" if request.method == "GET" else "GET, POST"
    except TooManyFieldsSent:
        response = refusal_response(too_large(), 413)
    except Exception as error:
        response = refusal_response(error, error.status if isinstance(error, HttpError) else 500)
    response["Content-Type"] = GRAPHQL_JSON if accepted == GRAPHQL_JSON else JSON
    return response


def _accepted_type(request: HttpRequest) -> str | None:
    try:
        return request.get_preferred_type([JSON, GRAPHQL_JSON, HTML])
    except (ValueError, LookupError):  # A malformed Accept header.
        return None


class _Request(DjangoHTTPRequestAdapter):
    @property
    def body(self) -> bytes:
        """Left undecoded, so that bytes which are not UTF-8 are the client's error."""
        return self.request.body


class _Endpoint(GraphQLView[Any, None]):
    request_adapter_class = _Request
    has_statuses: bool
    """A client that asks for plain JSON cannot tell our status from a proxy's, so it always gets 200."""

    def should_render_graphql_ide(self, request: Any) -> bool:
        return False

    def parse_http_body(self, request: Any) -> GraphQLRequestData:
        if self.request.method == "GET":
            check_size(len(self.request.META.get("QUERY_STRING", "")))
        else:
            checked_body(self.request)
        given = super().parse_http_body(request)
        assert not isinstance(given, list), "the schema takes no batches"
        if given.query is None or not isinstance(given.operation_name, str | None):
            raise HttpError(400, _("query must be a string, and so must operationName if it is given."))
        if may_be_forged(self.request):
            raise HttpError(403, _("The CSRF token is missing or wrong. Reload the page."), Code.CSRF_FAILED)
        given.operation_name = given.operation_name or None
        return given

    def parse_query_params(self, params: Any) -> dict[str, Any]:
        return super().parse_query_params({name: value for name, value in params.items() if value})

    def decode_json(self, data: str | bytes) -> object:
        given = parse_json(data)
        if self.request.method == "POST" and not isinstance(given, dict):
            raise HttpError(400, _("The body must be one JSON object. Batches are not accepted."))
        return given

    def create_response(self, response_data: Any, sub_response: Any) -> HttpResponseBase:
        errors = response_data.get("errors")
        if response_data["data"] is not None or not errors or any(error.get("path") for error in errors):
            return JsonResponse(response_data)
        reason = errors[0]["extensions"]
        if self.has_statuses:
            del response_data["data"]  # Nothing ran.
        response = JsonResponse(response_data, status=_STATUSES.get(reason["code"], 400) if self.has_statuses else 200)
        if response.status_code == 401:
            response["WWW-Authenticate"] = "Bearer"
        if "retryAfter" in reason:
            response["Retry-After"] = reason["retryAfter"]
        return response
