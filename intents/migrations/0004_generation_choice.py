from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("usher_intents", "0003_download_permission"),
    ]

    operations = [
        migrations.CreateModel(
            name="GenerationChoice",
            fields=[
                ("id", models.SmallIntegerField(default=1, primary_key=True, serialize=False)),
                ("labels", models.JSONField(default=list)),
                ("everything", models.BooleanField(default=False)),
                ("username", models.TextField(blank=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
