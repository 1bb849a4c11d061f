"""The user's sets, authors, draft, poses and classes, in one SQLite file.

What is computed from them is cached there too, by modules that are slower to import: a set's model by
`learning`, how good it is by `assessment`, and the styles of enrolled drawings by `styles`.
"""

import os
from pathlib import Path

from sketch_analyzer.library.adding import Added
from sketch_analyzer.library.authors import Attempt, Author, Authors
from sketch_analyzer.library.classes import Classes
from sketch_analyzer.library.database import Database, LibraryError, home
from sketch_analyzer.library.draft import Draft, Recent
from sketch_analyzer.library.exchange import SetContents, export_set, read_set_contents
from sketch_analyzer.library.history import History
from sketch_analyzer.library.items import Item, ItemList
from sketch_analyzer.library.labels import Label
from sketch_analyzer.library.sets import Sets
from sketch_analyzer.library.settings import Settings
from sketch_analyzer.library.training_set import TrainingSet

__all__ = [
    "Added",
    "Attempt",
    "Author",
    "Item",
    "Label",
    "Library",
    "LibraryError",
    "Recent",
    "SetContents",
    "TrainingSet",
    "export_set",
    "read_set_contents",
]


class Library:
    """The library in `folder`, or in the user's data folder. Any thread may use it, and it needs no closing.

    The file is made by the first change; until then the library reads as empty. A change is on the disk
    when its call returns. A call that raises `SketchError` has changed nothing.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        database = Database(home() if folder is None else Path(folder))
        self.path = database.path
        self.history = History(database)
        self.sets = Sets(self.history)
        self.authors = Authors(database)
        self.classes = Classes(database)
        self.draft = Draft(database)
        self.poses = ItemList(database, "poses")
        self.templates = ItemList(database, "templates")
        self.settings = Settings(database)
