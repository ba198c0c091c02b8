"""The `web_panel` program: a named route."""

from collections.abc import Iterator, Sequence
from urllib.parse import urlencode

from django.urls import NoReverseMatch, reverse
from django.utils.translation import gettext as _

from intents.metadata.specs import ResolverSpec
from intents.panels import routes
from intents.pipeline.slots import Argument
from intents.programs import Link, Program, program
from intents.programs.url import split, unfilled
from security.caller import Caller
from security.errors import Code, UsherError


@program("web_panel")
class WebPanel(Program):
    @classmethod
    def problems(cls, resolver: ResolverSpec) -> Iterator[str]:
        if not (route := routes().get(resolver.object_name)):
            problem = _("no route is named %(name)r; give its name with its namespaces, as for reverse()")
            yield problem % {"name": resolver.object_name}
            return
        for name in unfilled(resolver, route.arguments):
            problem = _("nothing fills <%(name)s>; add a constant or a required object_parameter of that name")
            yield problem % {"name": name}

    @classmethod
    def permits(cls, caller: Caller, resolver: ResolverSpec) -> bool:
        return resolver.object_name in routes() and super().permits(caller, resolver)

    def link(self, arguments: Sequence[Argument]) -> Link:
        name = self.resolver.object_name
        values, query = split(self.resolver, arguments, routes()[name].arguments)
        try:
            path = reverse(name, kwargs=dict(values))
        except NoReverseMatch:
            raise UsherError(Code.BAD_INPUT, _("The page has no address for that value.")) from None
        return Link(f"{path}?{urlencode(query)}" if query else path)
