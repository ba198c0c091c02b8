from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("usher_security", "0005_model_spending"),
    ]

    operations = [
        migrations.AddField(
            model_name="apitoken",
            name="scope",
            field=models.CharField(
                choices=[
                    ("read", "Read"),
                    ("propose", "Read, and propose changes for the user to confirm"),
                    ("all", "All that the user may do"),
                ],
                db_default="all",
                default="all",
                help_text="Let an agent read or propose, so that it can change nothing by itself.",
                max_length=10,
                verbose_name="scope",
            ),
        ),
    ]
