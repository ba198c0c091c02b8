"""Merges what generation produces now with what someone edited since it last ran."""

from typing import Any

Document = dict[str, Any]

_KEYS = {"parameters": "name", "known_values": "value", "confirm_options": "code"}
_TEXT_LISTS = {"examples": 0, "synonyms": 0, "nouns": 2}
"""With the number of leading texts whose position says what they are: the singular and the plural."""


def merge(before: Document, stored: Document, after: Document) -> tuple[Document, list[str]]:
    """`after`, with every field in which `stored` differs from `before`. Also the paths of those fields."""
    merged: Document = {}
    kept = []
    before, stored = after | before, after | stored  # A field that is new since then counts as unedited.
    for field, new in after.items():
        old, current = before[field], stored[field]
        if field in _KEYS:
            merged[field], edits = _merge_items(_KEYS[field], old, current, new)
            kept += [f"{field}.{edit}" for edit in edits]
        elif current not in (old, new):
            merged[field] = current if new == old else _merge_both(field, old, current, new)
            kept.append(field)
        else:
            merged[field] = new
    return merged, kept


def _merge_both(field: str, before: Any, stored: Any, after: Any) -> Any:
    """Where the code and an operator both changed a field, the edit wins unless the field has parts."""
    if field in _TEXT_LISTS:
        return _merge_texts(_TEXT_LISTS[field], before, stored, after)
    if field == "constants":
        edited = {name for name in before | stored if before.get(name) != stored.get(name)}
        return {n: v for n, v in after.items() if n not in edited} | {n: stored[n] for n in stored if n in edited}
    return stored


def _merge_texts(fixed: int, before: list[Any], stored: list[Any], after: list[Any]) -> list[Any]:
    """The code's texts less those that someone removed, and then those that someone added."""
    head = (after if stored[:fixed] == before[:fixed] else stored)[:fixed]
    from_code = [text for text in after[fixed:] if text in stored or text not in before]
    added = [text for text in stored[fixed:] if text not in before and text not in after]
    return head + from_code + added


def _merge_items(key: str, *versions: list[Document]) -> tuple[list[Document], list[str]]:
    before, stored, after = ({str(item[key]): item for item in items} for items in versions)
    merged, kept = [], []
    for name, new in after.items():
        if name in stored:
            item, edits = merge(before.get(name, new), stored[name], new)
            merged.append(item)
            kept += [f"{name}.{edit}" for edit in edits]
        elif name in before:
            kept.append(f"{name} (deleted)")
        else:
            merged.append(new)
    added = [name for name in stored if name not in before and name not in after]
    return merged + [stored[name] for name in added], kept + [f"{name} (added)" for name in added]
