"""Reads a JSON or YAML document within the manifest's limits, refusing what a plain reader would misread."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import yaml

from security.conf import options

if TYPE_CHECKING:
    _SafeLoader = yaml.SafeLoader
else:
    _SafeLoader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

_FALSE_SPACE = re.compile(rb" *\t|[ -]*(\w+:?)?\xc2\xa0")

Location = Sequence[int | str]


class DocumentError(Exception):
    """The message starts with the place in the file."""


def read_document(content: bytes, *, is_json: bool) -> Any:
    if len(content) > options().max_manifest_size:
        raise DocumentError(f"the file: {_too_large()}")
    return _read_json(content) if is_json else _read_yaml(content)


def place(location: Location) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in location).lstrip(".") or "the file"


def _too_large() -> str:
    return f"it holds over {options().max_manifest_size} bytes; split it, or raise USHER['MAX_MANIFEST_SIZE']"


def _too_deep() -> str:
    return f"it is nested over {options().max_manifest_depth} deep; flatten it, or raise USHER['MAX_MANIFEST_DEPTH']"


def _given_twice(key: object) -> str:
    return f"the key {key!r} is given twice; remove one"


@dataclass(frozen=True)
class _Repeated:
    """Stands in for a JSON object that has a key twice, until its place is known."""

    key: str


def _read_json(content: bytes) -> Any:
    def to_object(pairs: list[tuple[str, Any]]) -> object:
        found = dict(pairs)
        return found if len(found) == len(pairs) else _Repeated(Counter(key for key, _ in pairs).most_common(1)[0][0])

    try:
        document = json.loads(content, object_pairs_hook=to_object)
    except json.JSONDecodeError as error:
        raise DocumentError(f"line {error.lineno}, column {error.colno}: not JSON ({error.msg})") from None
    except UnicodeError as error:
        raise DocumentError(f"the file: {error}; save it as UTF-8") from None
    except ValueError:
        raise DocumentError("the file: a number has too many digits; put quotes around it") from None
    except RecursionError:
        raise DocumentError(f"the file: {_too_deep()}") from None
    _inspect_json(document, ())
    return document


def _inspect_json(value: Any, location: Location) -> None:
    if isinstance(value, _Repeated):
        raise DocumentError(f"{place(location)}: {_given_twice(value.key)}")
    if isinstance(value, dict | list):
        if len(location) >= options().max_manifest_depth:
            raise DocumentError(f"{place(location)}: {_too_deep()}")
        for step, child in value.items() if isinstance(value, dict) else enumerate(value):
            _inspect_json(child, (*location, step))


class _Loader(_SafeLoader):
    """Takes as text what YAML 1.1 would silently change: the country NO, the code 007, the version 1.10, 12:30."""

    yaml_implicit_resolvers: dict[Any, Any] = {}


for _tag, _pattern in {
    "null": "~|null|Null|NULL|",
    "bool": "true|True|TRUE|false|False|FALSE",
    "int": "0|-?[1-9][0-9]{0,99}",
    "float": r"-?(0|[1-9][0-9]{0,99})\.(0|[0-9]*[1-9])(e[-+][0-9]{1,3})?",
    "merge": "<<",
}.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"(?:{_pattern})$"), None)


def _read_yaml(content: bytes) -> Any:
    try:
        _inspect_yaml(content)
        return yaml.load(content, _Loader)  # noqa: S506 (it is a safe loader)
    except yaml.MarkedYAMLError as error:
        problem = ", ".join(filter(None, [error.context, error.problem]))
        raise _at(error.problem_mark, f"not YAML ({problem}){_unseen_cause(content)}") from None
    except yaml.reader.ReaderError as error:
        raise DocumentError(f"byte {error.position}: {error.reason}; save the file as plain UTF-8 text") from None


def _unseen_cause(content: bytes) -> str:
    """What an editor shows as plain spaces. The parser may stumble only some lines later."""
    for number, line in enumerate(content.splitlines(), 1):
        if _FALSE_SPACE.match(line):
            return f"; line {number} has a tab or a no-break space where only plain spaces will do"
    return ""


@dataclass
class _Node:
    """A YAML node, measured with its aliases expanded."""

    anchor: str | None = None
    size: int = 1
    depth: int = 0
    keys: set[str] | None = None
    """Set on a mapping."""
    children: int = 0


def _inspect_yaml(content: bytes) -> None:
    """Measures the stream of events, before anything is built: a few aliases can stand for gigabytes."""
    limits, parents, anchors = options(), [_Node(size=0)], dict[str, _Node]()
    for event in yaml.parse(content, _Loader):
        if getattr(event, "tag", None):
            raise _at(event.start_mark, "a manifest has no use for tags; remove it, or put quotes around the text")
        if isinstance(event, yaml.CollectionStartEvent):
            parents.append(_Node(event.anchor, keys=set() if isinstance(event, yaml.MappingStartEvent) else None))
            if len(parents) - 1 > limits.max_manifest_depth:
                raise _at(event.start_mark, _too_deep())
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            node = parents.pop()
            node.depth += 1
        elif isinstance(event, yaml.ScalarEvent):
            node = _Node(event.anchor, len(event.value) or 1)
        elif not isinstance(event, yaml.AliasEvent):
            continue
        elif event.anchor in anchors:
            node = anchors[event.anchor]
        else:
            raise _at(event.start_mark, f"nothing is anchored as &{event.anchor} before this alias")
        if node.anchor:
            anchors[node.anchor] = node
        _adopt(parents[-1], node, event)
        if parents[-1].size > limits.max_manifest_size:
            raise _at(event.start_mark, f"with its aliases expanded {_too_large()}")
        if len(parents) - 1 + node.depth > limits.max_manifest_depth:
            raise _at(event.start_mark, _too_deep())


def _adopt(parent: _Node, child: _Node, event: yaml.Event) -> None:
    if parent.keys is not None and parent.children % 2 == 0:
        if not isinstance(event, yaml.ScalarEvent):
            raise _at(event.start_mark, "a key must be plain text; put quotes around text that starts with { or [")
        if event.value in parent.keys:
            raise _at(event.start_mark, _given_twice(event.value))
        parent.keys.add(event.value)
    parent.children += 1
    parent.size += child.size
    parent.depth = max(parent.depth, child.depth)


def _at(mark: Any, problem: str) -> DocumentError:
    return DocumentError(f"line {mark.line + 1}, column {mark.column + 1}: {problem}")
