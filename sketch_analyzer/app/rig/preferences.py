"""The tab's switches, kept between runs."""

from functools import partial
from typing import Any

import msgspec

from sketch_analyzer.app.services import Services
from sketch_analyzer.expression.vmc import PORT

NAME = "face rig"


class PreferenceValues(msgspec.Struct, frozen=True):
    mirror: bool = False
    arkit: bool = False
    address: str = f"127.0.0.1:{PORT}"


class Preferences:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.values = PreferenceValues()

    def load(self) -> None:
        self._services.background.store(
            object(), partial(self._services.library.settings.get, NAME, {}), self._on_loaded
        )

    def change(self, **values: Any) -> None:
        self.values = msgspec.structs.replace(self.values, **values)
        kept = msgspec.to_builtins(self.values)
        self._services.background.store(self, partial(self._services.library.settings.put, NAME, kept))

    def _on_loaded(self, kept: dict[str, Any]) -> None:
        self.values = msgspec.convert(kept, PreferenceValues)
