"""Databases record this name. The columns that 0007 added are filled for the hands that 0012 lists."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0007_rake_and_unknown_opponents")]
