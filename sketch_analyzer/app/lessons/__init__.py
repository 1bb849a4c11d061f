"""The Lessons tab for a teacher, and the two views that fill the window for a child."""

from sketch_analyzer.app.lessons.play import PlayTab
from sketch_analyzer.app.lessons.pupil import PupilTab
from sketch_analyzer.app.lessons.tab import LessonsTab

__all__ = ["LessonsTab", "PlayTab", "PupilTab"]
