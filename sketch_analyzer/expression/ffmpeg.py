"""Running FFmpeg, which reads sound files and writes MP4."""

import subprocess
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryFile

from sketch_analyzer.errors import SketchError, is_broken_pipe


def run_ffmpeg(arguments: Iterable[str | int | Path], stdin: Iterable[bytes] = ()) -> None:
    """Runs it to its end. If it fails, the last line of its log becomes the error."""
    from imageio_ffmpeg import get_ffmpeg_exe

    try:
        command = [get_ffmpeg_exe(), "-v", "error", "-y", *map(str, arguments)]
    except RuntimeError as error:
        raise SketchError("FFmpeg is not installed") from error
    no_console = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    with TemporaryFile() as log:
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=log, creationflags=no_console)
        try:
            with process:
                assert process.stdin
                process.stdin.writelines(stdin)
        except OSError as error:
            if not is_broken_pipe(error):  # Otherwise it stopped early, and its log says why.
                raise
        if process.wait():
            log.seek(0)
            raise SketchError(log.read().decode(errors="replace").strip().rpartition("\n")[2])
