"""What the programs that open a ModelAdmin's pages share."""

from collections.abc import Iterator
from functools import cached_property

from django.contrib.admin import ModelAdmin
from django.utils.translation import gettext as _

from intents.introspection.lists import ListShape
from intents.introspection.names import admin_named
from intents.metadata.specs import ResolverSpec
from intents.mixins import IntentAdminMixin
from intents.programs import Program
from security.caller import Caller
from security.permissions.admin_pages import may_open
from security.scopes import routed_sites
from security.specs import ActivityType


def _admin(caller: Caller, resolver: ResolverSpec) -> ModelAdmin | None:
    def find() -> ModelAdmin | None:
        model_admin = admin_named(resolver.object_name)
        return model_admin if model_admin and model_admin.admin_site in routed_sites() else None

    return caller.remember(("admin", resolver.object_name), find)


class AdminPage(Program):
    needs_scopes = False

    @classmethod
    def activity(cls, resolver: ResolverSpec) -> ActivityType:
        raise NotImplementedError

    @classmethod
    def problems(cls, resolver: ResolverSpec) -> Iterator[str]:
        if not (model_admin := admin_named(resolver.object_name)):
            problem = _("no admin is registered as %(name)r; name one as site:app_label.model")
            yield problem % {"name": resolver.object_name}
        elif model_admin.admin_site not in routed_sites():
            problem = _("the admin site %(name)r has no routes; add its urls to the URLconf")
            yield problem % {"name": model_admin.admin_site.name}

    @classmethod
    def permits(cls, caller: Caller, resolver: ResolverSpec) -> bool:
        model_admin, security, activity = _admin(caller, resolver), resolver.security, cls.activity(resolver)
        if model_admin is None or not may_open(caller, model_admin, activity):
            return False
        # The admin has answered for its own page. Any other activity that an operator chose is checked on top.
        is_own = security.model is model_admin.model and security.standard_activity_type is activity
        return caller.may_beyond_standard(security) if is_own else caller.may(security)

    @cached_property
    def admin(self) -> ModelAdmin:
        model_admin = _admin(self.caller, self.resolver)
        assert model_admin, "`permits` found it"
        return model_admin

    @property
    def shape(self) -> ListShape:
        return self.caller.remember(("shape", self.admin), lambda: ListShape(self.admin, self.caller.request))

    @property
    def has_mixin(self) -> bool:
        return isinstance(self.admin, IntentAdminMixin)
