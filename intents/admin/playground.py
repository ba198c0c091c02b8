"""The playground: how a sentence resolves, and why. It logs nothing and runs nothing."""

from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.contrib import admin
from django.contrib.auth import get_user_model
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.translation import get_language, get_language_info, gettext
from django.utils.translation import gettext_lazy as _

from intents.admin.index import ShowsIndex
from intents.admin.obstacles import obstacles
from intents.language.languages import available_languages
from intents.log.entries import outcome_of
from intents.models import IntentResolver, Playground
from intents.pipeline import rivals
from intents.pipeline.clarifications import Answers
from intents.pipeline.context import Context
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Reading
from intents.pipeline.record_pages import resolver_of
from intents.programs import find_program
from intents.query.tree import Answer
from intents.query.words import Words
from intents.resolution import Resolution, conclude, understand
from security.admin.access import needs_of
from security.admin.base import holds, in_scope
from security.caller import Caller
from security.errors import UsherError
from security.permissions.access import Guard


class PlaygroundForm(forms.Form):
    sentence = forms.CharField(label=_("Sentence"), widget=forms.TextInput({"class": "usher-wide", "autofocus": True}))
    user = forms.CharField(label=_("As user"), required=False, help_text=_("A username. Leave it empty for yourself."))
    language = forms.ChoiceField(
        label=_("Language"),
        choices=lambda: [(code, get_language_info(code)["name_local"]) for code in available_languages()],
    )
    url = forms.CharField(
        label=_("On page"),
        required=False,
        help_text=_("The address of the admin page that the sentence is typed on."),
        widget=forms.TextInput({"class": "usher-wide"}),
    )
    with_functions = forms.BooleanField(label=_("Consider functions too, as the chat does"), required=False)

    def __init__(self, request: HttpRequest) -> None:
        initial = {"language": (get_language() or "").partition("-")[0]}
        super().__init__(request.POST or None, initial=initial)
        self.request, self.caller = request, Caller.of(request)
        if not getattr(self.caller.user, "is_superuser", False):
            del self.fields["user"]

    def clean_user(self) -> str:
        if name := self.cleaned_data["user"]:
            model: Any = get_user_model()
            if not (user := in_scope(self.request, model).filter(**{model.USERNAME_FIELD: name}).first()):
                raise ValidationError(_("There is no user named %(name)s."), params={"name": name})
            self.caller = Caller.for_user(user)
            if not self.caller.is_signed_in:
                raise ValidationError(_("This user cannot sign in, and so reaches nothing."))
        return name


@dataclass(frozen=True)
class Check:
    """Whether one resolver was open to her."""

    name: str
    needs: str
    is_permitted: bool


@dataclass(frozen=True)
class Candidate:
    reading: Reading
    title: str
    resolver: str
    url: str | None


class Trial:
    """One sentence, resolved without the signal that logs it."""

    def __init__(
        self, caller: Caller, sentence: str, context: Context, *, with_functions: bool, asks_model: bool = True
    ) -> None:
        start = perf_counter()
        with context.active():
            self.inquiry = inquiry = Inquiry.open(caller, sentence, context, pages_only=not with_functions)
            answers = Answers(inquiry)
            understood = understand(inquiry, answers, asks_model=asks_model)
            self.resolution: Resolution = conclude(inquiry, understood, answers)
            query = self.resolution.query
            self.answer = (
                Words(inquiry.schema, context.time_zone).query(query) if query and query.purpose == Answer() else ""
            )
        self.milliseconds = (perf_counter() - start) * 1000
        self.outcome = outcome_of(self.resolution)
        self.is_link = urlsplit(self.resolution.url or "").scheme in ("", "http", "https")
        self.checks = [
            Check(name, needs_of(Guard(resolver.security, None)), name in inquiry.permitted)
            for name, resolver in sorted(inquiry.catalog.resolvers.items())
            if with_functions or ((program := find_program(resolver.program)) and program.opens_page)
        ]


@admin.register(Playground)
class PlaygroundAdmin(ShowsIndex):
    def get_urls(self) -> list[URLPattern]:
        # It may wait for a language model, and writes nothing.
        view = transaction.non_atomic_requests(self.admin_site.admin_view(self.playground_view))
        return [path("", view, name="usher_intents_playground_changelist")]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return holds(request, IntentResolver, "view", "change")

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

    def playground_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        form, trial, found = PlaygroundForm(request), None, []
        if form.is_valid():
            given = form.cleaned_data
            try:
                context = Context.parse(language=given["language"], url=given["url"])
                attempt = partial(
                    Trial, sentence=given["sentence"], context=context, with_functions=given["with_functions"]
                )
                trial = attempt(form.caller)
                if form.caller is not (operator := Caller.of(request)):  # Only a superuser tries as someone else.
                    found = obstacles(trial.resolution, attempt(operator, asks_model=False).resolution)
            except UsherError as error:
                form.add_error("sentence", str(error))
        return self.render_page(
            request,
            "playground.html",
            gettext("Playground"),
            form=form,
            trial=trial,
            obstacles=found,
            candidates=self._candidates(trial) if trial else [],
            **self.index_context(request),
        )

    def _candidates(self, trial: Trial) -> list[Candidate]:
        inquiry, readings = trial.inquiry, trial.resolution.interpretation.readings
        names = [(resolver_of(inquiry, reading) or reading.resolver).name for reading in readings]
        stored = IntentResolver.objects.filter(name__in=names).values_list("name", "pk")
        urls = {name: self.url_of(IntentResolver, "change", key) for name, key in stored}
        with inquiry.context.active():
            titles = rivals.titles(inquiry, readings)
        return [Candidate(*one, urls.get(one[2])) for one in zip(readings, titles, names, strict=True)]
