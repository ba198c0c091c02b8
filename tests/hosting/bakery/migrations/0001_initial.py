from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Loaf",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=50)),
                ("flour", models.CharField(choices=[("rye", "Rye"), ("wheat", "Wheat")], max_length=10)),
                ("stock", models.PositiveIntegerField(default=0)),
            ],
            options={
                "verbose_name_plural": "loaves",
            },
        ),
    ]
