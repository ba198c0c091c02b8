from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("usher_intents", "0004_generation_choice"),
    ]

    operations = [
        migrations.AddField(
            model_name="loggedrequest",
            name="is_follow_up",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
