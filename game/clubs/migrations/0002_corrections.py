from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="entry",
            name="movement",
            field=models.CharField(
                choices=[
                    ("credit", "credit"),
                    ("correction", "correction"),
                    ("buy-in", "buy-in"),
                    ("cash-out", "cash-out"),
                    ("prize", "prize"),
                    ("refund", "refund"),
                ],
                max_length=10,
            ),
        ),
    ]
