"""The Take and Export menus, and the files that they read and write."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from sketch_analyzer.app.rig.ask_number import ask_number
from sketch_analyzer.app.rig.character import ShownCharacter
from sketch_analyzer.app.rig.preferences import Preferences
from sketch_analyzer.app.rig.stored_take import StoredTake
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.ui import MenuItem
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.errors import SketchError
from sketch_analyzer.expression import Take, sound, takes
from sketch_analyzer.expression.poses import FASTEST_RATE
from sketch_analyzer.expression.sound import Sound
from sketch_analyzer.render.character.exports import Export, parse_size
from sketch_analyzer.wording import counted

RATES = (24, 25, 30, 60)
SIZES = {".gif": ("240", "480", "720"), ".mp4": ("480", "720", "1080", "1280x720", "1920x1080")}


class TakeMenus:
    def __init__(
        self, services: Services, stored: StoredTake, preferences: Preferences, character: ShownCharacter
    ) -> None:
        self._services, self._stored, self._preferences, self._character = (
            services,
            stored,
            preferences,
            character,
        )
        self._on_disk: Take | None = None  # The take that was last saved or opened.
        self.exporting: list[Path] = []  # The files that are being written, or wait to be.

    def offer_take(self) -> None:
        ask, stored, take = self._services.ask, self._stored, self._stored.take
        rename = partial(ask.text, "Name the take", partial(stored.set, "name"), take.name)
        find_sound = partial(
            ask.file, "Open a sound to time against", self.open_sound, suffixes=sound.SUFFIXES
        )
        items = [
            MenuItem("Name…", rename, take.name),
            MenuItem(
                "Blinks", partial(stored.set, "blinks", not take.blinks), "on" if take.blinks else "off"
            ),
            MenuItem("Sound…", find_sound, take.sound.name if take.sound else "none"),
        ]
        if take.sound:
            items.append(MenuItem("Remove the sound", partial(stored.set, "sound", None)))
        items.append(
            MenuItem("Open a take…", partial(ask.file, "Open a take", self.open, suffixes=[takes.SUFFIX]))
        )
        if take.poses:
            items.append(MenuItem("Save the take…", self._save))
            items.append(MenuItem("New take", partial(self._replace, Take(()), "Started a new take.")))
        ask.menu(items)

    def offer_exports(self) -> None:
        animate = partial(self._offer_rates, ".glb") if self._character.path else self._needs_a_character
        sounds = "with the sound" if self._stored.take.sound else ""
        self._services.ask.menu(
            [
                MenuItem("Video (.mp4)", partial(self._offer_sizes, ".mp4"), sounds),
                MenuItem("Loop (.gif)", partial(self._offer_sizes, ".gif")),
                MenuItem("Sheet of poses (.png)", partial(self._export, ".png")),
                MenuItem("Your character, animated (.glb)", animate, "for Blender"),
                MenuItem("Live Link Face weights (.csv)", partial(self._offer_rates, ".csv"), "for Unreal"),
            ]
        )

    def open(self, path: Path) -> None:
        def opened(take: Take) -> None:
            news = f"Opened {path.name}: {counted(len(take.poses), 'pose')}."
            self._replace(replace(take, name=take.name or path.stem), news)

        self._services.background.store(object(), partial(takes.read_take, path), opened)

    def open_sound(self, path: Path) -> None:
        def read() -> Sound:
            found = Sound.read(path)
            found.samples()  # Refuses a file that is no sound before it is kept.
            return found

        self._services.background.store(object(), read, partial(self._stored.set, "sound"))

    def _replace(self, take: Take, news: str) -> None:
        def go_on() -> None:
            self._stored.replace_all(take)
            self._on_disk = take
            self._services.messages.show(news, ("Undo", self._services.workspace.undo))

        now = self._stored.take
        if now.poses and now != self._on_disk:
            note = f"The take here has {counted(len(now.poses), 'pose')}, and is not saved as a file."
            answers: dict[str, Action] = {"Replace it": go_on, "Save it first…": partial(self._save, go_on)}
            self._services.ask.confirm("Replace this take?", note, answers)
        else:
            go_on()

    def _save(self, then: Action = lambda: None) -> None:
        services, take = self._services, self._stored.take

        def saved(path: Path, _: None) -> None:
            self._on_disk = take
            services.files.announce_saved(path)
            then()

        def write(path: Path, overwrite: bool) -> None:
            Export(path, overwrite).write(take)

        services.files.export("Save the take", take.name or "take", [takes.SUFFIX], write, saved)

    def _needs_a_character(self) -> None:
        raise SketchError("open a 3D character first: drop its .glb, .gltf or .vrm file on the window")

    def _offer_sizes(self, suffix: str) -> None:
        def export(text: str) -> None:
            self._export(suffix, size=parse_size(text))

        note = "One number for a square, or the width and the height, such as 1280x720."
        items = [MenuItem("{} × {} pixels".format(*parse_size(s)), partial(export, s)) for s in SIZES[suffix]]
        other = partial(self._services.ask.text, "How many pixels?", export, "720", note)
        self._services.ask.menu([*items, MenuItem("Another size…", other)])

    def _offer_rates(self, suffix: str) -> None:
        def export(rate: float) -> None:
            if rate % 1:
                raise SketchError("give a whole number of frames a second")
            self._export(suffix, rate=int(rate))

        ask = self._services.ask
        other = partial(ask_number, ask, "How many frames a second?", 60, 1, FASTEST_RATE, export)
        items = [MenuItem(f"{rate} frames a second", partial(export, rate)) for rate in RATES]
        ask.menu([*items, MenuItem("Another rate…", other)])

    def _export(self, suffix: str, size: tuple[int, int] | None = None, rate: int | None = None) -> None:
        services, character, take = self._services, self._character, self._stored.take
        take = take.mirrored() if self._preferences.values.mirror else take

        def write(path: Path, overwrite: bool) -> None:
            export = Export(path, overwrite, size, rate, character.path, character.appearance.corrections)
            self.exporting.append(path)
            services.background.export(
                partial(export.write, take), partial(exported, path), partial(failed, path)
            )

        def exported(path: Path, _: None) -> None:
            self.exporting.remove(path)
            services.files.announce_saved(path)

        def failed(path: Path, error: Exception) -> None:
            self.exporting.remove(path)
            services.messages.show_error(error)

        services.ask.destination("Export the take", take.name or "take", (suffix,), write)
