"""Playing and scrubbing the take, with its sound."""

from contextlib import suppress

import numpy as np
import pygame

from sketch_analyzer.app.rig.stored_take import StoredTake
from sketch_analyzer.app.services import Services
from sketch_analyzer.expression import Animation, Expression, Take
from sketch_analyzer.expression.sound import SAMPLE_RATE, Sound
from sketch_analyzer.ink import Array

LOUDNESS_RATE = 100  # Values a second.
SCRUB_SOUND = 0.09  # Seconds that are heard at each place that the playhead is dragged to.


class Player:
    """`time` is the playhead's, in seconds; None while the character follows the canvas.

    `loudness` has LOUDNESS_RATE values a second of the take's sound, from 0 to 1.
    """

    def __init__(self, services: Services, stored: StoredTake) -> None:
        self._services, self._stored = services, stored
        self._take = Take(())
        self._samples: Array | None = None
        self.animation: Animation | None = None
        self.loudness: Array = np.zeros(0)
        self.time: float | None = None
        self.playing = False

    @property
    def index(self) -> int | None:
        """Of the pose at the playhead."""
        return self.animation.index_at(self.time) if self.animation and self.time is not None else None

    def tick(self, seconds: float) -> Expression | None:
        """Moves on, and gives the face at the playhead."""
        if self._stored.take is not self._take:
            self._follow(self._stored.take)
        if self.animation is None or self.time is None:
            return None
        if self.playing:
            self.time += seconds
            if self.time >= self.animation.seconds:
                self.time %= self.animation.seconds
                self._sound(self.time, self.animation.seconds)
        return self.animation.at(self.time)

    def toggle(self) -> None:
        """Plays in a loop from the playhead, or stops."""
        self.tick(0)
        if self.playing or self.animation is None:
            self.stop()
        else:
            self.playing, self.time = True, (self.time or 0.0) % self.animation.seconds
            self._sound(self.time, self.animation.seconds)

    def scrub(self, seconds: float) -> None:
        if self.animation:
            self.playing, self.time = False, min(max(seconds, 0), self.animation.seconds)
            self._sound(max(seconds, 0), max(seconds, 0) + SCRUB_SOUND)

    def stop(self) -> None:
        """The character goes back to the canvas."""
        self.playing, self.time = False, None
        if pygame.mixer.get_init():
            pygame.mixer.stop()

    def _follow(self, take: Take) -> None:
        before, self._take = self._take, take
        self.animation = take.animation(loop=True) if take.poses else None
        if not self.animation:
            self.stop()
        if take.sound is not before.sound:
            self._samples, self.loudness = None, np.zeros(0)
            if sound := take.sound:
                self._services.background.run_slow(self, lambda: _decoded(sound), self._hear)

    def _hear(self, decoded: tuple[Sound, Array, Array]) -> None:
        if decoded[0] is self._take.sound:
            _, self._samples, self.loudness = decoded
            if not pygame.mixer.get_init():
                self._services.messages.show("No speaker was found, so the sound is shown but not played.")

    def _sound(self, start: float, end: float) -> None:
        if self._samples is not None and pygame.mixer.get_init():
            pygame.mixer.stop()
            if len(stretch := self._samples[round(start * SAMPLE_RATE) : round(end * SAMPLE_RATE)]):
                pygame.mixer.Sound(buffer=stretch.data).play()


def _decoded(sound: Sound) -> tuple[Sound, Array, Array]:
    """The sound with its samples and its loudness. Starts the sound system too, which may be slow."""
    samples = sound.samples()
    peaks = np.maximum.reduceat(samples.ravel(), np.arange(0, samples.size, 2 * SAMPLE_RATE // LOUDNESS_RATE))
    with suppress(pygame.error):
        pygame.mixer.init(SAMPLE_RATE, -16, 2, allowedchanges=0)
    return sound, samples, peaks.clip(0) / max(peaks.max(), 1)
