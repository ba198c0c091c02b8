from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("usher_realms", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="knownvalue",
            options={
                "default_permissions": (),
                "ordering": ("id",),
                "verbose_name": "known value",
                "verbose_name_plural": "known values",
            },
        ),
    ]
