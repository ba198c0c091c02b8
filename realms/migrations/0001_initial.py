import django.db.models.deletion
from django.db import migrations, models

from realms import text_functions
from realms.extensions import RequireExtension
from security.operations import RunPostgreSQL
from security.revision import watch


class Migration(migrations.Migration):
    initial = True

    dependencies = [("usher_security", "0001_initial")]

    operations = [
        RequireExtension("unaccent"),
        RunPostgreSQL(text_functions.CREATE, text_functions.DROP),
        migrations.CreateModel(
            name="Realm",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("generated", models.JSONField(editable=False, null=True)),
                (
                    "is_retired",
                    models.BooleanField(
                        default=False,
                        editable=False,
                        help_text="What it was generated from has left the code.",
                        verbose_name="retired",
                    ),
                ),
                ("name", models.CharField(max_length=255, unique=True, verbose_name="name")),
                (
                    "instructions",
                    models.JSONField(
                        blank=True,
                        default=str,
                        help_text="Explains the values to a language model.",
                        verbose_name="instructions",
                    ),
                ),
                (
                    "feedback",
                    models.CharField(
                        choices=[
                            ("extracted_description", "the user's own words"),
                            ("mapped_description", "the stored description"),
                            ("mapped_value", "the stored value or key"),
                        ],
                        default="mapped_description",
                        help_text="What users are shown. With their own words, the stored description appears nowhere.",
                        max_length=30,
                        verbose_name="feedback",
                    ),
                ),
                (
                    "model",
                    models.CharField(
                        blank=True,
                        help_text="For a related table: its model, as app_label.model.",
                        max_length=255,
                        verbose_name="model",
                    ),
                ),
                (
                    "description_fields",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="The columns that name a row.",
                        verbose_name="description fields",
                    ),
                ),
                (
                    "description_mapper",
                    models.CharField(
                        blank=True,
                        help_text="A registered mapper. Left empty, the description fields are searched.",
                        max_length=255,
                        verbose_name="description mapper",
                    ),
                ),
                (
                    "value_field",
                    models.CharField(
                        blank=True,
                        help_text="Makes the values those of this column, rather than the rows' keys.",
                        max_length=255,
                        verbose_name="value field",
                    ),
                ),
            ],
            options={
                "verbose_name": "realm",
                "verbose_name_plural": "realms",
                "ordering": ("name",),
            },
        ),
        migrations.CreateModel(
            name="KnownValue",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("value", models.JSONField(verbose_name="value")),
                ("description", models.JSONField(verbose_name="description")),
                ("synonyms", models.JSONField(blank=True, default=list, verbose_name="synonyms")),
                (
                    "realm",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="known_values",
                        to="usher_realms.realm",
                        verbose_name="realm",
                    ),
                ),
            ],
            options={
                "verbose_name": "known value",
                "verbose_name_plural": "known values",
                "ordering": ("id",),
            },
        ),
        watch("usher_realms_realm", "usher_realms_knownvalue"),
    ]
