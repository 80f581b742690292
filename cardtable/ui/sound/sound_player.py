"""The process that plays sounds. It reads one name from each line of its standard input.

Each system has one back end: winsound on Windows, afplay on macOS, and ALSA's default device
elsewhere, which a desktop routes to PipeWire or PulseAudio.
"""

import subprocess
import sys
import threading
import wave
from ctypes import CDLL, byref, c_ulong, c_void_p
from pathlib import Path

import cardtable_resources

if sys.platform == "win32":
    import winsound

_MOST_AT_ONCE = 6
_ALSA_PLAYBACK, _ALSA_16_BITS, _ALSA_INTERLEAVED = 0, 2, 3
_ALSA_LATENCY_MICROSECONDS = 50_000


def play(name: str) -> None:
    """Play a shipped sound. The call may last as long as the sound does."""
    path = Path(cardtable_resources.__file__).parent / "sounds" / f"{name}.wav"
    if sys.platform == "win32":
        flags = winsound.SND_FILENAME | winsound.SND_ASYNC | winsound.SND_NODEFAULT
        winsound.PlaySound(str(path), flags)
    elif sys.platform == "darwin":
        subprocess.run(["/usr/bin/afplay", path], check=False)
    else:
        _play_through_alsa(path)


def _play_through_alsa(path: Path) -> None:
    with wave.open(str(path)) as file:
        frames, rate, channels = file.getnframes(), file.getframerate(), file.getnchannels()
        samples = file.readframes(frames)
    alsa, device = CDLL("libasound.so.2"), c_void_p()
    if alsa.snd_pcm_open(byref(device), b"default", _ALSA_PLAYBACK, 0) < 0:
        return
    layout = (_ALSA_16_BITS, _ALSA_INTERLEAVED, channels, rate, True, _ALSA_LATENCY_MICROSECONDS)
    if alsa.snd_pcm_set_params(device, *layout) == 0:
        alsa.snd_pcm_writei(device, samples, c_ulong(frames))
        alsa.snd_pcm_drain(device)
    alsa.snd_pcm_close(device)


if __name__ == "__main__":
    # Each sound has a thread, so sounds overlap, and one that fails or hangs stops nothing else.
    for line in sys.stdin:
        if threading.active_count() <= _MOST_AT_ONCE:
            threading.Thread(target=play, args=[line.strip()], daemon=True).start()
