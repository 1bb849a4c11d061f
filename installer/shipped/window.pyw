"""What the Start menu and a double click run: the window, with no console."""

import ctypes
import sys
import traceback
from pathlib import Path
from tempfile import gettempdir

# As in setup.nsi. The taskbar then takes the window for the Start-menu entry's, not for Python's.
APP_ID = "SketchAnalyzer.Window"
ERROR_IN_FRONT = 0x10 | 0x10000  # MB_ICONERROR and MB_SETFOREGROUND.


def main() -> None:
    """With no console, errors go to a file, and one that stops the window is also shown in a box."""
    log = Path(gettempdir(), "sketch-analyzer.log")
    try:
        sys.stdout = sys.stderr = log.open("a", buffering=1, encoding="utf-8", errors="backslashreplace")
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(APP_ID)
        from sketch_analyzer import cli

        cli.main(["draw", "--", *sys.argv[1:]], standalone_mode=False)
    except Exception as error:
        traceback.print_exc()
        text = f"Sketch Analyzer had to stop.\n\n{error}\n\nThe details are in {log}"
        ctypes.windll.user32.MessageBoxW(None, text, "Sketch Analyzer", ERROR_IN_FRONT)
        sys.exit(1)


if __name__ == "__main__":  # The training process imports this file.
    main()
