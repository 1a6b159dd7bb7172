from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("retriever_site", "0002_submissions")]

    operations = [migrations.AddField("submission", "keys", models.JSONField(default=list))]
