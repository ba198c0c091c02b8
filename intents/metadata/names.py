"""Adds the terms that are other names to the resolvers and realms that they are about."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from intents.enums import TermKind
from intents.metadata.specs import ParameterSpec, ResolverSpec, TermSpec
from realms.specs import KnownValueSpec, RealmSpec


class OtherNames:
    def __init__(self, terms: Iterable[TermSpec]) -> None:
        self._words: dict[tuple[str, str, str | None], list[str]] = defaultdict(list)
        for term in terms:
            if term.kind in (TermKind.MODEL, TermKind.FIELD, TermKind.VALUE):
                value = term.value if term.kind is TermKind.VALUE else None
                self._words[term.target, term.field, value].append(term.words)
        self._models = {model for model, _field, _value in self._words}

    def of(self, model: str, field: str = "", value: str | None = None) -> list[str]:
        """Of a model, as `app_label.model`, of its field, or of that field's choice."""
        return self._words.get((model, field, value), [])

    def in_resolver(self, resolver: ResolverSpec) -> ResolverSpec:
        if (model := model_of(resolver)) not in self._models:
            return resolver
        parameters = tuple(self._in_parameter(model, parameter) for parameter in resolver.parameters)
        return resolver.model_copy(update={"nouns": (*resolver.nouns, *self.of(model)), "parameters": parameters})

    def in_realms(self, realms: Mapping[str, RealmSpec], resolvers: Iterable[ResolverSpec]) -> dict[str, RealmSpec]:
        named = dict(realms)
        for resolver in (one for one in resolvers if model_of(one) in self._models):
            for parameter in (one for one in resolver.parameters if one.realm in named):
                realm, path = named[parameter.realm], parameter.path
                choices = self.in_choices(model_of(resolver), path, realm.known_values)
                named[realm.name] = realm.model_copy(update={"known_values": choices})
        return named

    def in_choices(self, model: str, field: str, choices: Iterable[KnownValueSpec]) -> tuple[KnownValueSpec, ...]:
        return tuple(
            known.model_copy(update={"synonyms": tuple(_joined(known.synonyms, words))})
            if (words := self.of(model, field, str(known.value)))
            else known
            for known in choices
        )

    def _in_parameter(self, model: str, parameter: ParameterSpec) -> ParameterSpec:
        words = self.of(model, parameter.path)
        return parameter.model_copy(update={"synonyms": (*parameter.synonyms, *words)}) if words else parameter


def model_of(resolver: ResolverSpec) -> str:
    """The model of an admin's page. Other resolvers have no nouns."""
    return resolver.object_name.rpartition(":")[2].lower() if resolver.nouns else ""


def _joined(known: tuple[object, ...], words: list[str]) -> list[object]:
    return [*known, *(text for text in words if text not in known)]
