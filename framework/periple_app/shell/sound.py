"""A few quiet sounds, computed when first wanted."""

import io
import os
import sys
import tempfile
import wave
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]

RATE = 22050  # samples a second


def _pluck(hertz: float, seconds: float) -> Samples:
    time = np.arange(int(RATE * seconds)) / RATE
    partials = [
        np.sin(2 * np.pi * hertz * n * time) * np.exp(-3 * n * time) / n**2 for n in (1, 2, 3)
    ]
    envelope = np.minimum(1, time / 0.004) * (1 - time / seconds) ** 3
    return np.asarray(np.sum(partials, axis=0) * envelope)


def _rustle(seconds: float, dullness: int, seed: int) -> Samples:
    count = int(RATE * seconds)
    noise = np.convolve(
        np.random.default_rng(seed).normal(size=count), np.hanning(dullness), "same"
    )
    along = np.linspace(0, 1, count)
    return np.asarray(noise / np.abs(noise).max() * np.minimum(1, along * 12) * (1 - along) ** 3)


def _mix(*parts: tuple[float, Samples]) -> Samples:
    """Each part is its start in seconds, and its samples."""
    mixed = np.zeros(max(int(start * RATE) + len(samples) for start, samples in parts))
    for start, samples in parts:
        mixed[int(start * RATE) :][: len(samples)] += samples
    return mixed


def _tune(beat: float, *notes: float) -> Samples:
    return _mix(*((order * beat, _pluck(note, 0.6)) for order, note in enumerate(notes)))


def _dice() -> Samples:
    bounces = enumerate((0, 0.09, 0.16, 0.22, 0.26, 0.29))
    knocks = [
        (at, (_rustle(0.03, 5, n) + _pluck(900 + 170 * (n % 3), 0.03)) * 0.8**n)
        for n, at in bounces
    ]
    return _mix(*knocks)


# Each sound's peak, out of 1, and its recipe.
SOUNDS: dict[str, tuple[float, Callable[[], Samples]]] = {
    "tap": (0.10, lambda: _pluck(520, 0.05)),
    "step": (0.08, lambda: _rustle(0.09, 40, 1)),
    "page": (0.10, lambda: _rustle(0.25, 7, 2)),
    "door": (0.22, lambda: _mix((0, _rustle(0.2, 90, 3)), (0.12, _pluck(110, 0.2)))),
    "dice": (0.25, _dice),
    "find": (0.25, lambda: _tune(0.08, 587, 740, 880, 1175)),
    "success": (0.20, lambda: _tune(0.09, 440, 659)),
    "failure": (0.20, lambda: _tune(0.14, 311, 233)),
    "alert": (0.25, lambda: _tune(0.1, 196, 208, 196)),
    "arrival": (0.28, lambda: _tune(0.16, 294, 370, 440, 587, 740)),
}


def wav_of(name: str) -> bytes:
    peak, recipe = SOUNDS[name]
    samples = recipe()
    stream = io.BytesIO()
    with wave.open(stream, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples / np.abs(samples).max() * peak * 32767).astype("<i2").tobytes())
    return stream.getvalue()


@contextmanager
def _hushed() -> Iterator[None]:
    """ALSA writes a page of complaints straight to standard error when it finds no device."""
    if sys.platform != "linux":
        yield
        return
    kept = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
            yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


class Speaker:
    """With no audio device, or nowhere to write a sound, it stays silent."""

    def __init__(self) -> None:
        self.working = True
        self._loaded: dict[str, Any] = {}

    def play(self, name: str, volume: float) -> None:
        if not self.working or volume <= 0 or name not in SOUNDS:
            return
        if name not in self._loaded:
            self._loaded[name] = self._load(wav_of(name))
        if (sound := self._loaded[name]) is None or not sound.length:
            self.working = False
            return
        sound.volume = volume
        sound.play()

    @staticmethod
    def _load(wav: bytes) -> Any:
        try:
            # Kivy loads sounds only from files, but needs none once they are loaded.
            with _hushed(), tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                from kivy.core.audio import SoundLoader

                path = Path(folder) / "sound.wav"
                path.write_bytes(wav)
                return SoundLoader.load(str(path))
        except Exception:  # each of Kivy's audio providers fails in its own way
            return None
