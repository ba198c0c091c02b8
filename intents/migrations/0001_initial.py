import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import intents.models
from intents.index.storage import EmbeddingField, TryPgvector
from security.revision import watch


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("usher_realms", "0001_initial"),
        ("usher_security", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Index",
            fields=[
                ("id", models.SmallIntegerField(default=1, primary_key=True, serialize=False)),
                ("profile", models.JSONField()),
                ("built_at", models.DateTimeField(auto_now=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Phrase",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("resolver", models.CharField(db_index=True, max_length=255)),
                ("text", models.TextField()),
                ("encoder", models.TextField()),
                ("embedding", EmbeddingField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        TryPgvector(),
        migrations.CreateModel(
            name="IntentResolver",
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
                ("title", models.JSONField(verbose_name="title")),
                ("description", models.JSONField(blank=True, default=str, verbose_name="description")),
                ("examples", models.JSONField(blank=True, default=list, verbose_name="examples")),
                (
                    "nouns",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="What the page's records are called: the singular, the plural, then any other names.",
                        verbose_name="nouns",
                    ),
                ),
                (
                    "index_notes",
                    models.JSONField(
                        blank=True,
                        default=str,
                        help_text="Matched like the description, but never shown to users.",
                        verbose_name="index notes",
                    ),
                ),
                ("program", models.CharField(max_length=255, verbose_name="program")),
                (
                    "object_name",
                    models.CharField(
                        help_text="What the program opens: site:app_label.model, a named route, or a URL template.",
                        max_length=255,
                        verbose_name="object name",
                    ),
                ),
                ("constants", models.JSONField(blank=True, default=dict, verbose_name="constants")),
                (
                    "permission",
                    models.CharField(
                        blank=True,
                        help_text="A Django permission, as app_label.codename.",
                        max_length=255,
                        verbose_name="permission",
                    ),
                ),
                (
                    "is_open",
                    models.BooleanField(
                        default=False,
                        help_text="With no activity, no permission and this unticked, nobody has access.",
                        verbose_name="open to every signed-in user",
                    ),
                ),
                (
                    "activity",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="resolvers",
                        to="usher_security.activity",
                        verbose_name="activity",
                    ),
                ),
            ],
            options={
                "verbose_name": "intent resolver",
                "verbose_name_plural": "intent resolvers",
                "ordering": ("name",),
                "permissions": (("reindex_resolvers", "Can reindex resolvers"),),
            },
        ),
        migrations.CreateModel(
            name="SearchProfile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, unique=True, verbose_name="name")),
                (
                    "is_active",
                    models.BooleanField(
                        default=False, help_text="Another model takes over at the next reindex.", verbose_name="active"
                    ),
                ),
                ("provider", models.CharField(default="fastembed", max_length=50, verbose_name="provider")),
                (
                    "model",
                    models.CharField(
                        default="Xenova/all-MiniLM-L6-v2",
                        help_text="A model's name, or its folder.",
                        max_length=255,
                        verbose_name="model",
                    ),
                ),
                (
                    "shortlist_size",
                    models.PositiveSmallIntegerField(
                        default=12,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(50),
                        ],
                        verbose_name="shortlist size",
                    ),
                ),
                (
                    "match_threshold",
                    models.FloatField(
                        default=0.15, help_text="Below this score nothing fits.", verbose_name="match threshold"
                    ),
                ),
                (
                    "sure_threshold",
                    models.FloatField(
                        default=0.3, help_text="Below this score the user is asked.", verbose_name="sure threshold"
                    ),
                ),
                (
                    "margin",
                    models.FloatField(
                        default=0.08, help_text="How far the best must lead the runner-up.", verbose_name="margin"
                    ),
                ),
                (
                    "synonym_threshold",
                    models.FloatField(
                        default=0.62,
                        help_text="The similarity from which one word stands for another.",
                        verbose_name="synonym threshold",
                    ),
                ),
            ],
            options={
                "verbose_name": "search profile",
                "verbose_name_plural": "search profiles",
                "ordering": ("name",),
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("is_active", True)),
                        fields=("is_active",),
                        name="usher_one_active_profile",
                        violation_error_message="Another profile is active. Deactivate it first.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Parameter",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=255, verbose_name="name")),
                (
                    "label",
                    models.JSONField(
                        blank=True, default=str, help_text="The name as a user would say it.", verbose_name="label"
                    ),
                ),
                ("synonyms", models.JSONField(blank=True, default=list, verbose_name="synonyms")),
                ("description", models.JSONField(blank=True, default=str, verbose_name="description")),
                (
                    "parameter_type",
                    models.CharField(
                        choices=[
                            ("object_parameter", "object parameter"),
                            ("filter", "filter"),
                            ("attribute_default", "attribute default"),
                            ("ordered_by", "ordered by"),
                            ("rows_per_page", "rows per page"),
                        ],
                        max_length=20,
                        verbose_name="parameter type",
                    ),
                ),
                (
                    "data_type",
                    models.CharField(
                        choices=[
                            ("character", "character"),
                            ("integer", "integer"),
                            ("numeric", "numeric"),
                            ("boolean", "boolean"),
                            ("date", "date"),
                            ("datetime", "date and time"),
                        ],
                        default="character",
                        max_length=10,
                        verbose_name="data type",
                    ),
                ),
                ("is_collection", models.BooleanField(default=False, verbose_name="collection")),
                ("required", models.BooleanField(default=False, verbose_name="required")),
                ("field_path", models.CharField(blank=True, max_length=255, verbose_name="field path")),
                ("operators", models.JSONField(default=intents.models._equals_only, verbose_name="operators")),
                (
                    "unit",
                    models.CharField(
                        blank=True, help_text="In English, such as minute or byte.", max_length=255, verbose_name="unit"
                    ),
                ),
                (
                    "permission",
                    models.CharField(
                        blank=True,
                        help_text="Needed on the chosen row. By default, to view it.",
                        max_length=255,
                        verbose_name="permission",
                    ),
                ),
                (
                    "realm",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="parameters",
                        to="usher_realms.realm",
                        verbose_name="realm",
                    ),
                ),
                (
                    "resolver",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parameters",
                        to="usher_intents.intentresolver",
                    ),
                ),
            ],
            options={
                "verbose_name": "parameter",
                "verbose_name_plural": "parameters",
                "ordering": ("id",),
                "constraints": [models.UniqueConstraint(fields=("resolver", "name"), name="usher_unique_parameter")],
            },
        ),
        migrations.CreateModel(
            name="Playground",
            fields=[],
            options={
                "verbose_name": "playground",
                "verbose_name_plural": "playground",
                "proxy": True,
                "default_permissions": (),
            },
            bases=("usher_intents.intentresolver",),
        ),
        watch(
            "usher_intents_intentresolver",
            "usher_intents_parameter",
            "usher_intents_searchprofile",
            "usher_intents_index",
        ),
    ]
