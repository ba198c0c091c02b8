from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("usher_intents", "0006_vocabulary"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="parameter",
            options={
                "default_permissions": (),
                "ordering": ("id",),
                "verbose_name": "parameter",
                "verbose_name_plural": "parameters",
            },
        ),
    ]
