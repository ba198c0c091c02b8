"""Makes the realms of generated parameters, and keeps those that were asked for."""

from collections.abc import Iterable
from typing import Any

from django.db import models

from intents.introspection.texts import say, say_others
from realms.mappers import mapper_names
from realms.specs import KnownValueSpec, RealmSpec

PAGE_SIZES = (5, 10, 20, 25, 50, 100)


class Realms(dict[str, RealmSpec]):
    """Each method returns its realm's name."""

    def of_rows(self, model: type[models.Model]) -> str:
        label = model._meta.label_lower
        return self._add(f"att:{label}", model=label, description_mapper=next(iter(mapper_names(model)), ""))

    def of_column(self, model: type[models.Model], path: str) -> str:
        return self._add(f"att:{model._meta.label_lower}.{path}", model=model._meta.label_lower, value_field=path)

    def of_choices(self, domain: str, choices: Iterable[tuple[Any, object]] = ()) -> str:
        labels = {value if isinstance(value, bool | int) else str(value): label for value, label in choices}
        known = [KnownValueSpec(value=value, description=say(label)) for value, label in labels.items()]
        return self._add(f"dom:{domain}", known_values=known)

    def of_order(self, grid: str, columns: dict[str, list[object]]) -> str:
        """`columns` gives each sortable column's label, then its other names."""
        known = [
            KnownValueSpec(value=key, description=say(names[0]), synonyms=say_others(names[1:], say(names[0])))
            for key, names in columns.items()
        ]
        return self._add(f"OrderedBy:{grid}", known_values=known)

    def of_page_sizes(self) -> str:
        known = [KnownValueSpec(value=size, description=str(size)) for size in PAGE_SIZES]
        return self._add(f"PageOptions:PageOptions_{''.join(f'{size}_' for size in PAGE_SIZES)}", known_values=known)

    def _add(self, name: str, **fields: Any) -> str:
        self.setdefault(name, RealmSpec(name=name, **fields))
        return name
