"""Keeps a model from handing a user a link. Only a program makes one."""

import re

_LINK = re.compile(
    r"""
      [a-z][a-z0-9+.-]{0,30}:[/\\]{2}\S*                                 # with a scheme
    | \b(?:javascript|data|mailto|tel|file):\S+
    | (?<![\w/])/{1,2}[\w.-]+[/?.][\w/?]\S*                              # a path, or //host
    | (?<![\w@.-])(?:www\.\S+                                            # a bare host, but no email address
        | (?:[\w-]+\.)+(?:[a-z]{2,}|\d{1,3}\.\d{1,3}\.\d{1,3})(?::\d+)?[/?]\w\S*
        | (?:[\w-]+\.)+(?:com|net|org|io|app|dev|info|xyz)\b(?![@-])\S*)
    | (?<=\]\()[^)\s]+                                                   # the target of a Markdown link
    | \b(?:href|src)\s*=\s*\S+
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CLOSERS = ".,;:!?)]>\"'”"


def without_links(text: str, typed: str) -> str:
    """The text, less every link that is not among those that she typed."""
    hers = {link.rstrip(_CLOSERS).casefold() for link in _LINK.findall(typed)}

    def keep_or_drop(found: re.Match[str]) -> str:
        link = found[0].rstrip(_CLOSERS)
        return found[0] if link.casefold() in hers else f"[…]{found[0][len(link) :]}"

    return _LINK.sub(keep_or_drop, text)


def has_link(text: str, typed: str) -> bool:
    return without_links(text, typed) != text
