from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("usher_assistant", "0004_response_links"),
    ]

    operations = [
        migrations.AddField(
            model_name="turn",
            name="model_steps",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
    ]
