"""Says what keeps a user from the page that her sentence asks for."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from intents.introspection.names import admin_named
from intents.metadata.specs import ResolverSpec
from intents.programs.list_paths import steps_along
from intents.query.tree import Query, leaves
from intents.resolution import Resolution, Status
from realms.text.translations import localize
from security.caller import Caller
from security.models import Activity
from security.page_requests import page_request
from security.specs import SecuritySpec


def obstacles(hers: Resolution, unrestricted: Resolution) -> list[str]:
    """`unrestricted` is the same sentence as a superuser resolves it."""
    if unrestricted.intent is None or (_is_whole(hers) and hers.url == unrestricted.url):
        return []
    inquiry = hers.inquiry
    found = [closed_to(inquiry.caller, one) for one in _needed(unrestricted) if one.name not in inquiry.permitted]
    if not found and _is_whole(unrestricted) and (hers.status is Status.NO_MATCH or hers.unresolved):
        return [_("It resolves for you, and its page is open to this user. It names a record or a field that is not.")]
    return found


def closed_to(caller: Caller, resolver: ResolverSpec) -> str:
    names = {"title": localize(resolver.title), "user": caller.user.get_username()}
    return _("“%(title)s” is closed to %(user)s: %(reasons)s.") % {
        **names,
        "reasons": "; ".join(_lacks(caller, resolver)),
    }


def _is_whole(resolution: Resolution) -> bool:
    return resolution.status is Status.RESOLVED and not resolution.unresolved


def _needed(resolution: Resolution) -> list[ResolverSpec]:
    """The page itself, and then the lists that the sentence reads."""
    inquiry, query = resolution.inquiry, resolution.query or resolution.interpretation.readings[0].query
    names = [resolution.intent.name] if resolution.intent else []
    names += [inquiry.schema.entities[entity].resolver for entity in _entities(resolution, query)] if query else []
    return [inquiry.catalog.resolvers[name] for name in dict.fromkeys(names)]


def _entities(resolution: Resolution, query: Query) -> Iterator[str]:
    schema = resolution.inquiry.schema
    paths = (getattr(leaf, "path", "") for leaf in leaves(query.where))
    owners = (owner for path in paths for owner, _field in steps_along(schema, query.subject, path))
    return (entity for entity in (query.subject, *owners) if entity in schema.entities)


def _lacks(caller: Caller, resolver: ResolverSpec) -> list[str]:
    security, reasons = resolver.security, []
    if not (security.access or security.has_activity or security.permission):
        return [_("it has no activity and no permission, so nobody has access")]
    model_admin = admin_named(resolver.object_name)
    if model_admin and not model_admin.admin_site.has_permission(page_request(caller.request, model_admin)):
        is_staff = getattr(caller.user, "is_staff", False)
        reasons.append(_("its admin site refuses this user") if is_staff else _("staff status is missing"))
    permissions = [security.permission] if security.permission and not caller.holds(security.permission) else []
    if (standard := security.standard_permission) and not _has_standard(caller, security):
        permissions.insert(0, standard)
    reasons += [_("the permission %(name)s is missing") % {"name": name} for name in permissions]
    activity = dict(zip(Activity.KEY, security.activity_key, strict=True))
    if security.needs_grant and not caller.may_beyond_standard(SecuritySpec(**activity)):
        reasons.append(_("the activity “%(name)s” is not granted") % {"name": Activity(**activity)})
    return reasons or [_("a rule in the project's code refuses it, or it is switched off")]


def _has_standard(caller: Caller, security: SecuritySpec) -> bool:
    return caller.may(SecuritySpec(**security.model_dump(include=set(Activity.KEY) - {"activity_name"})))
