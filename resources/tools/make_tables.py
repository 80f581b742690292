"""Write the seamless tiles that give the tables their grain.

Run: python resources/tools/make_tables.py
"""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage, qRgba

from cardtable.ui.art.files import resource

Field = NDArray[np.float64]


def noise(seed: int, height: int, width: int, blur_y: float, blur_x: float) -> Field:
    """Blurred noise of unit variance. Blurring by Fourier transform makes it wrap round."""
    white = np.random.default_rng(seed).normal(size=(height, width))
    down, across = np.fft.fftfreq(height)[:, None], np.fft.fftfreq(width)[None, :]
    blur = np.exp(-2 * np.pi**2 * ((down * blur_y) ** 2 + (across * blur_x) ** 2))
    field = np.fft.ifft2(np.fft.fft2(white) * blur).real
    return (field - field.mean()) / field.std()


def felt() -> Field:
    fibres = noise(1, 256, 256, 0.4, 1.3) + noise(2, 256, 256, 1.3, 0.4)
    return 2.2 * fibres + 3 * noise(3, 256, 256, 0.3, 0.3) + 0.7 * noise(4, 256, 256, 2.5, 2.5)


def linen() -> Field:
    threads = noise(5, 256, 256, 0.45, 9) + noise(6, 256, 256, 9, 0.45)
    return 3.2 * threads + 2 * noise(7, 256, 256, 0.3, 0.3)


def wood() -> Field:
    size = (384, 1024)
    rows = np.arange(size[0])[:, None] / size[0]
    rings = (rows * 22 + 0.8 * noise(8, *size, 22, 150) + 0.07 * noise(9, *size, 2, 30)) % 1
    late_wood = np.sin(np.pi * rings**2.2) ** 2
    streaks = 6 * noise(10, *size, 0.6, 22) + 5 * noise(11, *size, 7, 160)
    return streaks - 20 * (late_wood - late_wood.mean()) + 2.5 * noise(12, *size, 0.3, 1.5)


def save(name: str, field: Field, highlight: float) -> None:
    """Save as translucent black below zero and white above, to lie over any colour."""
    levels = np.clip(np.rint(field), -40, 40).astype(np.int16) + 40
    height, width = field.shape
    data = levels.astype(np.uint8).tobytes()
    image = QImage(data, width, height, width, QImage.Format.Format_Indexed8)
    shadows = [qRgba(0, 0, 0, round(1.5 * depth)) for depth in range(40, 0, -1)]
    image.setColorTable(shadows + [qRgba(255, 255, 255, round(highlight * n)) for n in range(41)])
    image.save(str(resource(f"tables/{name}.png")))


if __name__ == "__main__":
    save("felt", felt(), highlight=0.55)
    save("linen", linen(), highlight=4)
    save("wood", wood(), highlight=0.4)
