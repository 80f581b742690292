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
    trellis,
    wheel,
)
from card_art.ornaments import laurel
from card_art.regalia import CRESCENT, PETAL, blossom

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
                CRESCENT,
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
    """A rose window on a lattice."""
    red, cream = "#9c1a2e", "#f8e3c6"
    c = _ground(red)
    c.fill(trellis(_FIELD, 12, 2.2, 45), "#c64a50")
    c.fill(scatter(star(2, 2.4, 2.4).translated(8.485, 0), _FIELD, 16.97, 8.485), "#eeb59a")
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


def garden() -> Canvas:
    """A white rose in a wreath, among sprigs."""
    green = "#124636"
    c = _ground(green)
    sprig = join(put(PETAL, 0, 5, size, turn) for size, turn in ((1.1, 0), (0.8, 55), (0.8, -55)))
    with c.both_ends():
        c.fill(scatter(sprig, box(23, 23, 204, 146), 25.5, 14), "#3d8763")
    _frame(c, green, _GILT)
    with c.both_ends():
        c.shape(oval(125, 66, 22), green, 1.2, _GILT)
        blossom(c, 125, 66, 2.2, p.ROSE.light)
    with c.at(125, 175):
        c.shape(oval(0, 0, 76), "#0c3327", 1.8, _GILT)
        c.fill(wheel(laurel("M0 -60 C16 -60 31 -54 42.4 -42.4", 4, 1.1), 8), _GILT)
        c.line(oval(0, 0, 46), _GILT, 0.9)
        petal = "M0 0 L-14 -24 C-19 -38 -6 -43 0 -38 C6 -43 19 -38 14 -24 Z"
        c.fill(wheel(put(PETAL, 0, -22, 2), 6, 30), "#6fb184")
        for size, turn, colour in (
            (1, 0, p.IVORY.base),
            (0.66, 30, p.ROSE.light),
            (0.38, 0, p.ROSE.base),
        ):
            c.shape(wheel(put(petal, 0, 0, size), 6, turn), colour, 1, green)
        c.shape(oval(0, 0, 6), _GILT, 1, green)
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
