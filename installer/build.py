"""Builds the Windows installer, on Linux: `make installer`."""

import io
import os
import shutil
import sys
from pathlib import Path, PureWindowsPath
from zipfile import ZipFile

import pygame
from PIL import Image

from installer import runtime
from installer.tools import INSTALLER, ROOT, VERSION, WORK, need, remove, run
from sketch_analyzer.app.shell.screen import icon
from sketch_analyzer.app.ui import theme

MOST_BYTES = 200_000_000
PROGRAM = WORK / "program"  # All that is installed, but for the uninstaller.
SIDE_PICTURE = (328, 628)  # Pixels: twice the size of NSIS's own, for scaled displays.


def main() -> None:
    need(micromamba="from conda-forge", makensis="Debian's package nsis")
    remove(INSTALLER)
    print("Gathering Python and the libraries for Windows", flush=True)
    gather()
    print("Compressing, which takes some minutes", flush=True)
    packed = WORK / INSTALLER.name
    size = sum(path.stat().st_size for path in PROGRAM.rglob("*"))
    values = {"VERSION": VERSION, "WORK": WORK, "OUT": packed, "KILOBYTES": size // 1024}
    run(
        "makensis",
        "-WX",
        *(f"-D{name}={value}" for name, value in values.items()),
        ROOT / "installer/setup.nsi",
    )
    if packed.stat().st_size > MOST_BYTES:
        raise SystemExit(f"{packed} has {packed.stat().st_size:,} bytes; the limit is {MOST_BYTES:,}.")
    INSTALLER.parent.mkdir(exist_ok=True)
    packed.replace(INSTALLER)
    print(f"{INSTALLER}: {INSTALLER.stat().st_size / 1e6:.0f} MB, and {size / 1e6:.0f} MB once installed")


def gather() -> None:
    """Fills PROGRAM, and writes the pictures and the list of files that setup.nsi takes."""
    runtime.prepare()
    remove(PROGRAM)
    shutil.copytree(runtime.RUNTIME, PROGRAM, copy_function=os.link)
    shutil.copytree(ROOT / "installer/shipped", PROGRAM, dirs_exist_ok=True)
    _add_package()
    _add_command()
    _draw_pictures()
    _list_removals()


def _add_package() -> None:
    scratch = WORK / "package"
    remove(scratch)
    run(sys.executable, "-m", "build", "--outdir", scratch, ROOT)
    with ZipFile(next(scratch.glob("*.whl"))) as wheel:
        wheel.extractall(scratch / "files")
    runtime.compile_bytecode(scratch / "files")
    shutil.copytree(scratch / "files", PROGRAM / runtime.PACKAGES, dirs_exist_ok=True)


def _add_command() -> None:
    """A command as pip makes one: a launcher, the Python that it starts, and a zipped script.

    It has a folder to itself, so that the PATH gains no `python`.
    """
    launcher = next(runtime.LINUX_PYTHON.parents[1].glob("lib/*/site-packages/pip/_vendor/distlib/t64.exe"))
    script = io.BytesIO()
    with ZipFile(script, "w") as archive:
        archive.writestr("__main__.py", "from sketch_analyzer.cli import main\nmain()\n")
    (PROGRAM / "command").mkdir()
    command = launcher.read_bytes() + b"#!<launcher_dir>\\..\\python.exe -I\n" + script.getvalue()
    (PROGRAM / "command/sketch-analyzer.exe").write_bytes(command)


def _draw_pictures() -> None:
    picture = Image.frombytes("RGBA", (256, 256), pygame.image.tobytes(icon(256), "RGBA"))
    picture.save(PROGRAM / "icon.ico", bitmap_format="bmp")
    side, small = Image.new("RGB", SIDE_PICTURE, theme.ACCENT_WASH), picture.resize((192, 192))
    side.paste(small, ((side.width - small.width) // 2, 100), small)
    side.save(WORK / "side.bmp")


def _list_removals() -> None:
    """The uninstaller deletes each file by name, and only folders that this leaves empty."""

    def removal(path: Path) -> str:
        name = str(PureWindowsPath(path.relative_to(PROGRAM))).replace("$", "$$")
        return f'{"RMDir" if path.is_dir() else "Delete"} "${{PROGRAM}}\\{name}"\n'

    deepest_first = sorted(PROGRAM.rglob("*"), reverse=True)
    (WORK / "removals.nsh").write_text("".join(map(removal, deepest_first)), encoding="utf-8-sig")


if __name__ == "__main__":
    main()
