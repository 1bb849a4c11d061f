"""What the program remembers between runs, such as the last choice in a menu."""

from typing import Any

from sketch_analyzer.library.database import Database
from sketch_analyzer.library.packing import from_json, to_json


class Settings:
    """Small values by name, each anything that JSON holds."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, name: str, default: Any = None) -> Any:
        """The value of this name, or `default` if there is none."""
        with self._database.read() as sql:
            row = sql.execute("SELECT value FROM settings WHERE name = ?", [name]).fetchone()
            return from_json(row["value"]) if row else default

    def put(self, name: str, value: object) -> None:
        """Keeps the value, in place of any other of this name."""
        with self._database.write() as sql:
            sql.execute("REPLACE INTO settings VALUES (?, ?)", [name, to_json(value)])
