"""One sentence from one caller, with all that resolving it needs."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from time import perf_counter

from django.utils.translation import gettext as _

from intents.introspection.schema import LiveSchema
from intents.language.cues import language_of
from intents.language.languages import Language, get_language
from intents.metadata.catalog import Catalog, current_catalog
from intents.metadata.specs import ResolverSpec
from intents.pipeline.context import Context
from intents.programs import Program, find_program
from intents.programs.page_query import query_at
from intents.query.checking import check
from intents.query.errors import InvalidQueryError
from intents.query.tree import Query
from realms.text.tokens import Sentence
from security.caller import Caller
from security.conf import options
from security.errors import Code, UsherError, contained


@dataclass
class Usage:
    """What a language model was asked for this sentence."""

    calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    milliseconds: float = 0


@dataclass(frozen=True)
class Inquiry:
    caller: Caller
    sentence: Sentence
    context: Context
    catalog: Catalog
    permitted: dict[str, ResolverSpec]
    """The only resolvers that an interpreter may consider."""
    is_preview: bool = False
    timings: dict[str, float] = field(default_factory=dict)
    """The milliseconds that each stage took."""
    usage: Usage = field(default_factory=Usage)
    _programs: dict[str, Program] = field(default_factory=dict)

    @classmethod
    def open(
        cls, caller: Caller, text: str, context: Context, *, is_preview: bool = False, pages_only: bool = True
    ) -> "Inquiry":
        caller.require_sign_in()
        check_length(text)
        catalog = current_catalog().for_tenant(caller.tenant)
        if catalog.indexed_profile is None:
            raise UsherError(Code.NOT_READY, _("The index has not been built. Run `manage.py reindex_resolvers`."))
        inquiry = cls(caller, Sentence(text), context, catalog, {}, is_preview)
        with inquiry.timed("permissions"):
            inquiry.permitted.update(catalog.permitted(caller, pages_only=pages_only))
        return inquiry

    @cached_property
    def language(self) -> Language:
        """The sentence's, which need not be the one that she is answered in."""
        return language_of(self.sentence, get_language(self.context.language))

    @cached_property
    def schema(self) -> LiveSchema:
        return LiveSchema.of(self.caller, self.catalog)

    @cached_property
    def previous(self) -> Query | None:
        """What a follow-up adds to: the conversation's last list or answer, or else the list that she is on."""
        with contained("the query of the current page"):
            with suppress(InvalidQueryError):
                if self.context.previous:
                    return check(self.schema, self.context.previous)
            return query_at(self.schema, self.context)
        return None

    def program(self, resolver: ResolverSpec) -> Program:
        if resolver.name not in self._programs:
            program = find_program(resolver.program) if resolver.name in self.permitted else None
            if program is None:
                raise UsherError(Code.FORBIDDEN, _("You do not have permission to do this."))
            self._programs[resolver.name] = program(self.caller, resolver, self.catalog, self.context)
        return self._programs[resolver.name]

    @contextmanager
    def timed(self, stage: str) -> Iterator[None]:
        start = perf_counter()
        yield
        self.timings[stage] = self.timings.get(stage, 0) + (perf_counter() - start) * 1000


def check_length(text: str) -> None:
    if len(text) > (limit := options().max_sentence_length):
        raise UsherError(Code.LIMIT_EXCEEDED, _("A sentence may have up to %(limit)d characters.") % {"limit": limit})
