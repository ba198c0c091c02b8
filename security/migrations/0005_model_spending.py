from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("usher_security", "0004_revise_without_search_path"),
    ]

    operations = [
        migrations.CreateModel(
            name="ModelSpending",
            fields=[
                ("user_key", models.TextField(primary_key=True, serialize=False)),
                ("day", models.DateField()),
                ("tokens", models.PositiveBigIntegerField()),
            ],
            options={"default_permissions": ()},
        ),
    ]
