"""Where a person keeps files, on Linux, macOS and Windows."""

import os
import re
import stat
import sys
from pathlib import Path

import platformdirs
import psutil

MOUNT_FOLDERS = ("/media", "/run/media", "/mnt", "/Volumes")  # Where Linux and macOS put other drives.


def places() -> dict[str, Path]:
    """The user's own folders, then every drive and USB stick, by the names to show."""
    folders = map(
        Path,
        (
            platformdirs.user_desktop_dir(),
            platformdirs.user_documents_dir(),
            platformdirs.user_downloads_dir(),
            platformdirs.user_pictures_dir(),
        ),
    )
    found = {"Home": Path.home()} | {f.name: f for f in folders if f != Path.home() and f.is_dir()}
    for partition in psutil.disk_partitions(all=True):  # Network drives count too.
        drive = partition.mountpoint
        if re.fullmatch(r"[A-Za-z]:\\", drive):
            found[f"Drive {drive[:2]}"] = Path(drive)
        elif any(map(Path(drive).is_relative_to, MOUNT_FOLDERS)):
            name = Path(drive).name
            found[drive if name in found else name] = Path(drive)
    return found if os.name == "nt" else found | {"Computer": Path("/")}


def is_hidden(entry: os.DirEntry[str]) -> bool:
    """Whether the system's own file manager leaves it out, as Explorer does `Application Data`."""
    if (
        sys.platform == "win32"
        and entry.stat(follow_symlinks=False).st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN
    ):
        return True
    return entry.name.startswith(".")
