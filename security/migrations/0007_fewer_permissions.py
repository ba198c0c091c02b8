from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("usher_security", "0006_token_scope"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="role",
            options={"default_permissions": (), "verbose_name": "role", "verbose_name_plural": "roles"},
        ),
    ]
