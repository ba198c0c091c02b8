"""What one caller's pages call a model's rows, and so which columns may find them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Model

from realms.columns import describe, is_secret, naming_fields, read_by_name, shown_fields
from security.permissions.probes import printed_in_name
from security.permissions.record_pages import Label


@dataclass(frozen=True, eq=False)
class Naming:
    """With only a model, she sees its rows by name and nothing else of them, as in a drop-down."""

    model: type[Model]
    reads: Callable[[str], bool] = lambda _column: False
    """Whether she can read a column in every row."""
    sees_name: Callable[[Model | None], bool] = lambda _row: True
    """Whether she is shown a row's `__str__`, or with None every row's."""
    label: Label | None = None

    @cached_property
    def columns(self) -> tuple[str, ...]:
        read = read_by_name(self.model)
        return tuple(name for name in naming_fields(self.model) if name in read or self.reads(name))

    @cached_property
    def doubtful(self) -> tuple[str, ...]:
        """Those that `__str__` reads, but may mask or leave out."""
        printed = printed_in_name(self.model)
        return tuple(
            name for name in self.columns if not ((name in printed and self.sees_name(None)) or self.reads(name))
        )

    def name_of(self, row: Model) -> str:
        if self.label:
            return str(self.label(row))
        if self.sees_name(row) and not any(map(is_secret, shown_fields(self.model))):
            return describe(row)
        texts = (str(getattr(row, name)) for name in self.columns if name not in self.doubtful)
        return " ".join(texts) or str(self.model._meta.verbose_name)
