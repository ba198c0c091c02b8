"""Reads and writes the manifest: all of the metadata as one JSON or YAML document."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from django.db import router, transaction
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from intents.metadata import store
from intents.metadata.catalog import current_catalog
from intents.metadata.documents import DocumentError, place, read_document
from intents.metadata.specs import Manifest, TermSpec
from intents.metadata.validation import resolver_problems, term_problems
from intents.models import IntentResolver, Term
from realms.text.tokens import clean
from realms.validation import explain, realm_problems
from security.errors import Code, UsherError

Define = Callable[[TermSpec], TermSpec]
"""Reads a term's definition into its query."""

_MOST_PROBLEMS = 20
_LONGEST_PROBLEM = 500
_PLAINER = {
    "extra_forbidden": "there is no such field; check its spelling and indentation",
    "missing": "this field is required",
    "model_type": "expected a mapping of fields",
    "tuple_type": "expected a list",
}


class ManifestError(UsherError):
    def __init__(self, problems: Iterable[str]) -> None:
        # A message may quote the file, whose control characters must not reach a terminal.
        listed = [clean(problem[:_LONGEST_PROBLEM]) for problem in islice(problems, _MOST_PROBLEMS + 1)]
        if len(listed) > _MOST_PROBLEMS:
            listed[_MOST_PROBLEMS:] = ["and more"]
        super().__init__(Code.INVALID_METADATA, "\n  ".join(["The manifest was not loaded:", *listed]))


def parse(content: bytes, *, is_json: bool = False) -> Manifest:
    try:
        return Manifest.model_validate(read_document(content, is_json=is_json))
    except ValidationError as error:
        raise ManifestError(map(_explain, error.errors(include_url=False, include_input=False))) from None
    except DocumentError as error:
        raise ManifestError([str(error)]) from None


def load(manifest: Manifest, define: Define | None = None) -> None:
    """Add the manifest's realms, resolvers and terms, replacing those of the same names. All or nothing."""
    with transaction.atomic(router.db_for_write(IntentResolver)):
        if problems := list(_problems(manifest)):
            raise ManifestError(problems)
        for realm in manifest.realms:
            store.save_realm(realm)
        for resolver in manifest.resolvers:
            store.save_resolver(resolver)
        if problems := list(_save_terms(manifest, define)):
            raise ManifestError(problems)


def dump() -> dict[str, Any]:
    resolvers = tuple(map(store.resolver_spec, store.stored_resolvers().filter(is_retired=False)))
    used = {parameter.realm for resolver in resolvers for parameter in resolver.parameters}
    realms = tuple(store.realm_spec(row) for row in store.stored_realms() if not row.is_retired or row.name in used)
    terms = tuple(map(store.term_spec, Term.objects.all()))
    return Manifest(version=1, realms=realms, resolvers=resolvers, terms=terms).model_dump(
        mode="json", exclude_defaults=True
    )


def _problems(manifest: Manifest) -> Iterator[str]:
    realms = {realm.name: realm for realm in manifest.realms}
    realms |= {row.name: store.realm_spec(row) for row in store.stored_realms().exclude(name__in=realms)}
    for number, realm in enumerate(manifest.realms):
        yield from (f"realms[{number}].{field}: {problem}" for field, problem in realm_problems(realm))
    for number, resolver in enumerate(manifest.resolvers):
        yield from (f"resolvers[{number}].{field}: {problem}" for field, problem in resolver_problems(resolver, realms))


def _save_terms(manifest: Manifest, define: Define | None) -> Iterator[str]:
    """One at a time, since a definition may use the terms before it. Yields what is wrong."""
    for number, given in enumerate(manifest.terms):
        try:
            term = define(given) if define and given.is_defined and not given.query else given
        except UsherError as error:
            yield f"terms[{number}].definition: {error}"
            continue
        if problems := list(term_problems(term, lambda: current_catalog().resolvers)):
            yield from (f"terms[{number}].{field}: {problem}" for field, problem in problems)
        else:
            store.save_term(term)


def _explain(error: ErrorDetails) -> str:
    return f"{place(error['loc'])}: {_PLAINER.get(error['type']) or explain(error)}"
