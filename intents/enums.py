"""The closed vocabularies of the metadata."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class ParameterType(models.TextChoices):
    OBJECT_PARAMETER = "object_parameter", _("object parameter")
    FILTER = "filter", _("filter")
    ATTRIBUTE_DEFAULT = "attribute_default", _("attribute default")
    ORDERED_BY = "ordered_by", _("ordered by")
    ROWS_PER_PAGE = "rows_per_page", _("rows per page")


class DataType(models.TextChoices):
    CHARACTER = "character", _("character")
    INTEGER = "integer", _("integer")
    NUMERIC = "numeric", _("numeric")
    BOOLEAN = "boolean", _("boolean")
    DATE = "date", _("date")
    DATETIME = "datetime", _("date and time")


class Operator(models.TextChoices):
    EQUALS = "equals", _("is")
    NOT_EQUALS = "not_equals", _("is not")
    LESS = "less", _("is less than")
    LESS_OR_EQUAL = "less_or_equal", _("is at most")
    GREATER = "greater", _("is more than")
    GREATER_OR_EQUAL = "greater_or_equal", _("is at least")
    BETWEEN = "between", _("is between")
    CONTAINS = "contains", _("contains")
    EMPTY = "empty", _("is empty")
    NOT_EMPTY = "not_empty", _("is not empty")


class TermKind(models.TextChoices):
    MODEL = "model", _("a kind of record")
    FIELD = "field", _("a field")
    VALUE = "value", _("a value")
    PAGE = "page", _("a page or a function")
    CONDITION = "condition", _("a condition")
    MEASURE = "measure", _("a measure")
