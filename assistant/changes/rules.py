"""What the setting and the operators' rules leave a caller of the changes that the admin allows her."""

from collections.abc import Iterator

from django.contrib.admin import ModelAdmin
from django.db.models import Model
from django.utils.translation import gettext as _

from assistant.changes.plans import ChangeKind, RefusalError
from assistant.models import ChangeRule
from assistant.transactions import own_database
from intents.metadata.store import security_spec
from security.caller import Caller
from security.conf import options
from security.permissions.access import register_guarded
from security.specs import SecuritySpec


def target_of(model: type[Model], kind: ChangeKind, action: str = "") -> str:
    """As in `auth.user:edit` and `auth.user:action:deactivate`."""
    return ":".join(filter(None, (model._meta.label_lower, kind, action)))


def turned_off() -> str:
    return _("Changes by sentence are turned off here.")


def enforce(caller: Caller, model_admin: ModelAdmin, kind: ChangeKind, action: str = "") -> list[ChangeRule]:
    """The rules that apply, if she passes them all. A model's rules hold for its proxies and subclasses too."""
    if not options().admin_changes:
        raise RefusalError(turned_off())
    targets = [target_of(model, kind, action) for model in (model_admin.model, *model_admin.opts.get_parent_list())]
    rules = list(ChangeRule.objects.using(own_database()).filter(target__in=targets).select_related("activity"))
    for rule in rules:
        if not rule.is_enabled:
            raise RefusalError(_("That change cannot be made by sentence here. Use the admin's own page."))
        if rule.activity and not _performs(caller, security_spec(rule.activity)):
            raise RefusalError(_("You do not have permission to make that change by sentence."))
    return rules


def _performs(caller: Caller, security: SecuritySpec) -> bool:
    """A grant on some row says nothing about the rows of a change."""
    return caller.may(security) and (not security.standard_permission or caller.holds(security.standard_permission))


@register_guarded
def _guarded() -> Iterator[tuple[SecuritySpec, str]]:
    for rule in ChangeRule.objects.filter(is_enabled=True).exclude(activity=None).select_related("activity"):
        yield security_spec(rule.activity), rule.target
