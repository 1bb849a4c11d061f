"""Lessons, and the classes that draw them."""

from sketch_analyzer.library.caches import Cache
from sketch_analyzer.library.database import Database


class Classes:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.models = Cache(database, "lessons")  # Of the sets that lessons carry.
