"""Saves one row through the admin's own change view, so that all that a host hooks into it runs."""

from collections.abc import Iterator, Mapping
from copy import copy
from typing import Any, NoReturn

from django.contrib.admin.utils import flatten_fieldsets, quote
from django.core.exceptions import NON_FIELD_ERRORS, PermissionDenied
from django.db.models import Model
from django.http import Http404, HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from assistant.changes.forms import FilledForm, FilledFormSet, ReadOnlyError
from assistant.changes.plans import RefusalError
from assistant.changes.posts import post_request, quoted, told
from assistant.changes.subjects import Subject


class Submission:
    """Some values, in one row's change form."""

    def __init__(self, subject: Subject, key: str, values: Mapping[str, Any], *, is_exact: bool = False) -> None:
        self.subject, self.key, self.values, self.is_exact = subject, key, values, is_exact
        self.request = post_request(subject, "change", key)
        self.post: Any = vars(self.request)["POST"]
        self.post["_save"] = "Save"

    def validate(self, row: Model) -> None:
        """Only the form itself, which is enough to catch a bad value. `row` is left with the new values."""
        admin, request = self.subject.admin, self.request
        shown = flatten_fieldsets(admin.get_fieldsets(request, row))
        try:
            form = self._filled(admin.get_form(request, row, change=True, fields=shown))(self.post, {}, instance=row)
        except ReadOnlyError:
            raise self._read_only() from None
        if not form.is_valid():
            raise self._invalid(_errors(form))

    def save(self) -> Any:
        """Gives the form that was saved."""
        # The view is the host's. Only this copy of its admin fills the forms in, and tells what came of them.
        admin: Any = copy(self.subject.admin)
        get_form, get_formsets, save_related = admin.get_form, admin.get_formsets_with_inlines, admin.save_related
        saved = []

        def note_saved(request: HttpRequest, form: Any, *args: Any, **kwargs: Any) -> None:
            save_related(request, form, *args, **kwargs)
            saved.append(form)

        admin.get_form = lambda *args, **kwargs: self._filled(get_form(*args, **kwargs))
        admin.get_formsets_with_inlines = lambda *args, **kwargs: (
            (FilledFormSet(formset, self.post), inline) for formset, inline in get_formsets(*args, **kwargs)
        )
        admin.save_related, admin.render_change_form = note_saved, self._reject
        try:
            admin.change_view(self.request, object_id=quote(self.key))
        except ReadOnlyError:
            raise self._read_only() from None
        except (PermissionDenied, Http404):
            raise self.subject.refusal(self.key, _("You do not have permission to change it.")) from None
        if not saved:
            raise self.subject.refusal(self.key, told(self.subject, self.request)[0] or _("The admin did not save it."))
        return saved[0]

    def _filled(self, form_class: Any) -> FilledForm:
        return FilledForm(form_class, self.values, is_exact=self.is_exact)

    def _reject(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> NoReturn:
        errors = list(_errors(context["adminform"].form))
        for inline in context["inline_admin_formsets"]:
            inner = [*inline.formset.non_form_errors(), *(e for form in inline.formset.forms for e in _errors(form))]
            errors += [f"{capfirst(inline.opts.verbose_name_plural)}: {error}" for error in inner]
        raise self._invalid(iter(errors))

    def _invalid(self, errors: Iterator[str]) -> RefusalError:
        return self.subject.refusal(self.key, quoted(self.subject, errors) or _("Its form does not accept that."))

    def _read_only(self) -> RefusalError:
        return self.subject.refusal(self.key, _("Its form does not let you change that field."))


def _errors(form: Any) -> Iterator[str]:
    for name, errors in form.errors.items():
        for error in errors:
            yield error if name == NON_FIELD_ERRORS else f"{form[name].label}: {error}"
