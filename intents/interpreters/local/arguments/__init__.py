"""The grammar of arguments: add forms, marked views, URL templates, a host's own programs, and functions."""

from intents.interpreters.local.arguments.reader import prohibition, readings

__all__ = ["prohibition", "readings"]
