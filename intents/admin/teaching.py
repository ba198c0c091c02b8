"""The page on which an operator teaches the words of a logged sentence."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext, ngettext

from intents.admin.obstacles import closed_to
from intents.admin.term_form import TermForm
from intents.models import IntentResolver, LoggedRequest, Term
from intents.vocabulary.meanings import in_words
from intents.vocabulary.teaching import Preview, settle, settle_others
from security.admin.base import OperatorAdmin, holds
from security.caller import Caller
from security.errors import UsherError

_LIST = "../../"


def may_teach(request: HttpRequest) -> bool:
    """Whoever may edit resolvers can give them other names already."""
    return holds(request, Term, "add") or holds(request, IntentResolver, "change")


def teaching_page(model_admin: OperatorAdmin, request: HttpRequest, entry: LoggedRequest) -> HttpResponse:
    try:
        return _page(model_admin, request, entry)
    except UsherError as error:
        messages.error(request, str(error))
        return HttpResponseRedirect(_LIST)


def _page(model_admin: OperatorAdmin, request: HttpRequest, entry: LoggedRequest) -> HttpResponse:
    operator = Caller.of(request)
    if "_settle" in request.POST:
        return _conclude(request, entry)
    form = TermForm.for_caller(operator)(request.POST or None)
    terms = [form.spec] if form.is_valid() else []
    # Only what was previewed is saved: an edit since then gives a new preview.
    seen = form.spec.model_dump_json() if terms else ""
    if terms and "_save" in request.POST and request.POST.get("seen") == seen:
        model_admin.log_addition(request, form.save(), [{"added": {}}])
        messages.success(request, gettext("“%(words)s” is in the vocabulary.") % {"words": form.spec.words})
        response = _conclude(request, entry)
        if count := settle_others(operator, form.spec):
            text = ngettext("%(count)d other sentence resolves now.", "%(count)d other sentences resolve now.", count)
            messages.success(request, text % {"count": count})
        return response
    if terms and "_save" in request.POST:
        messages.warning(request, gettext("You changed the term, so it was not saved. Check this preview first."))
    preview = Preview(operator, entry, terms)
    if not form.is_bound:
        form.initial["words"] = next(iter(preview.unknown_words), "")
    return model_admin.render_page(
        request,
        "learn.html",
        gettext("Teach a term"),
        form=form,
        entry=entry,
        preview=preview,
        attempt=preview.attempt,
        closed=[closed_to(preview.attempt.caller, page) for page in preview.closed],
        meaning=in_words(operator, form.spec) if terms else "",
        seen=seen,
    )


def _conclude(request: HttpRequest, entry: LoggedRequest) -> HttpResponse:
    if settle(Caller.of(request), entry):
        messages.success(request, gettext("The sentence resolves now for the user who typed it."))
        return HttpResponseRedirect(_LIST)
    messages.warning(request, gettext("The sentence stays on the list until it resolves for the user who typed it."))
    return HttpResponseRedirect(request.path)
