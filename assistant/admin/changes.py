"""The page where an operator switches off or restricts an action, or a model's edits or deletions."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from assistant.changes.plans import ChangeKind
from assistant.changes.rules import target_of
from assistant.models import ChangeRule
from intents.introspection.names import admin_named
from intents.metadata.catalog import current_catalog
from security.admin.base import OperatorAdmin
from security.caller import Caller
from security.errors import contained
from security.page_requests import page_request


@admin.register(ChangeRule)
class ChangeRuleAdmin(OperatorAdmin):
    list_display = ("target", "is_enabled", "activity", "runs_in_browser")
    list_filter = ("is_enabled",)
    list_select_related = ("activity",)
    search_fields = ("target",)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return ("target",) if obj else ()

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name != "target":
            return super().formfield_for_dbfield(db_field, request, **kwargs)
        choices = Caller.of(request).remember(ChangeRule, lambda: _choices(request))
        return forms.ChoiceField(label=capfirst(db_field.verbose_name), choices=[("", "---------"), *choices])


def _choices(request: HttpRequest) -> list[tuple[str, list[tuple[str, str]]]]:
    """By model. One that is on several sites has the actions of all."""
    names = {
        resolver.object_name for resolver in current_catalog().resolvers.values() if resolver.program == "work_with"
    }
    groups: dict[str, dict[str, str]] = {}
    for model_admin in filter(None, map(admin_named, sorted(names))):
        title = f"{capfirst(model_admin.opts.verbose_name_plural)} ({model_admin.opts.label_lower})"
        groups.setdefault(title, {}).update(_targets(request, model_admin))
    return [(title, list(targets.items())) for title, targets in sorted(groups.items())]


def _targets(request: HttpRequest, model_admin: admin.ModelAdmin) -> Iterator[tuple[str, str]]:
    model, nouns = model_admin.model, {"rows": model_admin.opts.verbose_name_plural}
    yield target_of(model, ChangeKind.EDIT), _("Change %(rows)s") % nouns
    yield target_of(model, ChangeKind.DELETE), _("Delete %(rows)s") % nouns
    # An operator may restrict an action that she herself is not offered.
    declared = (model_admin.get_action(action) for action in model_admin.actions or ())
    actions = {action[1]: action[1] for action in declared if action}
    with contained(f"the actions of {model_admin}"):
        actions |= dict(model_admin.get_action_choices(page_request(request, model_admin), []))
    for name, description in actions.items():
        if name != "delete_selected":
            yield target_of(model, ChangeKind.ACTION, name), _("Action: %(action)s") % {"action": description}
