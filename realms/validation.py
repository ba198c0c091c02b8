"""What a realm needs from the project's code, and how any spec's problems are put to an operator."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from pydantic_core import ErrorDetails

from realms.columns import field_at, is_secret
from realms.mappers import mapper_names
from realms.specs import RealmSpec

Problem = tuple[str, str]
"""The path of a field, such as `parameters[2].realm`, and what to do about it."""


def explain(error: ErrorDetails) -> str:
    """Pydantic's own messages are in English only, so those that a form can cause are reworded."""
    match error["type"]:
        case "string_pattern_mismatch":
            return _("a name may hold no control character")
        case "string_too_long":
            return _("it may have at most %(max_length)d characters") % error["ctx"]
        case "string_too_short" | "too_short":
            return _("it may not be empty")
    return error["msg"].removeprefix("Value error, ")


def realm_problems(realm: RealmSpec) -> Iterator[Problem]:
    if not realm.model:
        return
    names = {"model": realm.model, "mapper": realm.description_mapper}
    if not (model := realm.model_class):
        yield "model", _("there is no model %(model)r; name an installed one as app_label.model") % names
        return
    for name, paths in {"description_fields": realm.description_fields, "value_field": [realm.value_field]}.items():
        for path in filter(None, paths):
            field = field_at(model, path)
            if field is None or field.is_relation:
                yield name, _("%(model)s has no column %(path)r; name one of its fields") % {**names, "path": path}
            elif is_secret(field):
                problem = _("%(path)r looks like a secret, which is never searched; choose another column")
                yield name, problem % {"path": path}
    if realm.description_mapper and realm.description_mapper not in mapper_names(model):
        problem = _("no mapper %(mapper)r is registered for %(model)s; declare it with @mapper in an app's usher.py")
        yield "description_mapper", problem % names
