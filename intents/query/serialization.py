"""A query as versioned JSON, and as text for a URL. What is read is untrusted, and must be checked before use."""

import binascii
import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import fields, is_dataclass
from datetime import date
from decimal import Decimal
from typing import Any, Literal

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from intents.query.errors import InvalidQueryError, too_large
from intents.query.tree import Query, Value

VERSION = 1
MOST_BYTES = 64_000
MOST_LEVELS = 32

# Links that people have bookmarked were compressed against these very bytes, so they never change.
_COMMON_TEXT = (
    b'"compare_fields","other":"compare_query","page_filter","key":"search","text":"not","part":"or","limit":'
    b'"having":"groups":"unit":"month","order":[{"key":"is_descending":true,"purpose":{"kind":"answer"},'
    b'"columns":[{"kind":"column"},{"kind":"measure","function":"sum","related","bound":{"measure":'
    b'"operator":"not_equals","not_empty","contains","between","less_or_equal","greater_or_equal",'
    b'{"version":1,"query":{"subject":"","where":{"kind":"and","parts":[{"kind":"compare","path":"","values":[{"value":'
)


class Document(BaseModel):
    model_config = ConfigDict(extra="forbid")

    version: Literal[1]
    query: Query


def dump(query: Query, *, with_words: bool = False) -> dict[str, Any]:
    """It leaves out defaults, and unless asked the words that values were said in."""
    return {"version": VERSION, "query": _plain(query, with_words)}


def load(data: object) -> Query:
    """Dates and decimals come back as text, until checking gives them their field's type."""
    try:
        text = json.dumps(data, separators=(",", ":"), allow_nan=False)
    except (TypeError, ValueError, RecursionError):
        raise _malformed() from None
    return _parse(text.encode())


def encode(query: Query) -> str:
    """Short text that needs no escaping in a URL."""
    compressor = zlib.compressobj(zlib.Z_BEST_COMPRESSION, wbits=-zlib.MAX_WBITS, zdict=_COMMON_TEXT)
    packed = compressor.compress(json.dumps(dump(query), separators=(",", ":")).encode()) + compressor.flush()
    return urlsafe_b64encode(packed).decode().rstrip("=")


def decode(text: str) -> Query:
    if len(text) > MOST_BYTES:
        raise too_large()
    decompressor = zlib.decompressobj(-zlib.MAX_WBITS, zdict=_COMMON_TEXT)
    try:
        return _parse(decompressor.decompress(urlsafe_b64decode(text + "=="), MOST_BYTES + 1))
    except (binascii.Error, zlib.error, ValueError):
        raise _malformed() from None


def _plain(node: Any, with_words: bool) -> Any:
    if isinstance(node, Value):
        return {"value": _plain(node.value, with_words)} | ({"said": node.said} if with_words and node.said else {})
    if is_dataclass(node):
        given = {f.name: _plain(part, with_words) for f in fields(node) if (part := getattr(node, f.name)) != f.default}
        return {"kind": node.kind, **given} if hasattr(node, "kind") else given
    if isinstance(node, tuple):
        return [_plain(item, with_words) for item in node]
    if isinstance(node, date):
        return node.isoformat()
    if isinstance(node, Decimal):
        return f"{node:f}"
    return node if node is None or isinstance(node, int) else str(node)


def _parse(text: bytes) -> Query:
    if len(text) > MOST_BYTES:
        raise too_large()
    try:
        data = json.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError):
        raise _malformed() from None
    if _is_deeper(data, MOST_LEVELS):
        raise too_large()
    try:
        return Document.model_validate(data).query
    except ValidationError as error:
        problem = _likeliest(error.errors())
        details = {"place": ".".join(map(str, problem["loc"]))[:200], "problem": problem["msg"][:200]}
        raise InvalidQueryError(_("The query is malformed at “%(place)s”: %(problem)s.") % details) from None


def _likeliest(problems: list[ErrorDetails]) -> ErrorDetails:
    """Each member of a union reports its own. Those of another `kind` than was given are beside the point."""
    others = {problem["loc"][:-1] for problem in problems if problem["loc"][-1:] == ("kind",)}
    apt = (p for p in problems if not any(p["loc"][:length] in others for length in range(1, len(p["loc"]))))
    return next(apt, problems[0])


def _is_deeper(data: object, levels: int) -> bool:
    if not isinstance(data, dict | list):
        return False
    items = data.values() if isinstance(data, dict) else data
    return levels == 0 or any(_is_deeper(item, levels - 1) for item in items)


def _malformed() -> InvalidQueryError:
    return InvalidQueryError(_("The query cannot be read. If it came in a link, the link may have been cut short."))
