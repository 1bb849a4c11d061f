"""The Authors tab, and the cards that it adds to the Draw and Teach tabs."""

from sketch_analyzer.app.authors.tab import AuthorsTab

__all__ = ["AuthorsTab"]
