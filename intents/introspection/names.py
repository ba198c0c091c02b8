"""A ModelAdmin's object name is `site:app_label.model`."""

from django.contrib.admin import ModelAdmin
from django.urls import reverse

from security.scopes import find_admin
from security.specs import find_model


def object_name_of(model_admin: ModelAdmin) -> str:
    return f"{model_admin.admin_site.name}:{model_admin.opts.label_lower}"


def admin_named(object_name: str) -> ModelAdmin | None:
    site_name, _colon, label = object_name.rpartition(":")
    model = find_model(label)
    return find_admin(model, site_name or None) if model else None


def admin_url(model_admin: ModelAdmin, view: str, *args: object) -> str:
    opts = model_admin.opts
    return reverse(f"{model_admin.admin_site.name}:{opts.app_label}_{opts.model_name}_{view}", args=args)
