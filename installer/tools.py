"""Where the installer is built, and how its scripts run other programs."""

import os
import shutil
import subprocess
from configparser import ConfigParser
from pathlib import Path

ROOT = Path(__file__).parents[1]
WORK = ROOT / "build/windows"
SETUP = ConfigParser()
SETUP.read(ROOT / "setup.cfg", encoding="utf-8")
VERSION = SETUP["metadata"]["version"]
INSTALLER = ROOT / f"dist/sketch-analyzer-{VERSION}-setup.exe"
PYTHON_VERSION = "3.13"
# Has pip choose packages for the installer's Python, not for the one that pip runs in.
FOR_WINDOWS = ["--platform", "win_amd64", "--python-version", PYTHON_VERSION, "--only-binary=:all:"]


def need(**programs: str) -> None:
    """Stops unless each program is on the PATH. Its value says where to get it."""
    if missing := [f"{name} ({source})" for name, source in programs.items() if not shutil.which(name)]:
        raise SystemExit(f"Please install {', '.join(missing)}.")


def run(*command: str | Path) -> None:
    """Runs a program, and shows what it printed only if it fails."""
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace")
    if done.returncode:
        raise SystemExit(f"{done.stdout}\nThis failed: {' '.join(map(str, command))}")


def remove(*paths: Path) -> None:
    """Deletes files and folders, where they exist."""
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        elif os.path.lexists(path):
            path.unlink()
