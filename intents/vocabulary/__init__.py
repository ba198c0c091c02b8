"""A company's own words: other names, words for pages and functions, named conditions and named measures."""

from intents.vocabulary.declarations import Computed, declare

__all__ = ["Computed", "declare"]
