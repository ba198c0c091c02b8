from django.db import migrations, models

from security.operations import RunPostgreSQL


class Migration(migrations.Migration):
    dependencies = [
        ("usher_security", "0002_api_token"),
    ]

    operations = [
        migrations.CreateModel(
            name="Allowance",
            fields=[
                ("user_key", models.TextField(primary_key=True, serialize=False)),
                ("requests_full_at", models.DateTimeField()),
                ("previews_full_at", models.DateTimeField()),
            ],
            options={"default_permissions": ()},
        ),
        # Every request writes here. Unlogged, it never waits for the disk, and a crash only refills the allowances.
        RunPostgreSQL("ALTER TABLE usher_security_allowance SET UNLOGGED", migrations.RunSQL.noop),
    ]
