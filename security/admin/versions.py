"""Keeps a form that was opened earlier from undoing what has been saved since."""

import hashlib
from typing import Any

from django import forms
from django.contrib import admin
from django.db import router
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext as _

VERSION = "_version"


class VersionedAdmin(admin.ModelAdmin):
    """Its change form carries a digest of what was stored when it was opened."""

    change_form_template = "usher/operator/change_form.html"

    def stored_state(self, request: HttpRequest, obj: Any) -> list[Any]:
        """All that saving the form would write over: the row, and the rows of its inlines."""
        inlined = {inline.model for inline in self.get_inlines(request, obj)}
        children = (
            relation.field.model._base_manager.filter(**{relation.field.name: obj.pk})
            for relation in self.opts.related_objects
            if relation.related_model in inlined
        )
        tables = (self.model._base_manager.filter(pk=obj.pk), *children)
        return [list(rows.using(router.db_for_write(rows.model)).order_by("pk").values_list()) for rows in tables]

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        if not (change and self.has_change_permission(request, obj)):
            return form
        if request.method == "POST":
            # Of two saves at once, the second waits here and then sees the first.
            list(self.model._base_manager.select_for_update().filter(pk=obj.pk).values("pk"))
        current = hashlib.sha256(ascii(self.stored_state(request, obj)).encode()).hexdigest()
        opened = request.POST.get(VERSION, current)
        bases = (form,) if opened == current else (Outdated, form)
        return type(form.__name__, bases, {"version": opened, "page": request.get_full_path()})


class Outdated(forms.BaseForm):
    """It still shows what was typed, for copying, but cannot be saved."""

    page: str

    def clean(self) -> None:
        message = _("This was changed after you opened it, so nothing was saved. What you typed is still below.")
        link = '{} <a href="{}" target="_blank" rel="noopener">{}</a>'
        raise forms.ValidationError(format_html(link, message, self.page, _("Open it as it is now, in a new tab.")))
