"""The backs. Each looks the same upside down."""

from card_art import palette as p
from card_art.canvas import Canvas
from card_art.geometry import (
    box,
    cut,
    join,
    oval,
    polar,
    polyline,
    put,
    scatter,
    star,
    symmetric,
    tapered,
    trellis,
    wheel,
)
from card_art.ornaments import laurel
from card_art.regalia import LEAF, PETAL

_FIELD = box(23, 23, 204, 304, 2)
_GILT = "#e2bd6b"


def _ground(colour: str) -> Canvas:
    c = Canvas()
    c.fill(box(9, 9, 232, 332, 8), colour)
    return c


def _frame(c: Canvas, colour: str, metal: str) -> None:
    c.line(box(16, 16, 218, 318, 4), metal, 1.8)
    c.line(_FIELD, metal, 0.8)
    with c.both_ends():
        for _ in c.both_sides(125):
            c.shape(cut(oval(23, 23, 30), _FIELD), colour, 1, metal)
            c.fill(
                join(
                    put(PETAL, 25, 25, size, turn)
                    for size, turn in ((2.3, 135), (1.7, 103), (1.7, 167))
                ),
                metal,
            )


def midnight() -> Canvas:
    """A compass star between moons, in a night sky."""
    night = "#1a2a58"
    c = _ground(night)
    c.fill(trellis(_FIELD, 17, 0.9), "#3a5294")
    c.fill(scatter(star(4, 4.2, 1.2).translated(10.38, 0), _FIELD, 20.75, 14.82), "#8ea3d6")
    _frame(c, night, _GILT)
    with c.both_ends():
        c.shape(oval(125, 68, 25), night, 1.2, _GILT)
        c.fill(
            put(
                "M-9 -16 C-26 -6 -19 18 0 18 C19 18 26 -6 9 -16 C19 -6 13 10 0 10 C-13 10 -19 -6 -9 -16 Z",
                125,
                68,
            ),
            _GILT,
        )
        c.fill(put(star(4, 10, 2.6), 125, 63), p.GOLD.light)
    with c.at(125, 175):
        c.shape(oval(0, 0, 74), night, 2, _GILT)
        c.fill(wheel(oval(0, -68, 1.5), 48), _GILT)
        c.shape(oval(0, 0, 62), "#121d42", 0.9, _GILT)
        c.fill(wheel("M-0.9 -20 L0 -58 0.9 -20 Z", 32), "#8ea3d6")
        for reach, start in ((52, 45), (80, 0)):
            c.shape(wheel(f"M0 0 L0 {-reach} 12 -14 Z", 4, start), p.GOLD.dark, 0.8, night)
            c.shape(wheel(f"M0 0 L-12 -14 0 {-reach} Z", 4, start), p.GOLD.light, 0.8, night)
        c.shape(oval(0, 0, 9), night, 1.6, _GILT)
        c.fill(star(4, 6, 2), p.GOLD.light)
    return c


def ruby() -> Canvas:
    """A rose window on a field of linked rings."""
    red, cream = "#9c1a2e", "#f8e3c6"
    c = _ground(red)
    petals = wheel(put(LEAF, 0, 0, 1.25), 4, 45)
    c.fill(scatter(petals, _FIELD, 24, 12), "#c64a50")
    c.fill(scatter(oval(12, 0, 1.6), _FIELD, 24, 12), cream)
    _frame(c, red, cream)
    for y, size in ((72, 0.42), (278, 0.42), (175, 1)):
        with c.at(125, y, size):
            c.shape(wheel(oval(0, -66, 13), 16), red, 1.2, cream)
            c.fill(wheel(oval(0, -72, 2.2), 16), cream)
            c.shape(oval(0, 0, 66), "#741226", 1.4, cream)
            if size == 1:
                c.line(wheel(oval(0, -36, 26), 24), _GILT, 0.7)
            with c.at(0, 0, 1 if size == 1 else 1.7):
                c.shape(wheel(put(PETAL, 0, 0, 3.2), 8, 22.5), _GILT, 0.8, red)
                c.shape(wheel(put(PETAL, 0, 0, 2.6), 8), cream, 0.8, red)
                c.shape(oval(0, 0, 6), red, 1.2, cream)
    return c


def fern() -> Canvas:
    """Fronds that spread from a flower."""
    green = "#124636"
    c = _ground(green)
    c.fill(scatter(oval(0, 0, 0.9), _FIELD, 11, 8), "#2f7458")
    _frame(c, green, _GILT)
    with c.both_ends():
        for _ in c.both_sides(125):
            c.fill(laurel("M132 146 C146 112 196 112 190 56", 12, 1.5), "#6fb184")
            c.fill(laurel("M150 160 C172 146 206 158 210 118", 8, 1.15), _GILT)
            c.fill(
                tapered(
                    "M128 130 C134 104 164 92 162 66 C160 50 142 52 145 64 C147 70 154 67 152 62",
                    2.6,
                ),
                _GILT,
            )
            c.fill(
                join(oval(x, y, 2.6) for x, y in ((186, 175), (198, 175), (210, 175))), p.ROSE.light
            )
        c.fill(laurel("M125 140 C125 110 125 80 125 42", 12, 1.35), _GILT)
    with c.at(125, 175):
        c.shape(oval(0, 0, 40), green, 1.6, _GILT)
        c.shape(wheel(put(PETAL, 0, 0, 3.2), 8, 22.5), "#6fb184", 0.8, green)
        c.shape(wheel(put(PETAL, 0, 0, 2.8), 8), p.IVORY.base, 0.8, green)
        c.shape(oval(0, 0, 7), _GILT, 1, green)
    return c


def peacock() -> Canvas:
    """Two fans of eyed feathers."""
    teal = "#0c4a5a"
    c = _ground(teal)
    rays = (polyline([(0, 0), polar(200, 6 * n - 0.3), polar(200, 6 * n + 0.3)]) for n in range(60))
    c.fill(join(cut(put(ray, 125, 175), _FIELD) for ray in rays), "#2f8f96")
    _frame(c, teal, _GILT)
    feathers = [
        (1.42, 0),
        (1.34, 19),
        (1.34, -19),
        (1.14, 39),
        (1.14, -39),
        (0.98, 60),
        (0.98, -60),
    ]
    with c.both_ends():
        for size, turn in [(0.92, 80), (0.92, -80), *reversed(feathers)]:
            with c.at(125, 175, size, turn):
                c.shape(symmetric("M0 -100 C22 -88 18 -60 0 0"), "#12707a", 1.1, _GILT)
                c.line("M0 -62 L0 0", _GILT, 0.8)
                c.fill(put(PETAL, 0, -60, 3), _GILT)
                c.fill(oval(0, -76, 5.6, 7), "#35b0ac")
                c.fill(oval(0, -75, 3.4, 4.2), p.NAVY.dark)
    with c.at(125, 175):
        c.shape(oval(0, 0, 24), teal, 1.8, _GILT)
        c.fill(star(12, 19, 9), _GILT)
        c.fill(oval(0, 0, 5), p.NAVY.dark)
    return c
