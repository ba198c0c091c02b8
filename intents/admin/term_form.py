"""The form in which an operator says what some words mean."""

from collections import defaultdict
from typing import Any, ClassVar

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from intents.enums import TermKind
from intents.introspection.schema import LiveSchema
from intents.metadata.catalog import current_catalog
from intents.metadata.specs import MOST_TERM_WORDS, TermSpec
from intents.models import Term
from intents.vocabulary.definitions import define
from intents.vocabulary.targets import Target, targets
from realms.text.tokens import clean, words
from security.caller import Caller
from security.errors import UsherError

_PICKERS = {TermKind.MODEL: "model", TermKind.FIELD: "column", TermKind.VALUE: "choice", TermKind.PAGE: "page"}


def may_share(caller: Caller) -> bool:
    """Whether she may write the terms that all tenants have."""
    return not caller.tenant or bool(getattr(caller.user, "is_superuser", False))


class TermForm(forms.ModelForm):
    """Get one from `for_caller`. Once it is valid, `spec` is the term."""

    caller: ClassVar[Caller]
    spec: TermSpec
    field_order = ("words", "kind", *_PICKERS.values())

    model = forms.ChoiceField(label=_("Records"), required=False)
    column = forms.ChoiceField(label=_("Field"), required=False)
    choice = forms.ChoiceField(label=_("Value"), required=False)
    page = forms.ChoiceField(label=_("Page or function"), required=False)
    definition = forms.CharField(
        label=_("In plain words"),
        required=False,
        max_length=1000,
        widget=forms.TextInput({"class": "usher-wide"}),
        help_text=_("Name the records, as you would in the bar. “Today” and “me” stay relative."),
    )
    is_shared = forms.BooleanField(label=_("For all tenants"), required=False)

    class Meta:
        model = Term
        fields = ("words", "kind", "definition")
        labels = {"kind": _("They mean")}
        help_texts = {"words": _("Leave out the names of records. A verb may be split, as in “sign … up”.")}

    @classmethod
    def for_caller(cls, caller: Caller) -> type["TermForm"]:
        return type(cls.__name__, (cls,), {"caller": caller})

    @classmethod
    def field_names(cls, caller: Caller) -> list[str]:
        sharing = ["is_shared"] if caller.tenant and may_share(caller) else []
        return ["words", "kind", *_PICKERS.values(), "definition", *sharing]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        caller, row = self.caller, self.instance
        if "is_shared" not in self.field_names(caller):
            del self.fields["is_shared"]
        self._targets: dict[tuple[str, str], Target] = {}
        groups: dict[str, dict[str, list[tuple[str, str]]]] = defaultdict(lambda: defaultdict(list))
        schema = LiveSchema.of(caller, current_catalog().for_tenant(caller.tenant))
        offered = {named.target: (named.group, named.label) for named in targets(schema)}
        if row.pk:
            self.initial["is_shared"] = not row.tenant
        if row.kind in _PICKERS:
            own = Target(TermKind(row.kind), row.target, row.field, row.value)
            offered.setdefault(own, ("", str(own)))
            self.initial[_PICKERS[own.kind]] = str(own)
        for target, (group, label) in offered.items():
            self._targets[target.kind, str(target)] = target
            groups[target.kind]["" if target.kind is TermKind.MODEL else group].append((str(target), label))
        for kind, name in _PICKERS.items():
            loose = sorted(groups[kind].pop("", []), key=lambda choice: choice[1])
            self.fields[name].choices = [("", "---------"), *loose, *sorted(groups[kind].items())]  # type: ignore[attr-defined]

    def clean_words(self) -> str:
        text = clean(self.cleaned_data["words"])
        if not 0 < len(words(text)) <= MOST_TERM_WORDS:
            raise ValidationError(_("A term has from 1 to %(most)d words."), params={"most": MOST_TERM_WORDS})
        return text

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if self.errors:
            return given
        kind, row = TermKind(given["kind"]), self.instance
        if not given[needed := _PICKERS.get(kind, "definition")]:
            raise ValidationError({needed: gettext("Say what the words mean.")})
        term = {"words": given["words"], "tenant": "" if given.get("is_shared") else self.caller.tenant}
        if kind in _PICKERS:
            self.spec = TermSpec(**term, **self._targets[kind, given[needed]]._asdict())
        else:
            self.spec = self._defined(TermSpec(**term, kind=kind, definition=given["definition"]))
        rivals = Term.objects.filter(tenant=self.spec.tenant, target=self.spec.target).exclude(pk=row.pk)
        if words(self.spec.words) in map(words, rivals.values_list("words", flat=True)):
            raise ValidationError({"words": gettext("The vocabulary has these words for these records already.")})
        for name, value in self.spec.model_dump(mode="json", exclude={"is_active"}).items():
            setattr(row, name, value)
        return given | {"definition": self.spec.definition}

    def _defined(self, term: TermSpec) -> TermSpec:
        """A definition that was not edited keeps the meaning that it was given."""
        row = self.instance
        if row.query and (row.kind, row.definition) == (term.kind, term.definition):
            return term.model_copy(update={"target": row.target, "query": row.query})
        try:
            return define(self.caller, term)
        except UsherError as error:
            raise ValidationError({"definition": str(error)}) from None
