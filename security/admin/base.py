"""What Usher's admin pages share."""

from typing import Any

from django.db.models import Count, Model, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import reverse

from security.admin.versions import VersionedAdmin
from security.caller import Caller
from security.scopes import find_scope
from security.specs import permission_name


class OperatorAdmin(VersionedAdmin):
    class Media:
        css = {"all": ["usher/operator/operator.css"]}

    def url_of(self, model: type[Model], view: str, *args: object) -> str | None:
        """A page of another admin on this site, if the site has it."""
        if not self.admin_site.is_registered(model):
            return None
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}"
        return reverse(name, args=args, current_app=self.admin_site.name)

    def render_page(self, request: HttpRequest, template: str, title: str, **context: Any) -> TemplateResponse:
        request.current_app = self.admin_site.name
        context |= {**self.admin_site.each_context(request), "opts": self.opts, "title": title, "subtitle": None}
        return TemplateResponse(request, f"usher/operator/{template}", context)


def holds(request: HttpRequest, model: type[Model], *actions: str) -> bool:
    """Whether she may do any of these to all of the model's rows."""
    return any(Caller.of(request).holds(permission_name(model, action)) for action in actions)


def in_scope(request: HttpRequest, model: type[Model]) -> QuerySet[Any]:
    """The users or roles that exist for her. A project that gives them neither a scope nor an admin hides none."""
    return Caller.of(request).scope(model) if find_scope(model) else model._default_manager.all()


def count_of(rows: QuerySet[Any], field: str, outer: str = "pk") -> Coalesce:
    """A count that, unlike a join, does not multiply with the joins of a search."""
    counted = rows.filter(**{field: OuterRef(outer)}).order_by().values(field).annotate(count=Count("*"))
    return Coalesce(Subquery(counted.values("count")), 0)
