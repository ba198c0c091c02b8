"""Describes entities and fields from the models and the metadata. Nothing here depends on the caller."""

from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from django.contrib.admin.utils import label_for_field
from django.db import models
from django.utils.text import camel_case_to_spaces, format_lazy

from intents.enums import DataType, ParameterType
from intents.introspection.entities import InlineEntity, ListEntity, LiveEntity
from intents.introspection.field_realms import Realms
from intents.introspection.field_types import data_type_of, names_at, unit_of
from intents.introspection.forms import choices_of, has_live_choices
from intents.introspection.texts import say, say_others
from intents.metadata.specs import ParameterSpec, humanize
from intents.query.schema import Entity, Field, Kind
from realms.columns import field_at, naming_fields
from realms.domains import Domain
from realms.specs import RealmSpec
from realms.text.translations import Text, variants
from security.declarations import admin_option

if TYPE_CHECKING:
    from intents.metadata.catalog import Catalog

_KINDS = {
    DataType.CHARACTER: Kind.TEXT,
    DataType.INTEGER: Kind.NUMBER,
    DataType.NUMERIC: Kind.NUMBER,
    DataType.BOOLEAN: Kind.BOOLEAN,
    DataType.DATE: Kind.DATE,
    DataType.DATETIME: Kind.DATETIME,
}


class Use(NamedTuple):
    """All about a field that differs between callers."""

    path: str
    is_readable: bool = True
    is_listed: bool = False
    is_filter: bool = False
    columns: tuple[Any, ...] = ()
    """The list's methods that show it or sort by it."""
    target: str = ""


def describe_list(live: ListEntity, *, is_searchable: bool) -> Entity:
    nouns = live.resolver.nouns or _nouns(live.model)
    return Entity(live.name, live.model._meta.label_lower, nouns, live.name, is_searchable=is_searchable)


def describe_inline(catalog: "Catalog", live: InlineEntity) -> Entity:
    inline, own = live.visibility.admin, _nouns(live.model)
    given = [inline.verbose_name, inline.verbose_name_plural, *admin_option(inline, "nouns")]
    given += catalog.names.of(live.model._meta.label_lower)
    nouns = (*own, *(text for text in map(say, given) if text not in own))
    return Entity(live.name, live.model._meta.label_lower, nouns, live.resolver.name, live.visibility.foreign_key.name)


def describe_field(catalog: "Catalog", live: LiveEntity, field: Any, use: Use) -> Field:
    """`field` is the model's field or relation at the path, or an annotation's output field."""
    path, parameter = use.path, live.parameters.get(use.path)
    is_reverse, is_own = isinstance(field, models.ForeignObjectRel), "__" not in path
    value = getattr(field, "output_field", field)  # A generated column holds values of another field's type.
    data_type = None if field.is_relation else data_type_of(value)
    choices = _choices(catalog, field, parameter) if data_type not in (None, DataType.BOOLEAN) else None
    choices = choices and _with_terms(catalog, live, path, choices)
    if choices and data_type is DataType.INTEGER and _is_scale(choices):
        choices = None
    kind = Kind.RELATION if field.is_relation else Kind.CHOICE if choices else _KINDS.get(data_type, Kind.OTHER)  # type: ignore[arg-type]
    texts = _names(catalog, live, field, use)
    is_name = path in naming_fields(live.model)
    is_many = bool(field.many_to_many or field.one_to_many)
    return Field(
        name=path.replace("__", "."),
        kind=kind,
        label=_reverse_label(field, texts[0]) if is_reverse and is_own and not parameter else texts[0],
        names=tuple({name.lower(): name for name in variants(*texts)}.values()),
        unit=parameter.unit if parameter else _unit(live, field, path, data_type),
        choices=choices,
        is_integer=data_type is DataType.INTEGER,
        is_key=is_own and getattr(field, "primary_key", False),
        is_unique=is_own and getattr(field, "unique", False),
        is_name=is_name,
        is_prose=kind is Kind.TEXT and isinstance(value, models.TextField) and not is_name,
        may_be_empty=is_reverse or is_many or not is_own or field.null or field.blank,
        is_listed=use.is_listed,
        is_filter=use.is_filter,
        is_main_date=path == _main_date(live),
        is_readable=use.is_readable,
        target=use.target,
        is_many=is_many,
        is_reverse=is_reverse,
        back=_back(field) if field.is_relation and is_own else "",
        lookup="" if is_own else path,
    )


def describe_filter(catalog: "Catalog", parameter: ParameterSpec, name: str) -> Field:
    realm = catalog.realms.get(parameter.realm)
    label = parameter.label or humanize(parameter.name)
    names = variants(label, *parameter.synonyms, humanize(name))
    choices = catalog.domain(realm) if realm and not realm.model else Domain(RealmSpec(name=name))
    return Field(name, Kind.FILTER, label, names, choices=choices, is_filter=True, is_readable=False)


def _main_date(live: LiveEntity) -> str | None:
    hierarchy = live.admin.date_hierarchy if isinstance(live, ListEntity) else None
    return admin_option(live.visibility.admin, "main_date", None) or hierarchy


def _nouns(model: type[models.Model]) -> tuple[Text, ...]:
    opts = model._meta
    name = say(opts.verbose_name)
    return name, say(opts.verbose_name_plural), *say_others([camel_case_to_spaces(opts.object_name or "")], name)


def _names(catalog: "Catalog", live: LiveEntity, field: Any, use: Use) -> list[Text]:
    """Best first: the operator's, the list's, the model's, and those of the related rows."""
    parameter = live.parameters.get(use.path)
    texts: list[Text] = [parameter.label, *parameter.synonyms] if parameter else []
    if isinstance(field, models.ForeignObjectRel) and "__" not in use.path:
        opts = field.related_model._meta
        noun, given = opts.verbose_name_plural if field.multiple else opts.verbose_name, humanize(use.path)
        # Only its own name tells one of several relations to the same model from the others.
        is_named = field.related_name and given not in (opts.model_name, f"{opts.model_name}s")
        texts += [given, say(noun)] if is_named and given != str(noun).lower() else [say(noun), given]
    else:
        texts += map(say, names_at(live.model, use.path))
    labels = [say(partial(label_for_field, column, live.model, live.admin)) for column in use.columns]
    texts = [*texts, *labels] if parameter or field_at(live.model, use.path) else [*labels, *texts]
    for form in catalog.family(live.resolver.object_name) if isinstance(live, ListEntity) else ():
        defaults = (p for p in form.parameters if p.parameter_type is ParameterType.ATTRIBUTE_DEFAULT)
        texts += (text for p in defaults if p.path == use.path for text in (p.label, *p.synonyms))
    texts += [*_sort_names(catalog, live, use), *catalog.names.of(live.model._meta.label_lower, use.path)]
    # A relation to its own model, such as a manager, is not what the model's name means.
    if field.related_model and field.related_model is not live.model:
        target = catalog.resolvers.get(use.target)
        texts += target.nouns if target and target.nouns else _nouns(field.related_model)
    return [text for text in texts if text]


def _reverse_label(relation: Any, name: Text) -> Text:
    """A `related_name` such as "assigned to" or "excludes" does not say what its rows are."""
    opts = relation.related_model._meta
    is_plain = any(word[:4] in opts.model_name for word in relation.name.lower().split("_") if len(word) > 2)
    if is_plain or relation.related_model is relation.model or name != humanize(relation.name):
        return name
    return say(format_lazy("{} ({})", opts.verbose_name_plural if relation.multiple else opts.verbose_name, name))


def _sort_names(catalog: "Catalog", live: LiveEntity, use: Use) -> list[Text]:
    orders = (p for p in live.resolver.parameters if p.parameter_type is ParameterType.ORDERED_BY)
    realm = catalog.realms.get(next((p.realm for p in orders), "")) if isinstance(live, ListEntity) else None
    keys = {use.path, *(getattr(column, "__name__", column) for column in use.columns)}
    known = (known for known in realm.known_values if known.value in keys) if realm else ()
    return [text for value in known for text in (value.description, *value.synonyms)]


def _choices(catalog: "Catalog", field: Any, parameter: ParameterSpec | None) -> Domain | None:
    if parameter and (realm := catalog.realms.get(parameter.realm)) and not realm.model:
        return catalog.domain(realm)
    if not (has_live_choices(field) or field.choices):
        return None
    made, owner = Realms(), f"{field.model._meta.label_lower}.{field.name}" if field.name else "annotation"
    name = made.of_choices(owner, [] if has_live_choices(field) else choices_of(field))
    return catalog.domain(catalog.realms[name]) if name in catalog.realms else Domain(made[name])


def _is_scale(choices: Domain) -> bool:
    """A score from 1 to 5 is a number, to be compared and averaged."""
    return bool(choices.values) and all(
        set(variants(known.description, *known.synonyms)) == {str(known.value)} for known in choices.values
    )


def _with_terms(catalog: "Catalog", live: LiveEntity, path: str, choices: Domain) -> Domain:
    """The catalog has added them already to a realm that a parameter uses."""
    values = catalog.names.in_choices(live.model._meta.label_lower, path, choices.values)
    return choices if values == choices.values else Domain(choices.realm, values)


def _unit(live: LiveEntity, field: Any, path: str, data_type: DataType | None) -> str:
    return unit_of(data_type, *names_at(live.model, path), field.help_text) if data_type else ""


def _back(field: Any) -> str:
    if isinstance(field, models.ForeignObjectRel):
        return str(field.field.name)
    return "" if field.remote_field.hidden else str(field.related_query_name())
