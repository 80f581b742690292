"""Pictures that are slow to draw, kept on disk under all that went into them."""

import os
import struct
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, qVersion
from PySide6.QtGui import QImage, QImageWriter

from cardtable.support.folders import cache_folder

_PHOTO_QUALITY = 93
_PIXELS = QImage.Format.Format_ARGB32_Premultiplied
_SIZE = "<II"


class PictureCache:
    """A key is anything whose `repr` says it all. A file that cannot be trusted is not there."""

    def __init__(self, name: str, most: int) -> None:
        self._name = name
        self._most = most

    def read(self, key: object) -> memoryview | None:
        label, path = self._place(key)
        try:
            whole = memoryview(path.read_bytes())
        except OSError:
            return None
        body = whole[len(label) + 4 :]
        return body if whole[: len(label) + 4] == label + _checksum(body) else None

    def keep(self, bodies: Mapping[Any, bytes]) -> None:
        """By their keys. The oldest files make room."""
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            for key, body in bodies.items():
                label, path = self._place(key)
                path.write_bytes(label + _checksum(body) + body)
            for old in sorted(self._folder.iterdir(), key=os.path.getmtime)[: -self._most]:
                old.unlink()

    def picture(self, key: object) -> QImage | None:
        body = self.read(key)
        if body is None:
            return None
        width, height = struct.unpack_from(_SIZE, body)
        return QImage(body[struct.calcsize(_SIZE) :], width, height, _PIXELS).copy()

    def keep_pictures(self, images: Mapping[Any, QImage]) -> None:
        """Exact, and quick to read."""
        self.keep({key: _raw(image.convertToFormat(_PIXELS)) for key, image in images.items()})

    def photo(self, key: object) -> QImage | None:
        body = self.read(key)
        return QImage.fromData(bytes(body)) if body else None

    def keep_photo(self, key: object, image: QImage) -> None:
        """Small, and not quite exact."""
        buffer = QBuffer()
        writer = QImageWriter(buffer, b"jpeg")
        writer.setQuality(_PHOTO_QUALITY)
        if writer.write(image):
            self.keep({key: bytes(buffer.data().data())})

    @property
    def _folder(self) -> Path:
        return cache_folder() / "pictures" / self._name

    def _place(self, key: object) -> tuple[bytes, Path]:
        label = ascii((key, qVersion())).encode()
        return label, self._folder / f"{zlib.crc32(label):08x}"


def _raw(image: QImage) -> bytes:
    return struct.pack(_SIZE, image.width(), image.height()) + bytes(image.constBits())


def _checksum(body: bytes | memoryview) -> bytes:
    return zlib.crc32(body).to_bytes(4)
