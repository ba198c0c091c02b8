"""The `url` program: a template, for pages outside Django."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from urllib.parse import quote, urlencode, urlsplit

from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import gettext as _

from intents.enums import Operator, ParameterType
from intents.metadata.specs import ResolverSpec
from intents.pipeline.slots import Argument, to_url
from intents.programs import Link, Program, program
from security.errors import Code, UsherError

Query = list[tuple[str, str]]

_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_START = re.compile(r"/(?![/\\])|#|https?://[^/{}\\?#]+([/?#]|$)")
_SUFFIXES = {
    Operator.EQUALS: "",
    Operator.NOT_EQUALS: "__not",
    Operator.LESS: "__lt",
    Operator.LESS_OR_EQUAL: "__lte",
    Operator.GREATER: "__gt",
    Operator.GREATER_OR_EQUAL: "__gte",
    Operator.CONTAINS: "__contains",
}


@program("url")
class Url(Program):
    """Object parameters and constants fill the braces. The rest go into the query string."""

    @classmethod
    def problems(cls, resolver: ResolverSpec) -> Iterator[str]:
        if not _START.match(resolver.object_name):
            yield _("a URL template starts with /, # or http(s)://host, and has no braces in its host")
        for name in unfilled(resolver, _PLACEHOLDER.findall(resolver.object_name)):
            problem = _("nothing fills {%(name)s}; add a constant or a required object_parameter of that name")
            yield problem % {"name": name}

    @classmethod
    def guard(cls, resolver: ResolverSpec) -> Hashable:
        return resolver.security

    def link(self, arguments: Sequence[Argument]) -> Link:
        template = self.resolver.object_name
        if problem := next(self.problems(self.resolver), None):
            raise ImproperlyConfigured(problem)
        values, query = split(self.resolver, arguments, _PLACEHOLDER.findall(template))
        parts = urlsplit(_PLACEHOLDER.sub(lambda found: quote(values[found[1]], safe=""), template))
        return Link(parts._replace(query="&".join(filter(None, [parts.query, urlencode(query)]))).geturl())


def unfilled(resolver: ResolverSpec, in_path: Iterable[str]) -> list[str]:
    """The names in a path that no constant or required object parameter is sure to fill."""
    given = (p.name for p in resolver.parameters if p.parameter_type is ParameterType.OBJECT_PARAMETER and p.required)
    return sorted(set(in_path).difference(given, resolver.constants))


def split(
    resolver: ResolverSpec, arguments: Sequence[Argument], in_path: Iterable[str]
) -> tuple[Mapping[str, str], Query]:
    """The values of the names that stand in the path, and a query of all the others."""
    names = set(in_path)
    constants = {name: to_url(value) for name, value in resolver.constants.items()}
    path = {a.slot.name: ",".join(map(to_url, a.raw)) for a in arguments if a.slot.name in names}
    # A browser would take these as steps along the path, however they are escaped.
    if any(not value or {".", ".."} & set(value.split("/")) for value in path.values()):
        raise UsherError(Code.BAD_INPUT, _("Dots alone cannot name a page."))
    query = [pair for a in arguments if a.slot.name not in names | set(constants) for pair in _pairs(a)]
    query += [(name, value) for name, value in constants.items() if name not in names]
    return path | {name: value for name, value in constants.items() if name in names}, query


def _pairs(argument: Argument) -> Query:
    name, values = argument.slot.name, [to_url(value) for value in argument.raw]
    if argument.operator is Operator.BETWEEN:
        return [(f"{name}__gte", values[0]), (f"{name}__lte", values[1])]
    if argument.operator in (Operator.EMPTY, Operator.NOT_EMPTY):
        return [(f"{name}__empty", to_url(argument.operator is Operator.EMPTY))]
    return [(name + _SUFFIXES[argument.operator], value) for value in values]
