"""The operator's pages. The code that reads a host's admins is in `intents.introspection`."""

from intents.admin.log import LogAdmin, UnansweredAdmin
from intents.admin.playground import PlaygroundAdmin
from intents.admin.profiles import ProfileAdmin
from intents.admin.resolvers import ResolverAdmin
from intents.admin.terms import TermAdmin

__all__ = ["LogAdmin", "PlaygroundAdmin", "ProfileAdmin", "ResolverAdmin", "TermAdmin", "UnansweredAdmin"]
