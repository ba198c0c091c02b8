"""Serves a test's own admins, and gives their schema."""

from types import ModuleType

from django.contrib import admin
from django.contrib.auth.models import Permission, User
from django.urls import include, path

from intents.introspection.schema import LiveSchema
from intents.metadata.catalog import current_catalog
from intents.metadata.generation.choice import select_admins
from intents.metadata.generation.run import generate
from intents.query.schema import Source
from realms.text.tokens import Sentence
from security.caller import Caller

DONORS = "trust.donor.list"


def serve(settings, admins):
    """`admins` gives each model's ModelAdmin, or the options of one."""
    site = admin.AdminSite()
    for model, given in admins.items():
        site.register(model, type("Admin", (admin.ModelAdmin,), given) if isinstance(given, dict) else given)
    urls = ModuleType("urls")
    urls.urlpatterns = [path("admin/", site.urls), path("usher/", include("assistant.urls"))]
    settings.ROOT_URLCONF = urls
    assert not generate(select_admins(["trust"])).skipped
    return site


def staff(*codenames):
    user = User.objects.create(username=f"user{User.objects.count()}", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(content_type__app_label="trust", codename__in=codenames))
    return user


def schema_of(user):
    return LiveSchema.of(Caller.for_user(User.objects.get(pk=user.pk)), current_catalog())


def readable(schema, entity=DONORS):
    return {name for name, field in schema.fields(entity).items() if field.is_readable}


def found(schema, text, entity=DONORS, field=""):
    """The values or keys that the longest span of a text names."""
    source = Source(entity, field)
    hits = sorted(schema.find([source], Sentence(text))[source], key=lambda hit: -len(hit.span.positions))
    return [match.value for hit in hits[:1] for match in hit.targets]
