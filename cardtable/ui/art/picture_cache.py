"""The disk cache of pictures that are slow to draw."""

import struct
from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QBuffer, qVersion
from PySide6.QtGui import QImage, QImageWriter

from cardtable.support.cache import Cache

_JPEG_QUALITY = 93
_PIXELS = QImage.Format.Format_ARGB32_Premultiplied
_SIZE = struct.Struct("<II")


class PictureCache:
    """A picture is kept as raw pixels, which are exact and quick to read, or as a small JPEG."""

    def __init__(self, name: str, most: int) -> None:
        self._cache = Cache(f"pictures/{name}", most)

    def get_raw(self, key: object) -> QImage | None:
        data = self._cache.get((key, qVersion()))
        if data is None:
            return None
        width, height = _SIZE.unpack_from(data)
        return QImage(memoryview(data)[_SIZE.size :], width, height, _PIXELS).copy()

    def put_raw(self, images: Mapping[Any, QImage]) -> None:
        self._cache.put({(key, qVersion()): _raw(image) for key, image in images.items()})

    def get_jpeg(self, key: object) -> QImage | None:
        data = self._cache.get((key, qVersion()))
        return QImage.fromData(data) if data else None

    def put_jpeg(self, key: object, image: QImage) -> None:
        buffer = QBuffer()
        writer = QImageWriter(buffer, b"jpeg")
        writer.setQuality(_JPEG_QUALITY)
        if writer.write(image):
            self._cache.put({(key, qVersion()): bytes(buffer.data().data())})


def _raw(image: QImage) -> bytes:
    image = image.convertToFormat(_PIXELS)
    return _SIZE.pack(image.width(), image.height()) + bytes(image.constBits())
