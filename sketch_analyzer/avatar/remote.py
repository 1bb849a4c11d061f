"""A character that is opened and drawn in a process of its own.

There, OpenGL cannot disturb the window's own drawing, a frame holds up none of the window's threads,
and a graphics driver that crashes takes no drawing with it.
"""

import multiprocessing
import signal
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Lock
from typing import Any

from sketch_analyzer.avatar.names import Matches
from sketch_analyzer.errors import SketchError
from sketch_analyzer.expression.result import Expression
from sketch_analyzer.threads import lower_priority


class RemoteCharacter:
    """`shapes` are the names of its shapes. Opening and drawing wait, so call them in the background."""

    def __init__(self, path: Path, backdrop: tuple[int, int, int]) -> None:
        self.path, self._turn = path, Lock()
        self._pipe, theirs = multiprocessing.Pipe()
        spawn = multiprocessing.get_context("spawn")
        self._process = spawn.Process(target=_serve, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()
        try:
            self.shapes: list[str] = self._ask(path, backdrop)
        except SketchError:
            self.close()
            raise

    def draw(self, expression: Expression, corrections: Matches, size: tuple[int, int], quick: bool) -> bytes:
        """The picture's rows of RGB pixels, from the top."""
        return self._ask(expression, corrections, size, quick)

    def close(self) -> None:
        self._process.terminate()

    def _ask(self, *request: object) -> Any:
        try:
            with self._turn:
                self._pipe.send(request)
                answer = self._pipe.recv()
        except (EOFError, OSError) as error:
            raise SketchError(f"{self.path}: OpenGL stopped while drawing this character") from error
        if isinstance(answer, SketchError):
            raise answer
        return answer


def _serve(pipe: Connection) -> None:
    """Ends when the window does, since the pipe then closes."""
    from sketch_analyzer.avatar.character import open_character
    from sketch_analyzer.avatar.renderer import Renderer

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        path, backdrop = pipe.recv()
        try:
            renderer = Renderer(open_character(path), backdrop)
            pipe.send(list(renderer.character.shapes))
            lower_priority(2)  # The pen comes first.
            known: Matches = {}
            while True:
                expression, corrections, size, quick = pipe.recv()
                if corrections != known:
                    renderer.character.correct_matches(known := corrections)
                pipe.send(renderer.draw(expression, size, quick).tobytes())
        except SketchError as error:
            pipe.send(error)
