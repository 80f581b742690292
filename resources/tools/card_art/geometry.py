"""Outlines, and the ways to build one from others."""

import math
from collections.abc import Iterable, Iterator

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath, QPainterPathStroker, QTransform

from cardtable.ui.art.outlines import parse_path, suit_path

Outline = QPainterPath | str


def path(outline: Outline) -> QPainterPath:
    return parse_path(outline) if isinstance(outline, str) else outline


def placement(x: float, y: float, size: float = 1, turn: float = 0) -> QTransform:
    """Scale, turn clockwise by degrees, then move. A negative size mirrors left and right."""
    return QTransform().translate(x, y).rotate(turn).scale(size, abs(size))


def put(outline: Outline, x: float, y: float, size: float = 1, turn: float = 0) -> QPainterPath:
    return placement(x, y, size, turn).map(path(outline))


def join(outlines: Iterable[Outline]) -> QPainterPath:
    joined = parse_path("")
    for outline in outlines:
        joined.addPath(path(outline))
    return joined


def oval(x: float, y: float, across: float, down: float | None = None) -> QPainterPath:
    shape = QPainterPath()
    shape.addEllipse(QPointF(x, y), across, down or across)
    return shape


def box(x: float, y: float, width: float, height: float, radius: float = 0) -> QPainterPath:
    shape = QPainterPath()
    shape.addRoundedRect(QRectF(x, y, width, height), radius, radius)
    return shape


def polyline(points: Iterable[tuple[float, float]]) -> QPainterPath:
    shape = QPainterPath()
    shape.addPolygon([QPointF(x, y) for x, y in points])
    return shape


def polar(radius: float, degrees: float) -> tuple[float, float]:
    """The point at an angle clockwise from straight up."""
    return radius * math.sin(math.radians(degrees)), -radius * math.cos(math.radians(degrees))


def star(rays: int, outer: float, inner: float) -> QPainterPath:
    shape = polyline(polar(inner if n % 2 else outer, 180 * n / rays) for n in range(2 * rays))
    shape.closeSubpath()
    return shape


def wheel(outline: Outline, count: int, start: float = 0) -> QPainterPath:
    """Copies turned evenly round the origin."""
    return join(put(outline, 0, 0, 1, start + 360 * n / count) for n in range(count))


def sign(suit: str, x: float, y: float, size: float) -> QPainterPath:
    return put(suit_path(suit).translated(-0.5, -0.5), x, y, size)


def between(one: Outline, other: Outline) -> QPainterPath:
    """The area between two lines that run the same way."""
    shape = QPainterPath(path(one))
    shape.connectPath(path(other).toReversed())
    shape.closeSubpath()
    return shape


def symmetric(half: Outline, axis: float = 0) -> QPainterPath:
    """A line closed by its mirror image."""
    return between(half, put(half, 2 * axis, 0, -1))


def blend(one: Outline, other: Outline, share: float) -> QPainterPath:
    """A line part of the way between two that have the same commands."""
    mixed, far = QPainterPath(path(one)), path(other)
    for n in range(mixed.elementCount()):
        a, b = mixed.elementAt(n), far.elementAt(n)
        mixed.setElementPositionAt(n, a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share)
    return mixed


def along(line: Outline, count: int) -> Iterator[tuple[float, float, float]]:
    """Evenly spaced places on a line, as x, y and its heading in degrees."""
    line = path(line)
    corners = polyline((p.x(), p.y()) for p in put(line, 0, 0, 20).toSubpathPolygons()[0])
    for n in range(count):
        share = (n + 0.5) / count
        point = corners.pointAtPercent(share) / 20
        yield point.x(), point.y(), -corners.angleAtPercent(share)


def strung(motif: Outline, line: Outline, count: int) -> QPainterPath:
    return join(put(motif, x, y, 1, turn) for x, y, turn in along(line, count))


def ribbon(line: Outline, width: float) -> QPainterPath:
    stroker = QPainterPathStroker()
    stroker.setWidth(width)
    stroker.setCapStyle(Qt.PenCapStyle.FlatCap)
    return stroker.createStroke(path(line))


def tapered(line: Outline, width: float) -> QPainterPath:
    """The mark of a brush along a line of cubic curves: widest midway, pointed at both ends."""
    line = path(line)
    sides = QPainterPath(line), QPainterPath(line)
    last = line.elementCount() - 1
    for n in range(1, last):
        before, here, after = (line.elementAt(n + step) for step in (-1, 0, 1))
        dx, dy = after.x - before.x, after.y - before.y
        swell = width * (0.66 if last == 3 else 0.55 * math.sin(math.pi * n / last) ** 0.6)
        swell /= math.hypot(dx, dy)
        for side, way in zip(sides, (swell, -swell), strict=True):
            side.setElementPositionAt(n, here.x - dy * way, here.y + dx * way)
    return between(*sides)


def cut(outline: Outline, region: Outline) -> QPainterPath:
    """The part inside a region. QtSvg cannot clip, so the shapes are cut beforehand."""
    outline, region = path(outline), path(region)
    if region.contains(outline):
        return outline
    # Qt turns curves into straight pieces here, and makes them shorter on a larger shape.
    return put(put(outline, 0, 0, 5).intersected(put(region, 0, 0, 5)), 0, 0, 0.2)


def scatter(motif: Outline, region: Outline, across: float, down: float) -> QPainterPath:
    """A motif repeated in staggered rows over a region, in step with the card's centre."""
    region = path(region)
    rows, columns = int(190 / down) + 1, int(140 / across) + 1
    copies = (
        put(motif, 125 + (column + row % 2 / 2) * across, 175 + row * down)
        for row in range(-rows, rows + 1)
        for column in range(-columns, columns + 1)
    )
    return join(cut(copy, region) for copy in copies if region.intersects(copy))


def trellis(region: Outline, gap: float, width: float, slope: float = 35) -> QPainterPath:
    """Crossing diagonal lines over a region."""
    count = int(260 / gap)
    bars = (
        put(box(n * gap - width / 2, -300, width, 600), 125, 175, 1, turn)
        for turn in (slope, -slope)
        for n in range(-count, count + 1)
    )
    return join(cut(bar, region) for bar in bars)
