"""What Usher's management commands share."""

from contextlib import suppress
from typing import Any

from django.contrib.auth import get_user_model
from django.core.exceptions import FieldError, ObjectDoesNotExist
from django.core.management.base import BaseCommand, CommandError
from django.db import ProgrammingError
from psycopg.errors import UndefinedTable
from pydantic import ValidationError

from security.errors import UsherError


class UsherCommand(BaseCommand):
    """Reports an expected failure as one message, not as a traceback."""

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except UsherError as error:
            raise CommandError(str(error)) from error
        except ValidationError as error:
            raise CommandError(f"Stored metadata is invalid. Correct it in the admin.\n{error}") from error
        except ProgrammingError as error:
            if isinstance(error.__cause__, UndefinedTable):
                raise CommandError("The database lacks a table. Run `migrate` first.") from error
            raise


def user_named(name: str) -> Any:
    try:
        return get_user_model()._default_manager.get_by_natural_key(name)
    except ObjectDoesNotExist:
        raise CommandError(f"There is no user named {name!r}.") from None


def user_or_superuser(name: str | None) -> Any:
    if name:
        return user_named(name)
    with suppress(FieldError):
        if user := get_user_model()._default_manager.filter(is_superuser=True, is_active=True).order_by("pk").first():
            return user
    raise CommandError("There is no superuser. Name another user with --user.")
