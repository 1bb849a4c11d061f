"""A Python for Windows with all of Sketch Analyzer's dependencies, put together on Linux."""

import json
import shutil
from importlib.metadata import distributions
from pathlib import Path

from installer.tools import FOR_WINDOWS, PYTHON_VERSION, SETUP, WORK, remove, run

RUNTIME = WORK / "runtime"
LINUX_PYTHON = WORK / "linux/bin/python"  # Of the same version, so its bytecode suits Windows too.
PACKAGES = "Lib/site-packages"

# pip judges "only on Windows" by the system that it runs on, so it would leave these out.
WINDOWS_ONLY = ["colorama", "tzdata"]
UNUSED = [
    *("bin", "conda-meta", "etc", "include", "libs", "share", "Library", "Scripts", "Tools", "*.pdb"),
    *("DLLs/_test*", "DLLs/_tkinter.pyd", "tcl*.dll", "tk*.dll"),
    *(f"Lib/{name}" for name in ("ensurepip", "idlelib", "test", "tkinter", "turtledemo", "venv")),
    *(f"{PACKAGES}/{name}" for name in ("bin", "share", "pygame/docs", "pygame/examples")),
    *(f"{PACKAGES}/skimage/data/*.{suffix}" for suffix in ("png", "jpg", "npy", "npz")),
    *(f"{PACKAGES}/**/{name}" for name in ("tests", "*.lib", "*.a", "*.h", "*.pyx", "*.pxd")),
    "**/__pycache__",
]


def prepare() -> None:
    """Fills RUNTIME. It is kept until the dependencies or this file change."""
    requirements = [*SETUP["options"]["install_requires"].strip().splitlines(), *WINDOWS_ONLY]
    recipe, stamp = f"{PYTHON_VERSION}{requirements}{Path(__file__).read_text()}", WORK / "recipe"
    if stamp.exists() and stamp.read_text() == recipe:
        return
    remove(stamp, RUNTIME, LINUX_PYTHON.parents[1])
    _conda(LINUX_PYTHON.parents[1], "pip")
    _conda(RUNTIME, "--platform", "win-64", "--always-copy", "ucrt", "vc14_runtime")
    conda_packages = _copy_conda_licences()
    # Beside python.exe, Windows finds these whatever the PATH holds.
    for library in RUNTIME.glob("Library/bin/*.dll"):
        library.replace(RUNTIME / library.name)
    # With this file, Python ignores PYTHONPATH, the registry and the user's own packages.
    (RUNTIME / f"python{PYTHON_VERSION.replace('.', '')}._pth").write_text(f".\nDLLs\nLib\n{PACKAGES}\n")
    remove(RUNTIME / PACKAGES)
    install(RUNTIME / PACKAGES, *requirements)
    for pattern in UNUSED:
        remove(*RUNTIME.glob(pattern))
    _list_licences(conda_packages)
    compile_bytecode(RUNTIME / "Lib")
    stamp.write_text(recipe)


def install(folder: Path, *requirements: str) -> None:
    """Puts packages for Windows, with their dependencies, into a folder. Their downloads are kept."""
    pip, wheels = [LINUX_PYTHON, "-I", "-m", "pip"], WORK / "wheels"
    run(*pip, "download", *FOR_WINDOWS, "--dest", wheels, *requirements)
    offline = ["--no-index", "--find-links", wheels]
    run(*pip, "install", *FOR_WINDOWS, *offline, "--no-compile", "--target", folder, *requirements)


def compile_bytecode(folder: Path) -> None:
    """Python will use it unchecked, since copying files changes the times that it would compare."""
    options = ["-q", "-j", "0", "--invalidation-mode", "unchecked-hash", "-s", folder]
    run(LINUX_PYTHON, "-I", "-m", "compileall", *options, folder)


def _conda(prefix: Path, *arguments: str) -> None:
    channel = ["--override-channels", "--channel", "conda-forge"]
    run("micromamba", "create", "--yes", "--prefix", prefix, *channel, *arguments, f"python={PYTHON_VERSION}")


def _copy_conda_licences() -> list[str]:
    """Returns a line about each package."""
    lines = []
    for path in sorted(RUNTIME.glob("conda-meta/*.json")):
        package = json.loads(path.read_bytes())
        texts = Path(package["extracted_package_dir"], "info/licenses")
        if texts.is_dir():
            shutil.copytree(texts, RUNTIME / "licences" / package["name"])
        lines.append(f"{package['name']} {package['version']}: {package['license']}")
    return lines


def _list_licences(conda_packages: list[str]) -> None:
    wheels = sorted(f"{d.name} {d.version}" for d in distributions(path=[str(RUNTIME / PACKAGES)]))
    text = ["From conda-forge:", *conda_packages, "", "From PyPI:", *wheels]
    (RUNTIME / "licences/packages.txt").write_text("\n".join(text) + "\n", encoding="utf-8")
