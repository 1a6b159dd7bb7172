from importlib import import_module

from django.apps import AppConfig


class GameConfig(AppConfig):
    name = "game"

    def ready(self) -> None:
        """Django finds only `game.models` by itself."""
        for feature in ("analysis", "course", "drills", "imports", "report"):
            import_module(f"game.{feature}.models")
