"""A sheet of SVG to draw on, in the plain subset that QtSvg paints quickly and correctly."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtGui import QPainterPath, QTransform

from card_art.geometry import Outline, along, blend, join, oval, path, placement, tapered
from card_art.palette import INK, WHITE, Tone

Fill = Tone | str
# Coordinates are written as whole numbers on a finer grid, which is shorter and quicker to read.
_GRID = 20


def _path_data(shape: QPainterPath) -> str:
    words = []
    for n in range(shape.elementCount()):
        element = shape.elementAt(n)
        command = ("M", "L", "C", " ")[element.type.value]
        words.append(f"{command}{round(element.x * _GRID)} {round(element.y * _GRID)}")
    return "".join(words)


class Canvas:
    """Collects paths. Every transform is applied at once, so lines keep their width."""

    def __init__(self, width: int = 250, height: int = 350) -> None:
        self._size = width * _GRID, height * _GRID
        self._place = QTransform()
        self._gradients: dict[Tone, str] = {}
        self._elements: list[str] = []

    @contextmanager
    def at(self, x: float, y: float, size: float = 1, turn: float = 0) -> Iterator[None]:
        """Draw with the origin moved. A negative size mirrors left and right."""
        before = self._place
        self._place = placement(x, y, size, turn) * before
        yield
        self._place = before

    def both_sides(self, axis: float = 0) -> Iterator[int]:
        """Run a loop's body twice, the second time mirrored about a vertical line."""
        yield 1
        with self.at(2 * axis, 0, -1):
            yield -1

    @contextmanager
    def both_ends(self) -> Iterator[None]:
        """Repeat what is drawn, turned half round the centre."""
        name = f"half{len(self._elements)}"
        self._elements.append(f'<g id="{name}">')
        yield
        turn = f"rotate(180 {self._size[0] / 2:g} {self._size[1] / 2:g})"
        self._elements.append(f'</g><use xlink:href="#{name}" transform="{turn}"/>')

    def fill(self, outline: Outline, fill: Fill, opacity: float = 1) -> None:
        faint = f' fill-opacity="{opacity:g}"' if opacity < 1 else ""
        self._add(outline, f'fill="{self._paint(fill)}"{faint}')

    def shape(self, outline: Outline, fill: Fill, width: float = 0.9, ink: str = INK) -> None:
        """A filled shape with an inked edge."""
        self._add(
            outline, f'fill="{self._paint(fill)}" stroke="{ink}" stroke-width="{width * _GRID:g}"'
        )

    def line(self, outline: Outline, colour: str = INK, width: float = 0.9) -> None:
        self._add(outline, f'fill="none" stroke="{colour}" stroke-width="{width * _GRID:g}"')

    def brush(self, line: Outline, colour: str = INK, width: float = 1.1) -> None:
        self.fill(tapered(line, width), colour)

    def strands(self, one: Outline, other: Outline, tone: Tone, count: int) -> None:
        """Dark and light brush marks by turns, flowing between two guides."""
        for colour, offset, width in ((tone.dark, 0.75, 1.0), (tone.light, 0.3, 1.1)):
            guides = (blend(one, other, (n + offset) / count) for n in range(count))
            self.fill(join(tapered(guide, width) for guide in guides), colour)

    def beads(self, line: Outline, count: int, radius: float, colour: str = WHITE) -> None:
        self.shape(join(oval(x, y, radius) for x, y, _ in along(line, count)), colour, 0.5)

    def svg(self) -> str:
        gradients = "".join(
            f'<linearGradient id="{name}" x1="0.2" y1="0" x2="0.7" y2="1">'
            f'<stop offset="0" stop-color="{tone.light}"/>'
            f'<stop offset="0.45" stop-color="{tone.base}"/>'
            f'<stop offset="1" stop-color="{tone.dark}"/></linearGradient>\n'
            for tone, name in self._gradients.items()
        )
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
            f' width="{self._size[0] // _GRID}" height="{self._size[1] // _GRID}"'
            f' viewBox="0 0 {self._size[0]} {self._size[1]}"'
            ' stroke-linejoin="round" stroke-linecap="round">\n'
            f"<defs>\n{gradients}</defs>\n" + "\n".join(self._elements) + "\n</svg>\n"
        )

    def _paint(self, fill: Fill) -> str:
        if isinstance(fill, str):
            return fill
        return f"url(#{self._gradients.setdefault(fill, f'tone{len(self._gradients)}')})"

    def _add(self, outline: Outline, style: str) -> None:
        if data := _path_data(self._place.map(path(outline))):
            self._elements.append(f'<path {style} d="{data}"/>')
