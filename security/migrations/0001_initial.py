import django.contrib.auth.models
from django.db import migrations, models

from security.operations import RunPostgreSQL
from security.revision import watch

REVISE = """
CREATE FUNCTION usher_revise() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO usher_security_revision (id, token) VALUES (1, gen_random_uuid())
    ON CONFLICT (id) DO UPDATE SET token = excluded.token;
    RETURN NULL;
END $$
"""


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.SmallIntegerField(primary_key=True, serialize=False)),
                ("token", models.UUIDField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Role",
            fields=[],
            options={
                "verbose_name": "role",
                "verbose_name_plural": "roles",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("auth.group",),
            managers=[
                ("objects", django.contrib.auth.models.GroupManager()),
            ],
        ),
        migrations.CreateModel(
            name="Activity",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "entity_name",
                    models.CharField(
                        blank=True,
                        help_text="Any name. A model, as app_label.model, lends its permissions to the transaction.",
                        max_length=255,
                        verbose_name="entity name",
                    ),
                ),
                (
                    "transaction_name",
                    models.CharField(
                        blank=True,
                        help_text="The model, as app_label.model.",
                        max_length=255,
                        verbose_name="transaction name",
                    ),
                ),
                (
                    "standard_activity_type",
                    models.CharField(
                        choices=[
                            ("insert", "insert"),
                            ("update", "update"),
                            ("delete", "delete"),
                            ("display", "display"),
                            ("list", "list"),
                            ("none", "none"),
                        ],
                        default="none",
                        max_length=10,
                        verbose_name="standard activity type",
                    ),
                ),
                (
                    "activity_name",
                    models.CharField(
                        blank=True,
                        help_text="With a name, the activity must also be granted to a role or a user, under object permissions.",
                        max_length=255,
                        verbose_name="activity name",
                    ),
                ),
            ],
            options={
                "verbose_name": "activity",
                "verbose_name_plural": "activities",
                "ordering": ("entity_name", "standard_activity_type", "activity_name"),
                "permissions": (("perform_activity", "Can perform activity"),),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("entity_name", "transaction_name", "standard_activity_type", "activity_name"),
                        name="usher_unique_activity",
                    )
                ],
            },
        ),
        RunPostgreSQL([REVISE], ["DROP FUNCTION usher_revise"]),
        watch("usher_security_activity"),
    ]
