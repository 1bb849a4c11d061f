"""The Teach tab: recording a set of labelled sketches, from which a new subject is learned."""

from sketch_analyzer.app.teach.tab import TeachTab

__all__ = ["TeachTab"]
