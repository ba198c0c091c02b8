from typing import Any
from unittest import mock

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import BaseCommand
from django.core.management.color import no_style
from django.db import connection, transaction

from demo.seed import accounts, seed


class Command(BaseCommand):
    help = "Replace the school's rows and users with those that the demo generates on the host's fixed day."

    def handle(self, *args: Any, **options: Any) -> None:
        tables = [model._meta.db_table for model in apps.get_app_config("school").get_models(include_auto_created=True)]
        with transaction.atomic(), mock.patch("django.utils.timezone.now", return_value=settings.NOW):
            connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables, reset_sequences=True))
            User.objects.filter(username__in=accounts.USERS).delete()
            seed()
