"""Store each read as its sliders. The tendencies are counted with the hands that 0012 lists."""

from typing import Any

from django.db import migrations

# What the presets meant when they were stored by name, whatever they come to mean.
_PRESETS = {
    "rock": "23/45/39/15",
    "regular": "37/80/68/38",
    "average": "55/30/42/50",
    "station": "76/10/26/90",
    "lag": "54/60/75/55",
    "maniac": "83/10/90/66",
}


def presets_to_sliders(apps: Any, editor: Any) -> None:
    for preset, sliders in _PRESETS.items():
        apps.get_model("game", "Appearance").objects.filter(read=preset).update(read=sliders)


class Migration(migrations.Migration):
    dependencies = [("game", "0002_measured_reads")]

    operations = [migrations.RunPython(presets_to_sliders)]
