"""Tries the installer under Wine, as a technician, a teacher and a pupil would: `make check-windows`."""

import json
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from installer import runtime
from installer.tools import INSTALLER, ROOT, VERSION, WORK, need, remove
from installer.wine import Person, Wine, new_windows, wait_for
from sketch_analyzer import read_sketches
from sketch_analyzer.app.services.files import example
from sketch_analyzer.library import Library
from training_sets.generator import generate

SCREENSHOTS = WORK / "screenshots"
TEST_TOOLS = WORK / "test-tools"
# These are as in setup.nsi.
FILES, UNINSTALLER, STILL_OPEN = "sketch-analyzer-files", "Uninstall Sketch Analyzer.exe", 5
ENTRY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\SketchAnalyzer"

PATH_VALUE = (r"HKCU\Environment", "/v", "Path")
LONG_PATH = ";".join(rf"%USERPROFILE%\tool {number}" for number in range(60))  # Too long for NSIS.
TAKEN_SUFFIX = r"HKCU\Software\Classes\.take"  # Another program has it, and must keep it.
FLOWERS = generate("flower", 4, seed=1)


class WindowsCheck:
    """Each step goes on from what the steps before it left."""

    def __init__(self, wine: Wine) -> None:
        self.wine = wine
        self.folder = wine.profile / "AppData/Local/Programs/Sketch Analyzer"  # Where it is installed.
        self.shortcut = (
            wine.profile / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Sketch Analyzer.lnk"
        )
        self.library = Library(wine.profile / "AppData/Local/sketch-analyzer")
        self.lesson = wine.profile / "Documents/Klasa 5b, Łódź/Домик & 家 [1].lesson"

    def steps(self) -> list:
        return [
            self.install_silently,
            self.draw_and_teach,
            self.install_over_it,
            self.hand_in_a_lesson,
            self.use_the_command,
            self.see_a_failure_to_start,
            self.run_the_tests,
            self.uninstall,
        ]

    def install_silently(self) -> None:
        self.wine.run("reg", "add", TAKEN_SUFFIX, "/ve", "/d", "Another.Program")
        self.wine.run(INSTALLER, "/S")
        assert VERSION in self.wine.run("reg", "query", ENTRY, "/v", "DisplayVersion")
        assert VERSION in self.wine.run("cmd", "/c", "sketch-analyzer", "--version")
        assert "icon.ico".encode("utf-16-le") in self.shortcut.read_bytes()
        # From here on, the user has a Python of their own, whose packages would break ours.
        own = self.wine.profile / "AppData/Roaming/Python/Python313/site-packages"
        own.mkdir(parents=True)
        (own / "numpy.py").write_text("raise SystemExit('this is not the installed numpy')")
        self.wine.environment |= {"PYTHONPATH": self.wine.name(own), "PYTHONHOME": self.wine.name(own)}

    def draw_and_teach(self) -> None:
        with self._opened(self.shortcut) as person:
            person.draw(example("face"))
            person.sees_tags("head", "mouth")
            self.wine.screenshot(SCREENSHOTS / "face.png")
            person.click("Clear")
            person.click("Teach")
            person.click("New set")
            person.answer("Name the new set", "flowers")
            labels = sorted({label for flower in FLOWERS for label in flower.labels})
            person.click("New label")
            person.answer("What is this part called?", ", ".join(labels))
            person.finds(f"1  {labels[0]}")
            for flower in FLOWERS[:-1]:
                keys = [str(labels.index(label) + 1) for label in flower.labels]
                person.draw(flower, lambda index, keys=keys: [*map(person.press, ("0", keys[index]))])
                person.click("Add this sketch to the set")
            person.draw(FLOWERS[-1])
            person.sees_tags("petal?", "stem?")
            self.wine.run(INSTALLER, "/S", exit_code=STILL_OPEN)
        taught = self.library.sets.get("flowers").sketches().values()
        assert [sketch.labels for sketch in taught] == [flower.labels for flower in FLOWERS[:-1]]

    def install_over_it(self) -> None:
        earlier, self.folder = self.folder, self.wine.drive / "Programy szkoły 学校"
        self.folder.mkdir()
        (self.folder / "mine.txt").touch()
        self.wine.run("reg", "add", *PATH_VALUE, "/t", "REG_EXPAND_SZ", "/d", LONG_PATH, "/f")
        self.wine.run(INSTALLER, "/S", *f"/D={self.wine.name(self.folder)}".split())  # It takes no quotes.
        assert not earlier.exists(), [*earlier.rglob("*")][:20]
        assert (self.folder / UNINSTALLER).exists()

    def hand_in_a_lesson(self) -> None:
        self.lesson.parent.mkdir(parents=True)
        shutil.copy(ROOT / "sketch_analyzer/lessons/ready/house.lesson", self.lesson)
        with self._opened(self.lesson) as pupil:
            pupil.answer("What is your name?", "Pupil A")
            pupil.draw(example("house"))
            self.wine.screenshot(SCREENSHOTS / "lesson.png")
            pupil.click("Hand in")
            pupil.sees("Handed in")
        (hand_in,) = self.lesson.parent.glob("*.ndjson")
        assert len(read_sketches(hand_in)[0].strokes) == len(example("house").strokes)
        with self._opened(hand_in) as teacher:
            teacher.sees("All lessons")  # It is marked, not just shown.
            teacher.sees("Pupil A")

    def use_the_command(self) -> None:
        command = self.folder / FILES / "command/sketch-analyzer.exe"
        assert "flowers" in self.wine.run(command, "sets", "list")
        hand_ins = self.lesson.parent / "*.ndjson"
        marked = self.wine.run(command, "lesson", "check", self.lesson, hand_ins, "--json")
        assert json.loads(marked)["pupil"] == "Pupil A"
        assert "roof" in self.wine.run(command, "label", hand_ins, hand_ins, "--jobs", "2")

    def see_a_failure_to_start(self) -> None:
        needed = self.folder / FILES / runtime.PACKAGES / "pygame/SDL2.dll"
        aside = needed.rename(self.wine.drive / needed.name)
        self.wine.double_click(self.lesson)
        self.wine.xdotool("windowfocus", wait_for("a message", self.wine.window), "sleep", "2")
        self.wine.screenshot(SCREENSHOTS / "failure.png")
        self.wine.xdotool("key", "Return")
        self.wine.wait_until_idle()
        aside.rename(needed)
        assert "DLL load failed" in self._log()

    def run_the_tests(self) -> None:
        remove(TEST_TOOLS)
        runtime.install(TEST_TOOLS, "pytest", "hypothesis", *runtime.WINDOWS_ONLY)
        runtime.compile_bytecode(TEST_TOOLS)
        self.wine.environment |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        if data := os.environ.get("SKETCH_ANALYZER_DATA"):
            self.wine.environment["SKETCH_ANALYZER_DATA"] = self.wine.name(Path(data).resolve())
        before, python = self._users_files(), self.folder / FILES / "python.exe"
        # The checkout comes last on Python's path, so it is the installed package that is tested.
        with self._python_path(self.wine.name(TEST_TOOLS), self.wine.name(ROOT)):
            self.wine.run(python, "-B", "-m", "pytest", "-rfEs", "-o", "pythonpath=", aloud=True)
        assert self._users_files() == before, "the tests wrote into the user's own folders"

    def uninstall(self) -> None:
        self.wine.run(self.folder / UNINSTALLER, "/S")
        self.wine.wait_until_idle()  # It goes on as a copy of itself.
        assert [path.name for path in self.folder.rglob("*")] == ["mine.txt"], [*self.folder.rglob("*")][:20]
        assert not self.shortcut.exists()
        assert "SketchAnalyzer" not in self.wine.run("reg", "query", r"HKCU\Software", "/s")
        assert self.wine.run("reg", "query", *PATH_VALUE).strip().endswith(LONG_PATH)
        assert "Another.Program" in self.wine.run("reg", "query", TAKEN_SUFFIX)
        assert len(self.library.sets.get("flowers").ids()) == len(FLOWERS) - 1

    @contextmanager
    def _opened(self, path: Path) -> Iterator[Person]:
        """The window after a double click on `path`. It must log no error, and leave no process behind."""
        hook = self.wine.drive / "observer/sitecustomize.py"
        hook.parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / "installer/observer.py", hook)
        with self._python_path(self.wine.name(hook.parent), "import site"):
            self.wine.double_click(path)
            person = Person(self.wine)
            yield person
            self.wine.screenshot(SCREENSHOTS / f"opened-{path.suffix[1:]}.png")
            person.press("ctrl+q")
            self.wine.wait_until_idle()
        assert not self._log(), self._log()

    @contextmanager
    def _python_path(self, *lines: str) -> Iterator[None]:
        """For a while, adds to the installed Python's list of folders."""
        (path,) = (self.folder / FILES).glob("*._pth")
        original = path.read_bytes()
        path.write_bytes(original + "\n".join(lines).encode())
        yield
        path.write_bytes(original)

    def _log(self) -> str:
        return next(self.wine.profile.glob("**/Temp/sketch-analyzer.log")).read_text(encoding="utf-8")

    def _users_files(self) -> dict[Path, int]:
        files = (path for path in self.wine.profile.rglob("*") if "Temp" not in path.parts and path.is_file())
        return {path: path.stat().st_mtime_ns for path in files}


def main() -> None:
    need(wine="Debian's packages wine and wine64", Xvfb="Debian's package xvfb", xdotool="from Debian")
    remove(SCREENSHOTS)
    SCREENSHOTS.mkdir()
    with new_windows() as wine:
        for step in WindowsCheck(wine).steps():
            print(f"{step.__name__.replace('_', ' ').capitalize()}…", flush=True)
            start = time.monotonic()
            try:
                step()
            except BaseException:
                wine.screenshot(SCREENSHOTS / "failed.png")
                raise
            print(f"    passed in {time.monotonic() - start:.0f} s", flush=True)
    print(f"The installer works under Wine. Screenshots are in {SCREENSHOTS}")


if __name__ == "__main__":
    main()
