"""Merges what generation produces now with what someone edited since it last ran."""

from typing import Any

Document = dict[str, Any]

_KEYS = {"parameters": "name", "known_values": "value", "confirm_options": "code"}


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
            merged[field] = current
            kept.append(field)
        else:
            merged[field] = new
    return merged, kept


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
