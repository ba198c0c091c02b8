"""An answer's own page and its download. Both are computed anew for whoever opens the link."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import capfirst, slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from assistant.answers import downloads
from assistant.answers.pages import TablePage
from assistant.markup import csp_nonce
from intents.introspection.schema import LiveSchema
from intents.metadata.catalog import current_catalog
from intents.pipeline.context import Context
from intents.programs.result_links import DOWNLOAD_PERMISSION, QUERY_KEY, TIME_ZONE_KEY, download_url, linked_result
from intents.query.checking import check
from intents.query.results import Result
from intents.query.serialization import decode
from intents.query.shapes import rows_behind
from intents.query.words import Words
from security.api.meter import Meter
from security.api.refusals import forbidden
from security.caller import Caller
from security.errors import Code, UsherError
from security.scopes import routed_sites

_STATUSES = {Code.FORBIDDEN: 403, Code.RATE_LIMITED: 429}


def _of_result(view: Callable[[HttpRequest, Result], HttpResponseBase]) -> Callable[[HttpRequest], HttpResponseBase]:
    """Gives a view the link's result, behind the admin site's own sign-in and within the API's rate."""

    @login_not_required  # The site sends a stranger to its own login page.
    @require_safe
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        caller = Caller.of(request)
        if not (sites := routed_sites()):
            raise Http404
        site = next((site for site in sites if site.has_permission(request)), sites[0])

        def admitted(request: HttpRequest) -> Any:
            meter = Meter.of(caller)
            try:
                caller.require_sign_in()
                with meter.measuring():
                    meter.use(is_costly=True, is_preview=False)
                    result = _result(caller)
                    own_site = result.schema.admin(result.query.subject).admin_site
                    return own_site.admin_view(view)(request, result)
            except UsherError as error:
                return _page(request, site, {"problem": str(error)}, _STATUSES.get(error.code, 400))

        return site.admin_view(admitted)(request)

    return guarded


@_of_result
def answer(request: HttpRequest, result: Result) -> HttpResponse:
    schema, query = result.schema, result.query
    context = {
        "title": result.summary,
        "nonce": csp_nonce(request),
        "table": TablePage(result, request.GET),
        "list_name": capfirst(Words(schema).noun(query.subject, is_plural=True)),
        "list_url": result.link(rows_behind(query)),
        "download_url": download_url(schema, query, result.time_zone),
    }
    return _page(request, schema.admin(query.subject).admin_site, context)


@_of_result
def download(request: HttpRequest, result: Result) -> StreamingHttpResponse:
    if not result.schema.caller.holds(DOWNLOAD_PERMISSION):
        raise forbidden()
    name = slugify(Words(result.schema).noun(result.query.subject, is_plural=True), allow_unicode=True) or "rows"
    response = StreamingHttpResponse(downloads.lines(result), content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.csv") or "attachment"
    return response


def _result(caller: Caller) -> Result:
    schema, parameters = LiveSchema.of(caller, current_catalog()), caller.request.GET
    query = check(schema, decode(parameters.get(QUERY_KEY, "")))
    context = Context.parse(time_zone=parameters.get(TIME_ZONE_KEY))
    return linked_result(schema, check(schema, downloads.as_table(schema, query)), context)


def _page(request: HttpRequest, site: AdminSite, context: dict[str, Any], status: int = 200) -> HttpResponse:
    request.current_app = site.name
    return render(
        request, "usher/answer.html", {**site.each_context(request), "title": _("Answer"), **context}, status=status
    )
