"""A call's card as a page of its own, where the user confirms what an agent proposed. No token opens it."""

from uuid import UUID

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_deny
from django.views.decorators.csrf import csrf_protect
from django.views.decorators.http import require_http_methods

from assistant.conversations.turns import follow_up
from assistant.functions import calls
from assistant.graphql.types import FunctionCall
from security.api.meter import Meter
from security.caller import Caller
from security.errors import Code, UsherError
from security.scopes import routed_sites

_STATUSES = {Code.NOT_FOUND: 404, Code.FORBIDDEN: 403, Code.STILL_RUNNING: 409, Code.RATE_LIMITED: 429}


@login_not_required  # A project with only an admin has no login page but the admin's.
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@xframe_options_deny
@csrf_protect
def card(request: HttpRequest, call_id: UUID) -> HttpResponse:
    caller, sites = Caller.of(request), routed_sites()
    if not caller.is_signed_in:
        has_own_login = settings.is_overridden("LOGIN_URL") or not sites
        login_url = None if has_own_login else reverse("admin:login", current_app=sites[0].name)
        return redirect_to_login(request.get_full_path(), login_url)
    try:
        if request.method == "POST":
            _press(caller, call_id)
            return HttpResponseRedirect(request.get_full_path())
        stored = calls.find(caller, call_id)
        call = FunctionCall.of(stored)
        others = call.change.row_count - len(call.change.rows) if call.change else 0
        has_own_buttons = bool(stored.confirm_options)
        return _page(request, title=call.title, call=call, other_rows=others, has_own_buttons=has_own_buttons)
    except UsherError as error:
        return _page(request, _STATUSES.get(error.code, 400), title=_("Proposal"), problem=str(error))


def _press(caller: Caller, call_id: UUID) -> None:
    meter, pressed = Meter.of(caller), caller.request.POST
    with meter.measuring():
        meter.use(is_costly=True, is_preview=False)
        if "dismiss" in pressed:
            follow_up(caller, calls.dismiss(caller, call_id))
        else:
            follow_up(caller, calls.confirm(caller, call_id, pressed.get("option", "")))


def _page(request: HttpRequest, status: int = 200, **context: object) -> HttpResponse:
    """A user who may run a function need not be one who may enter the admin."""
    if site := next((site for site in routed_sites() if site.has_permission(request)), None):
        request.current_app = site.name
        context = {**site.each_context(request), "base": "admin/base_site.html", **context}
    return render(request, "usher/call.html", {"base": "admin/base.html", **context}, status=status)
