import io
import os
import subprocess
import sys
import wave

import numpy as np
import pytest

from periple_app.shell.sound import SOUNDS, wav_of


@pytest.mark.parametrize("name", SOUNDS)
def test_sounds_are_short_quiet_and_end_without_a_click(name):
    with wave.open(io.BytesIO(wav_of(name))) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32767
        assert len(samples) < 2 * file.getframerate()
    assert 0.05 < np.abs(samples).max() < 0.3
    assert max(abs(samples[0]), abs(samples[-1])) < 0.005


@pytest.mark.parametrize(("driver", "working"), [("dummy", True), ("no-such-device", False)])
def test_no_audio_device_is_no_error(driver, working):
    script = (
        "from periple_app.shell.sound import Speaker\n"
        "speaker = Speaker(); speaker.play('dice', 1); speaker.play('find', 1)\n"
        "print(speaker.working)"
    )
    environment = os.environ | {"SDL_AUDIODRIVER": driver}
    run = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True
    )
    assert (run.returncode, run.stdout.strip(), run.stderr) == (0, str(working), "")
