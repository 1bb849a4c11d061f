"""A sound to time poses against."""

from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from sketch_analyzer.errors import SketchError
from sketch_analyzer.expression.ffmpeg import run_ffmpeg
from sketch_analyzer.formats.limits import read_at_most
from sketch_analyzer.ink import Array

SUFFIXES = (".wav", ".mp3", ".m4a", ".ogg", ".flac", ".aiff", ".aif", ".opus")
LARGEST_SOUND = 60 * 2**20  # Bytes.
LONGEST_SOUND = 600  # Seconds.
SAMPLE_RATE = 44100  # A second.
# No playlist is among these, so a sound file cannot send FFmpeg to another file or to the network.
_CONTAINERS = "wav,mp3,mov,ogg,flac,aiff,aac"


@dataclass(frozen=True)
class Sound:
    """A sound file's name and bytes. A take carries them, and so is whole wherever it is sent."""

    name: str
    data: bytes = field(repr=False)

    @classmethod
    def read(cls, path: Path) -> "Sound":
        return cls(path.name, read_at_most(path, LARGEST_SOUND))

    def samples(self, seconds: float = LONGEST_SOUND + 1) -> Array:
        """16-bit samples at SAMPLE_RATE, shaped (samples, 2 channels), of at most the first `seconds`."""
        with TemporaryDirectory() as folder:
            packed, raw = Path(folder, "packed"), Path(folder, "raw")
            packed.write_bytes(self.data)
            source = ["-protocol_whitelist", "file", "-format_whitelist", _CONTAINERS, "-i", str(packed)]
            try:
                length = f"{min(seconds, LONGEST_SOUND + 1):f}"
                run_ffmpeg([*source, "-t", length, "-ac", 2, "-ar", SAMPLE_RATE, "-f", "s16le", raw])
            except SketchError as error:
                raise SketchError(f"{self.name}: is no sound that can be read: use WAV or MP3") from error
            samples = np.fromfile(raw, "<i2").reshape(-1, 2)
        if not 0 < len(samples) <= LONGEST_SOUND * SAMPLE_RATE:
            raise SketchError(
                f"{self.name}: a sound must not be empty, nor longer than {LONGEST_SOUND // 60} minutes"
            )
        return samples
