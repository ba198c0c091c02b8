"""What an inline shows one caller."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.contrib.admin.options import InlineModelAdmin
from django.db.models import QuerySet
from django.forms.models import BaseInlineFormSet, BaseModelFormSet

from security.declarations import admin_option
from security.page_requests import page_request
from security.permissions.record_pages import Label, overrides
from security.permissions.rows import intersect, unsliced
from security.scopes import registered_scope

if TYPE_CHECKING:
    from security.permissions.visibility import Keys, Visibility


class InlineVisibility:
    """An inline's rows are visible through the pages of their parents."""

    def __init__(self, parent: "Visibility", inline: InlineModelAdmin, parents: "Keys") -> None:
        self.parent, self.admin, self.model, self._parents = parent, inline, inline.model, parents
        self.foreign_key: Any = _foreign_key(inline)
        self.is_complete = parents is None and not overrides(inline, "get_queryset")
        """Whether it shows all the related rows of every parent."""

    @cached_property
    def rows(self) -> QuerySet[Any]:
        parents = self.parent.rows if self._parents is None else self.parent.rows.filter(pk__in=self._parents)
        rows = unsliced(self.admin.get_queryset(page_request(self.parent.request, self.parent.admin, "change", 0)))
        if registered_scope(self.model):
            rows = intersect(rows, self.parent.caller.scope(self.model))
        return rows.filter(**{f"{self.foreign_key.name}__pk__in": parents.order_by().values("pk")})

    @cached_property
    def listed(self) -> frozenset[str]:
        """The paths that it prints on each of those pages."""
        parents, printed = self._parents, self._form[0]
        always = (path for path, keys in printed.items() if keys is None or (parents is not None and parents <= keys))
        return frozenset([*always, self.foreign_key.name, *admin_option(self.admin, "readable")])

    def reads(self, path: str) -> bool:
        return path in self.listed

    def label(self, relation: str) -> Label | None:
        return self._form[1].get(relation)

    @cached_property
    def _form(self) -> tuple[dict[str, "Keys"], Mapping[str, Label]]:
        return self.parent.read_form(self.admin)


def is_plain(inline: InlineModelAdmin) -> bool:
    """Whether its rows are those of its queryset that refer to the parent."""
    formset = inline.formset
    is_whole = issubclass(formset, BaseInlineFormSet) and formset.get_queryset is BaseModelFormSet.get_queryset
    return is_whole and _foreign_key(inline) is not None


def _foreign_key(inline: InlineModelAdmin) -> Any:
    keys = (
        field
        for field in inline.model._meta.fields
        if field.related_model and issubclass(inline.parent_model, field.related_model._meta.concrete_model)
    )
    return next((field for field in keys if inline.fk_name in (None, field.name)), None)
