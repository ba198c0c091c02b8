from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("usher_assistant", "0003_admin_changes"),
    ]

    operations = [
        migrations.AddField(
            model_name="functioncall",
            name="link_text",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="functioncall",
            name="url",
            field=models.TextField(blank=True, db_default="", default="", verbose_name="link"),
        ),
    ]
