"""Form fields for the JSON columns, so that nobody types JSON."""

import json
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from realms.text.tokens import clean
from realms.text.translations import Text


def languages() -> list[str]:
    """The project's own language, then the others that it lists. Django's default list is all that exist."""
    listed = settings.LANGUAGES if settings.USE_I18N and settings.is_overridden("LANGUAGES") else ()
    codes = (settings.LANGUAGE_CODE, *(code for code, _name in listed))
    return list(dict.fromkeys(code.lower().partition("-")[0] for code in codes))


class PerLanguage(forms.Widget):
    """One box for each language. Its value maps a language to what the box holds."""

    template_name = "usher/operator/per_language.html"

    def __init__(self, label: str, is_multiline: bool) -> None:
        super().__init__()
        self.label, self.is_multiline = label, is_multiline

    def format_value(self, value: Any) -> Any:
        boxes = dict.fromkeys(languages(), "") | (value or {})
        return [(code, text, min(max(len(text.splitlines()) + 1, 2), 12)) for code, text in boxes.items()]

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        return {**super().get_context(name, value, attrs), "label": self.label, "is_multiline": self.is_multiline}

    def value_from_datadict(self, data: Any, files: Any, name: str) -> dict[str, str]:
        return {key.removeprefix(f"{name}:"): data[key] for key in data if key.startswith(f"{name}:")}

    def value_omitted_from_data(self, data: Any, files: Any, name: str) -> bool:
        return False


class Typed(forms.Field):
    """A stored value, as a person types it. `write` gives what the widget shows, and `to_python` reads it back."""

    def write(self, stored: Any) -> Any:
        raise NotImplementedError

    def show(self, stored: Any) -> str:
        """For someone who may only view it."""
        return self.write(stored)

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return ascii(self.to_python(initial)) != ascii(self.to_python(data))
        except ValidationError:
            return True


class TextField(Typed):
    """A text in each language. One that is only in the project's language is stored as a plain string."""

    is_multiline = False

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(widget=PerLanguage(kwargs.get("label", ""), self.is_multiline), **kwargs)

    def write(self, stored: Any) -> dict[str, str]:
        return _by_language(stored)

    def show(self, stored: Any) -> str:
        return " / ".join(_by_language(stored).values())

    def to_python(self, value: Any) -> Any:
        return _text(value or {})


class LongTextField(TextField):
    is_multiline = True


class TextListField(LongTextField):
    """One text a line. Lines at the same height translate each other."""

    def write(self, stored: Any) -> dict[str, str]:
        texts = [_by_language(text) for text in stored or ()]
        codes = dict.fromkeys(code for text in texts for code in text)
        return {code: "\n".join(text.get(code, "") for text in texts).rstrip() for code in codes}

    def show(self, stored: Any) -> str:
        return "\n".join(TextField.show(self, text) for text in stored)

    def to_python(self, value: Any) -> list[Text]:
        boxes = value or {}
        rows = zip_longest(*(box.splitlines() for box in boxes.values()), fillvalue="")
        return [text for row in rows if (text := _text(dict(zip(boxes, row, strict=True))))]


def _by_language(text: Text | None) -> dict[str, str]:
    return text if isinstance(text, dict) else {languages()[0]: text or ""}


def _text(boxes: dict[str, str]) -> Text:
    own = languages()[0]
    codes = sorted(boxes, key=lambda code: (code != own, code))
    filled = {clean(code).lower(): text for code in codes if (text := clean(boxes[code]))}
    return filled if filled.keys() - {own} else filled.get(own, "")


class LinesField(Typed):
    widget = forms.Textarea(attrs={"rows": 3})

    def write(self, stored: Any) -> str:
        return "\n".join(stored or ())

    def to_python(self, value: Any) -> Any:
        return [line for line in map(clean, (value or "").splitlines()) if line]


class ScalarField(Typed):
    """A number, true, false or any other text. Quotes make a text of what would read as one of the first three."""

    def write(self, stored: Any) -> str:
        return "" if stored is None else _write_scalar(stored)

    def to_python(self, value: Any) -> Any:
        text = (value or "").strip()
        return _read_scalar(text) if text else None

    def validate(self, value: Any) -> None:
        if value is None:
            raise ValidationError(self.error_messages["required"], code="required")


class ConstantsField(LinesField):
    def write(self, stored: Any) -> str:
        return "\n".join(f"{name} = {_write_scalar(value)}" for name, value in (stored or {}).items())

    def to_python(self, value: Any) -> Any:
        constants = {}
        for line in filter(str.strip, (value or "").splitlines()):
            name, equals, text = map(str.strip, line.partition("="))
            if not (name and equals):
                raise ValidationError(_("Write “%(line)s” as name = value."), params={"line": clean(line)})
            if name in constants:
                raise ValidationError(_("%(name)s is given twice."), params={"name": name})
            constants[name] = _read_scalar(text)
        return constants


def _read_scalar(text: str) -> Any:
    if not text.startswith(("[", "{")):
        with suppress(ValueError):
            value = json.loads(text)
            # Only what would be written back the same: 1.50 and 1e3 are someone's codes.
            if value is not None and json.dumps(value, ensure_ascii=False, allow_nan=False) == text:
                return value
    return text


def _write_scalar(value: Any) -> str:
    is_plain = isinstance(value, str) and value and value == clean(value) and _read_scalar(value) == value
    return value if is_plain else json.dumps(value, ensure_ascii=False)
