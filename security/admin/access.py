"""The table of roles against activities."""

from typing import Any

from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from security.admin.base import OperatorAdmin, holds, in_scope
from security.models import Activity, Role
from security.permissions.access import Guard, Holdings, guards

ROWS_PER_PAGE = 100
MOST_ROLES = 30


class LinksToAccess(OperatorAdmin):
    change_list_template = "usher/operator/access_list.html"

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"access_url": _access_url(self, request), **(extra_context or {})})


def access_view(model_admin: OperatorAdmin, request: HttpRequest) -> HttpResponse:
    if not _access_url(model_admin, request):
        raise PermissionDenied
    words, role_name = request.GET.get("q", "").lower().split(), request.GET.get("role", "").replace("\0", "")
    matching = in_scope(request, Group).filter(name__icontains=role_name.strip()).order_by("name")
    roles = list(matching[:MOST_ROLES])
    found = [guard for guard in guards() if all(word in _searched(guard) for word in words)]
    page = Paginator(found, ROWS_PER_PAGE).get_page(request.GET.get("p"))
    holdings, may_grant = Holdings(roles), holds(request, Group, "change")
    urls = [model_admin.url_of(Role, "change", role.pk) if may_grant else None for role in roles]
    rows = [
        (
            guard,
            needs_of(guard),
            [(role, holdings.reach(role, guard), url) for role, url in zip(roles, urls, strict=True)],
        )
        for guard in page
    ]
    return model_admin.render_page(
        request,
        "access.html",
        gettext("Who can reach what"),
        roles=roles,
        more_roles=matching.count() - len(roles),
        rows=rows,
        page=page,
        numbers=page.paginator.get_elided_page_range(page.number),
        may_grant=may_grant,
    )


def needs_of(guard: Guard) -> str:
    if guard.security.access:
        return gettext("being signed in")
    needs = [*guard.permissions, *([gettext("a grant of the activity")] if guard.security.needs_grant else [])]
    return " + ".join(needs) or gettext("nothing opens it")


def _searched(guard: Guard) -> str:
    return " ".join([str(guard.activity or ""), *guard.permissions, *guard.titles]).lower()


def _access_url(model_admin: OperatorAdmin, request: HttpRequest) -> str | None:
    may_see = holds(request, Activity, "view", "change") and holds(request, Group, "view", "change")
    return model_admin.url_of(Activity, "access") if may_see else None
