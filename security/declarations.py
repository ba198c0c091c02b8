"""The `intent_*` options of an admin. A model's declaration in `usher.py` gives them to admins that lack them."""

from typing import Any

from django.db.models import Model

declared_options: dict[type[Model], dict[str, Any]] = {}


def admin_option(model_admin: Any, name: str, default: Any = ()) -> Any:
    """`name` lacks the prefix. The admin may be an inline."""
    own = getattr(model_admin, f"intent_{name}", None)
    # No `intent_parameters` at all offers every field, and an empty list none.
    if own or (name == "parameters" and own is not None):
        return own
    return declared_options.get(model_admin.model, {}).get(name, default)
