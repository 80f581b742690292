"""Playing a WAV file with what the desktop itself has. It may take as long as the sound does."""

import subprocess
import sys
import wave
from contextlib import suppress
from ctypes import CDLL, Structure, byref, c_int, c_size_t, c_uint8, c_uint32, c_ulong, c_void_p
from pathlib import Path

_PULSE_PLAYBACK, _PULSE_16_BITS = 1, 3
_ALSA_PLAYBACK, _ALSA_16_BITS, _ALSA_INTERLEAVED = 0, 2, 3
_ALSA_LATENCY_MICROSECONDS = 50_000


class _PulseFormat(Structure):
    _fields_ = (("format", c_int), ("rate", c_uint32), ("channels", c_uint8))


def play_file(path: Path) -> None:
    """Silent where there is no sound device."""
    if sys.platform == "win32":
        import winsound

        with suppress(RuntimeError):
            flags = winsound.SND_FILENAME | winsound.SND_ASYNC | winsound.SND_NODEFAULT
            winsound.PlaySound(str(path), flags)
    elif sys.platform == "darwin":
        with suppress(OSError):
            subprocess.run(["/usr/bin/afplay", path], check=False)
    else:
        with wave.open(str(path)) as file:
            sound = file.readframes(file.getnframes()), file.getframerate(), file.getnchannels()
        for play in (_through_pulse, _through_alsa):
            with suppress(OSError):
                if play(*sound):
                    return


def _through_pulse(samples: bytes, rate: int, channels: int) -> bool:
    """PipeWire answers to this too."""
    pulse, name = CDLL("libpulse-simple.so.0"), b"Card Table"
    pulse.pa_simple_new.restype = c_void_p
    layout = byref(_PulseFormat(_PULSE_16_BITS, rate, channels))
    stream = c_void_p(
        pulse.pa_simple_new(None, name, _PULSE_PLAYBACK, None, name, layout, None, None, None)
    )
    if stream:
        pulse.pa_simple_write(stream, samples, c_size_t(len(samples)), None)
        pulse.pa_simple_drain(stream, None)
        pulse.pa_simple_free(stream)
    return bool(stream)


def _through_alsa(samples: bytes, rate: int, channels: int) -> bool:
    alsa, device = CDLL("libasound.so.2"), c_void_p()
    if alsa.snd_pcm_open(byref(device), b"default", _ALSA_PLAYBACK, 0) < 0:
        return False
    layout = (_ALSA_16_BITS, _ALSA_INTERLEAVED, channels, rate, True, _ALSA_LATENCY_MICROSECONDS)
    if alsa.snd_pcm_set_params(device, *layout) == 0:
        alsa.snd_pcm_writei(device, samples, c_ulong(len(samples) // (2 * channels)))
        alsa.snd_pcm_drain(device)
    alsa.snd_pcm_close(device)
    return True
