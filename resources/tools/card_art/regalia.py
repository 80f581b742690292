"""Crowns, jewels and plants."""

from card_art.canvas import Canvas, Fill
from card_art.geometry import Outline, along, between, join, oval, polar, put, sign, wheel
from card_art.palette import CRIMSON, GOLD, GREEN, WHITE, Tone

LEAF = "M0 0 C3 -4 8 -4 13 0 C8 4 3 4 0 0 Z"
PETAL = "M0 0 C-4 -4 -3 -8 0 -11 C3 -8 4 -4 0 0 Z"
CRESCENT = (
    "M-9 -16 C-26 -6 -19 18 0 18 C19 18 26 -6 9 -16 C19 -6 13 10 0 10 C-13 10 -19 -6 -9 -16 Z"
)
LOZENGE = "M-1 0 L0 -0.7 1 0 0 0.7 Z"


def jewel(c: Canvas, x: float, y: float, radius: float, tone: Tone) -> None:
    c.shape(oval(x, y, radius + 1.3, radius * 1.2 + 1.3), GOLD.base, 0.6)
    c.shape(oval(x, y, radius, radius * 1.2), tone.base, 0.5)
    c.fill(oval(x - radius * 0.3, y - radius * 0.45, radius * 0.3), WHITE, 0.85)


def circlet(c: Canvas, gem: Tone, depth: float = 7.5) -> None:
    """The band of a crown, on the brow."""
    c.shape(between("M-22 -13 Q0 -19 23 -13", _rim(depth)), GOLD)
    middle = f"M-22 {-13 - depth / 2} Q0 {-19 - depth / 2} 23 {-13 - depth / 2}"
    places = list(along(middle, 9))
    c.shape(join(put(LOZENGE, x, y, depth * 0.42, t) for x, y, t in places[::2]), gem.base, 0.5)
    c.shape(join(oval(x, y, depth * 0.17) for x, y, _ in places[1::2]), WHITE, 0.4)


def _rim(depth: float) -> str:
    return f"M-23 {-13 - depth} Q0 {-19 - depth} 24 {-13 - depth}"


def crown_points(
    c: Canvas, heights: list[float], flare: float, dip: float, fill: Fill = GOLD
) -> list[tuple[float, float]]:
    """The points that rise from a circlet. Returns their tips."""
    last = len(heights) - 1
    tips = [(0.5 + (23 + flare) * (2 * n / last - 1), -20 - h) for n, h in enumerate(heights)]
    outline = f"M-22 -16 Q-22 -26 {tips[0][0]} {tips[0][1]}"
    for n, (x, y) in enumerate(tips[1:]):
        low = 0.5 + 24 * ((2 * n + 1) / last - 1)
        outline += f" C{low - 3} {-dip} {low + 3} {-dip} {x} {y}"
    c.shape(f"{outline} Q23 -26 23 -16 Z", fill)
    for x, y in tips[1:-1]:
        c.brush(f"M{x * 0.8} -22 C{x * 0.82} -25 {x * 0.9} {y + 9} {x} {y + 4}", GOLD.dark, 1.2)
    return tips


def finials(c: Canvas, suit: str, tips: list[tuple[float, float]], size: float, fill: Fill) -> None:
    c.shape(
        join(put(sign(suit, 0, -size * 0.3, size), x, y, 1, x * 0.7) for x, y in tips), fill, 0.7
    )


def foliage(c: Canvas, stem: Outline, count: int, size: float, tone: Tone = GREEN) -> None:
    """A stem with leaves on alternate sides."""
    c.line(stem, tone.dark, 1.8)
    for n, (x, y, turn) in enumerate(along(stem, count)):
        with c.at(x, y, size, turn + (48 if n % 2 else -48)):
            c.shape(LEAF, tone.light, 0.7)
            c.brush("M0 0 C4 0.4 8 0.4 12 0", tone.dark, 0.7)


def rose(c: Canvas, x: float, y: float, size: float) -> None:
    petal = "M0 0 L-7 -8 C-10 -15 -3 -18 0 -15.5 C3 -18 10 -15 7 -8 Z"
    with c.at(x, y, size):
        c.shape(wheel(put(PETAL, 0, -8), 5, 36), GREEN.base, 0.7)
        c.shape(wheel(petal, 5), CRIMSON.base, 0.8)
        c.fill(oval(0, 0, 11.5), CRIMSON.dark)
        c.shape(wheel(put(petal, 0, 0, 0.66), 5, 36), CRIMSON.light, 0.7)
        c.shape(oval(0, 0, 4), GOLD, 0.6)
        c.fill(join(oval(*polar(2, 72 * n), 0.6) for n in range(5)), GOLD.dark)


def blossom(c: Canvas, x: float, y: float, size: float, colour: str = WHITE) -> None:
    with c.at(x, y, size):
        c.shape(wheel(oval(0, -4.2, 2.6, 3.4), 5), colour, 0.6)
        c.shape(oval(0, 0, 2), GOLD.base, 0.5)
