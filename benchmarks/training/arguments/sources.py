"""What the grammar is fitted on: hosts, the demo's school and the routing suites, each with a database of its own."""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal, InvalidOperation
from importlib import import_module
from pathlib import Path
from typing import Any

import dj_database_url
import django
from django.apps import apps
from django.conf import settings
from django.core.management import call_command

HELD_OUT = frozenset({"gym", "taller"})
SCHOOL_NOW = "2026-05-13T10:00:00Z"
_OWN = Path(__file__).resolve().parent
CACHE = _OWN.parents[2] / "build" / "training" / "arguments"


@dataclass(frozen=True)
class Case:
    text: str
    user: str
    now: datetime
    resolver: str | None
    """None where the sentence is for the other grammar, or for nothing."""
    values: dict[str, list[str]] = field(default_factory=dict)
    """The accepted values of each parameter, as `plain` writes them."""
    language: str = "en"
    url: str = ""
    is_fitted: bool = True


@dataclass(frozen=True)
class Source:
    kind: str
    """A "host", a "suite" or a "school"."""
    path: Path

    @property
    def name(self) -> str:
        return self.path.stem

    def cached(self, what: str) -> Path:
        return CACHE / f"{self.name}.{what}.pickle"

    def start(self) -> None:
        """Make this process the source's Django project."""
        module = "tests.settings"
        if self.kind == "host":
            sys.path.insert(0, str(self.path))
            module = json.loads((self.path / "host.json").read_text())["settings"]
        values = {name: value for name, value in vars(import_module(module)).items() if name.isupper()}
        if self.kind != "host":
            unwanted = ["tests.shop", *["demo"] * (self.kind == "suite")]
            values["INSTALLED_APPS"] = [app for app in values["INSTALLED_APPS"] if app not in unwanted]
            values |= {"ROOT_URLCONF": f"{__package__}.urls", "DATABASES": {"default": dj_database_url.config()}}
        settings.configure(**values)
        django.setup()
        if self.name == "office":
            import_module(f"{__package__}.functions").declare()

    def prepare(self) -> None:
        """Fill and index the database, unless an earlier run did."""
        users = apps.get_model(settings.AUTH_USER_MODEL).objects
        call_command("migrate", verbosity=0)
        if apps.get_model("usher_intents", "Index").objects.exists():
            return
        if self.kind == "suite":
            users.get_or_create(username="visitor")
            call_command("load_intent_metadata", str(self.path / "catalog.json"), verbosity=0)
        else:
            call_command("load") if self.kind == "host" else import_module("demo.seed").seed()
            call_command("generate_intent_metadata", "--all", verbosity=0)
        call_command("reindex_resolvers", verbosity=0)

    def cases(self) -> list[Case]:
        return list({"host": self._of_host, "suite": self._of_suite, "school": self._of_school}[self.kind]())

    def _of_host(self) -> Iterator[Case]:
        return _of_admin(self.path, "*.jsonl", {"add", "list", "result", "view", "change", "delete", "changes", "none"})

    def _of_suite(self) -> Iterator[Case]:
        for number, case in enumerate(_lines(self.path / "cases.jsonl")):
            values = {name: list(map(plain, some)) for name, some in case.get("parameters", {}).items()}
            now = datetime.fromisoformat(case.get("now") or SCHOOL_NOW)
            yield Case(case["text"], "visitor", now, case["resolver"], values, is_fitted=number % 2 == 0)

    def _of_school(self) -> Iterator[Case]:
        """The office is the school with more functions, so the school's sentences mean the same there."""
        for case in _lines(*dict.fromkeys([_OWN / "school.jsonl", self.path])):
            values = {name: [plain(value)] for name, value in case.get("parameters", {}).items()}
            url = ""
            if "on" in case:
                model, _colon, name = case["on"].partition(":")
                url = f"/admin/school/{model}/{apps.get_model('school', model).objects.get(name=name).pk}/change/"
            now, language = datetime.fromisoformat(SCHOOL_NOW), case.get("language", "en")
            yield Case(case["text"], "admin", now, case["resolver"], values, language, url)
        # A change may as well be made by a function.
        if self.name == "school":
            yield from _of_admin(_OWN.parents[1] / "school", "workday*.jsonl", {"add", "list", "result", "view"})


def all_sources(data: Path) -> list[Source]:
    hosts = [data / "hosts" / "chinook", *(path.parent for path in sorted(_OWN.parents[1].glob("hosts/*/host.json")))]
    return [
        *(Source("host", path) for path in hosts if path.name not in HELD_OUT),
        *(Source("school", path) for path in sorted(_OWN.glob("*.jsonl"))),
        *(Source("suite", path.parent) for path in sorted(data.glob("suites/*/catalog.json"))),
    ]


def plain(value: object) -> str:
    """A value in the form in which it is compared."""
    text = str(value).casefold().partition(" 00:00:00")[0]
    with suppress(InvalidOperation):
        return f"{Decimal(text).normalize():f}"
    return text


def _of_admin(folder: Path, pattern: str, expectations: set[str]) -> Iterator[Case]:
    now = datetime.fromisoformat(json.loads((folder / "host.json").read_text())["now"])
    for case in (case for case in _lines(*sorted(folder.glob(pattern))) if case["expect"].keys() & expectations):
        if "secret" in case["expect"]:
            continue  # It names a hidden row, so a form with a warning would be right too.
        label, initial = case["expect"].get("add"), case["expect"].get("initial", {})
        values = {name: [_stored(label, name, value)] for name, value in initial.items()}
        yield Case(case["text"], case["user"], now, label and f"{label}.insert", values, url=case.get("on") or "")


def _stored(label: str, name: str, value: Any) -> str:
    if isinstance(value, dict):
        value = apps.get_model(label)._meta.get_field(name).related_model._default_manager.get(**value).pk
    return plain(value)


def _lines(*paths: Path) -> Iterator[Any]:
    return (json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines() if line.strip())
