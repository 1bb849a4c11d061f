"""Sketch Analyzer: names the parts of a drawing, tells who drew it, and reads a sketched expression."""

import lazy_loader

# `__init__.pyi` lists the public names. Each loads on first use, so a program pays only for what it calls.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
