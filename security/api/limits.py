"""Parses a GraphQL operation within the limits, and remembers those that come again.

Depth and aliases are counted on the walk that finds the root fields, and not by Strawberry's limiters. Those are
validation rules, so they would run only after the request is paid for, and beside all the other rules.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.utils.translation import gettext as _
from graphql import (
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLSyntaxError,
    InlineFragmentNode,
    OperationDefinitionNode,
    SelectionSetNode,
    get_operation_ast,
    parse,
    value_from_ast_untyped,
)

from security.conf import options
from security.errors import Code, UsherError

MOST_REMEMBERED = 64
LONGEST_REMEMBERED = 8000


@dataclass
class Operation:
    document: DocumentNode
    definition: OperationDefinitionNode
    root_fields: tuple[FieldNode, ...]
    """One for each key of the answer, through aliases and fragments."""
    validated_by: object = None
    """The schema and the rules that last found it valid."""

    def argument(self, field: FieldNode, name: str, variables: dict[str, Any] | None) -> Any:
        """An argument's value as the client gave it."""
        defaults = {
            variable.variable.name.value: value_from_ast_untyped(variable.default_value)
            for variable in self.definition.variable_definitions or ()
            if variable.default_value
        }
        for argument in field.arguments or ():
            if argument.name.value == name:
                return value_from_ast_untyped(argument.value, defaults | (variables or {}))
        return None


def read_operation(query: str, name: str | None) -> Operation:
    """Raises UsherError past a limit, and GraphQLError for bad syntax."""
    limits = options()
    read = _remembered if len(query) <= LONGEST_REMEMBERED else _read
    return read(query, name, limits.max_query_tokens, limits.max_query_depth, limits.max_query_aliases)


def _read(query: str, name: str | None, max_tokens: int, max_depth: int, max_aliases: int) -> Operation:
    try:
        document = parse(query, max_tokens=max_tokens)
    except GraphQLSyntaxError as error:
        if f"more than {max_tokens} tokens" in error.description:  # The parser has no error of its own for this.
            raise _past(_("A query may have up to %(limit)d tokens."), max_tokens) from None
        raise
    if not (definition := get_operation_ast(document, name)):
        raise UsherError(Code.BAD_INPUT, _("The query must hold one operation, or one that operationName names."))

    roots: dict[str, FieldNode] = {}
    aliases = 0
    for field, depth in _fields(document, definition, max_tokens):
        if depth > max_depth:
            raise _past(_("A query may nest fields up to %(limit)d deep."), max_depth)
        if (aliases := aliases + bool(field.alias)) > max_aliases:
            raise _past(_("A query may have up to %(limit)d aliases."), max_aliases)
        if depth == 1:
            roots[(field.alias or field.name).value] = field
    return Operation(document, definition, tuple(roots.values()))


_remembered = lru_cache(maxsize=MOST_REMEMBERED)(_read)


def _fields(document: DocumentNode, definition: OperationDefinitionNode, limit: int) -> Iterator[tuple[FieldNode, int]]:
    """Each field with its depth, as if every fragment were written out where it is spread.

    Below an introspection field the depth is 0: tools nest those deeply, and validation bounds them.
    """
    fragments = {node.name.value: node for node in document.definitions if isinstance(node, FragmentDefinitionNode)}
    pending: list[tuple[SelectionSetNode, int, frozenset[str]]] = [(definition.selection_set, 1, frozenset())]
    written = 0
    while pending:
        selection_set, depth, within = pending.pop()
        # A few fragments that each spread the next one twice stand for millions of fields.
        if (written := written + len(selection_set.selections)) > limit:
            raise _past(_("With its fragments written out, a query may have up to %(limit)d tokens."), limit)
        for node in selection_set.selections:
            if isinstance(node, FieldNode):
                yield node, depth
                if node.selection_set:
                    is_introspection = depth == 0 or node.name.value.startswith("__")
                    pending.append((node.selection_set, 0 if is_introspection else depth + 1, within))
            elif isinstance(node, InlineFragmentNode):
                pending.append((node.selection_set, depth, within))
            # Unknown and circular fragments are left for validation to report.
            elif isinstance(node, FragmentSpreadNode) and (name := node.name.value) in fragments and name not in within:
                pending.append((fragments[name].selection_set, depth, within | {name}))


def _past(message: str, limit: int) -> UsherError:
    return UsherError(Code.LIMIT_EXCEEDED, message % {"limit": limit})
