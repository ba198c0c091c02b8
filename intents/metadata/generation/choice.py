"""Which admins generation reads, and the choice that it remembers."""

from collections.abc import Sequence

from django.apps import apps
from django.contrib.admin import ModelAdmin
from django.urls import NoReverseMatch

from intents.introspection.names import admin_url, object_name_of
from intents.mixins import IntentAdminMixin
from intents.models import GenerationChoice, IntentResolver
from security.errors import Code, UsherError
from security.scopes import admin_sites


def select_admins(labels: Sequence[str] = (), *, everything: bool = False) -> list[ModelAdmin]:
    """The admins of these apps or models, or with no labels those that have the mixin. Never Usher's own."""
    routed = _routed_admins()
    if everything or not labels:
        return [model_admin for model_admin in routed if everything or isinstance(model_admin, IntentAdminMixin)]
    for label in labels:
        if not any(_is_named(model_admin, [label]) for model_admin in routed):
            raise UsherError(
                Code.BAD_INPUT, f"No admin is registered for {label!r}. Give app_label or app_label.model."
            )
    return [model_admin for model_admin in routed if _is_named(model_admin, labels)]


def last_choice() -> GenerationChoice:
    """Every admin, in a project that has generated nothing yet."""
    return GenerationChoice.objects.first() or GenerationChoice(everything=not generated_objects())


def remember(choice: GenerationChoice) -> None:
    columns = {"labels": choice.labels, "everything": choice.everything, "username": choice.username}
    GenerationChoice.objects.update_or_create(pk=choice.pk, defaults=columns)


def admins_to_sync(choice: GenerationChoice) -> list[ModelAdmin]:
    """The chosen admins, and any other that still has resolvers from an earlier run."""
    earlier = generated_objects()
    return [
        model_admin
        for model_admin in _routed_admins()
        if choice.everything
        or object_name_of(model_admin) in earlier
        or (_is_named(model_admin, choice.labels) if choice.labels else isinstance(model_admin, IntentAdminMixin))
    ]


def generated_objects() -> set[str]:
    """The admins and routes that resolvers were generated from."""
    return set(IntentResolver.objects.filter(generated__isnull=False).values_list("generated__object_name", flat=True))


def _is_named(model_admin: ModelAdmin, labels: Sequence[str]) -> bool:
    return any(label.lower() in (model_admin.opts.app_label.lower(), model_admin.opts.label_lower) for label in labels)


def _routed_admins() -> list[ModelAdmin]:
    admins = (
        site.get_model_admin(model)
        for site in admin_sites()
        for model in apps.get_models()
        if site.is_registered(model) and not model._meta.app_label.startswith("usher_")
    )
    return list(filter(_has_routes, admins))


def _has_routes(model_admin: ModelAdmin) -> bool:
    try:
        return bool(admin_url(model_admin, "changelist"))
    except NoReverseMatch:
        return False
