"""Synthesise the sounds: card noises from filtered noise, tunes from a few partials.

Run: python resources/tools/make_sounds.py
"""

import wave

import numpy as np
from numpy.typing import NDArray

from cardtable.ui.art.files import resource

RATE = 22050
Signal = NDArray[np.float64]


def envelope(seconds: float, attack: float) -> Signal:
    """A rise over the attack, then a decay that reaches silence at the end."""
    time = np.arange(int(seconds * RATE)) / RATE
    return np.minimum(time / attack, 1) ** 2 * np.exp(-4.5 * time / seconds) * (1 - time / seconds)


def rustle(seconds: float, attack: float, pitch: float) -> Signal:
    """Paper: noise in a band of about two octaves round the pitch."""
    shape = envelope(seconds, attack)
    spectrum = np.fft.rfft(np.random.default_rng(int(pitch)).normal(size=len(shape)))
    octaves = np.log2((np.fft.rfftfreq(len(shape), 1 / RATE) + 1) / pitch)
    band = np.fft.irfft(spectrum * np.exp(-(octaves**2)), len(shape))
    return band / np.abs(band).max() * shape


def note(seconds: float, pitch: float) -> Signal:
    """A soft mallet on a bar, whose overtones die first."""
    shape = envelope(seconds, 0.004)
    phase = 2 * np.pi * pitch * np.arange(len(shape)) / RATE
    overtones = 0.25 * shape * np.sin(2 * phase) + 0.1 * shape**3 * np.sin(4 * phase)
    return shape * (np.sin(phase) + overtones)


def mix(*parts: tuple[float, Signal]) -> Signal:
    """Add signals that start at the given seconds."""
    total = np.zeros(max(int(start * RATE) + len(signal) for start, signal in parts))
    for start, signal in parts:
        total[int(start * RATE) :][: len(signal)] += signal
    return total


def arpeggio(semitones: list[int], gap: float, ring: float) -> Signal:
    """Notes counted from the C above middle C."""
    return mix(*((n * gap, note(ring, 523.25 * 2 ** (up / 12))) for n, up in enumerate(semitones)))


def save(name: str, signal: Signal, peak: float) -> None:
    samples = np.rint(signal / np.abs(signal).max() * peak * 32767).astype("<i2")
    with wave.open(str(resource(f"sounds/{name}.wav")), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(samples.tobytes())


if __name__ == "__main__":
    riffle = [(0.055 * n, rustle(0.1, 0.015, 2300 + 170 * (n % 3)) * 0.93**n) for n in range(8)]
    save("deal", mix(*riffle), 0.16)
    save("place", mix((0, rustle(0.07, 0.003, 1300)), (0.002, 0.45 * note(0.06, 150))), 0.2)
    save("flip", mix((0, 0.6 * rustle(0.1, 0.03, 3200)), (0.06, rustle(0.04, 0.002, 1900))), 0.16)
    save("refuse", mix((0, note(0.13, 220)), (0.09, note(0.18, 185))), 0.16)
    chord = arpeggio([-12, 0, 7, 12, 16], 0.012, 1.3)
    save("win", mix((0, arpeggio([-5, 0, 4, 7, 4, 7], 0.11, 0.5)), (0.7, 0.6 * chord)), 0.24)
