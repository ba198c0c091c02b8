import os

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment
from security.conf import Options


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch):
    for name in [name for name in os.environ if name.startswith("USHER_") and name != "USHER_HOME"]:
        monkeypatch.delenv(name)


def test_no_language_model_unless_one_is_named(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "stray")
    monkeypatch.setenv("USHER_LANGUAGE_MODEL_BASE_URL", "")

    assert environment.usher() == {}


def test_the_language_model_holds_only_what_is_stated(monkeypatch):
    monkeypatch.setenv("USHER_LANGUAGE_MODEL_BASE_URL", "https://models.example/v1")
    monkeypatch.setenv("USHER_LANGUAGE_MODEL_MODEL", "small")
    monkeypatch.setenv("USHER_LANGUAGE_MODEL_TIMEOUT", "2.5")
    monkeypatch.setenv("USHER_LANGUAGE_MODEL_EXTRA_BODY", '{"seed": 7}')

    assert environment.usher() == {
        "LANGUAGE_MODEL": {
            "BASE_URL": "https://models.example/v1",
            "MODEL": "small",
            "TIMEOUT": 2.5,
            "EXTRA_BODY": {"seed": 7},
        }
    }


def test_a_list_takes_commas_or_spaces(monkeypatch):
    monkeypatch.setenv("USHER_ALLOWED_HOSTS", " a.example, b.example c.example,\r\n")

    assert environment.read_list("USHER_ALLOWED_HOSTS") == ["a.example", "b.example", "c.example"]


@pytest.mark.parametrize(
    ("name", "value", "reader"),
    [
        ("USHER_LANGUAGE_MODEL_TIMEOUT", "soon", environment.usher),
        ("USHER_TIME_ZONE", "Mars/Olympus", environment.time_zone),
        ("USHER_RATE_LIMIT", "0", environment.usher),
    ],
)
def test_a_bad_value_names_its_variable(monkeypatch, name, value, reader):
    monkeypatch.setenv(name, value)

    with pytest.raises(ImproperlyConfigured, match=f"{name} cannot be '{value}'"):
        reader()


@pytest.mark.parametrize(
    "url", ["sqlite:///hunter2.db", "mysql://me:hunter2@db/usher", "hunter2", "postgresql://me:hunter2#@db/usher"]
)
def test_a_bad_database_url_is_explained_without_its_password(monkeypatch, url):
    monkeypatch.setenv("DATABASE_URL", url)

    with pytest.raises(ImproperlyConfigured, match="postgresql://USER:PASSWORD@HOST/NAME") as refusal:
        environment.database()
    assert "hunter2" not in str(refusal.value)


def test_every_rate_and_limit_can_be_set(monkeypatch):
    numbers = [name.upper() for name, value in Options().model_dump().items() if type(value) in (int, float)]
    for name in numbers:
        monkeypatch.setenv(f"USHER_{name}", "7")
    assert Options.model_validate(environment.usher()).model_dump(by_alias=True, exclude_unset=True) == dict.fromkeys(
        numbers, 7
    )

    monkeypatch.setenv("USHER_RATE_LIMIT", "off")
    assert environment.usher()["RATE_LIMIT"] is None
