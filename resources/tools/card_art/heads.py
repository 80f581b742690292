"""Faces and hair. The origin lies between the eyes, the chin at 31, and heads look left."""

from dataclasses import dataclass

from card_art.canvas import Canvas
from card_art.geometry import Outline, between, cut, join, oval, put, symmetric
from card_art.palette import INK, WHITE, Tone

_BLUSH = "#e8505a"


@dataclass(frozen=True)
class Look:
    """What tells one face from another."""

    skin: Tone
    hair: Tone
    iris: str = "#4a2c1c"
    lips: str = "#c4705f"
    lady: bool = False
    aged: bool = False
    frown: float = 0
    """How far the brows dip towards the nose."""
    smile: float = 0
    """How far the corners of the mouth rise."""
    lid: float = 0
    """How far the eyelids droop."""
    gaze: float = 0
    """How far the eyes turn to the right."""
    nose: float = 0
    """How far the bridge of the nose stands out."""


def _eye(c: Canvas, look: Look, gaze: float) -> None:
    """An eye with its brow; the nose is to the left."""
    top = -3.7 + look.lid
    upper = f"M-5.2 1 C-3 {top} 2.6 {top} 5.6 0.3"
    white = between(upper, "M-5.2 1 C-2 2.5 2.6 3.2 5.6 0.3")
    c.fill("M-6 0.5 C-5 -6.5 4 -7 6.8 -0.4 Z", look.skin.dark, 0.65)
    c.fill(white, WHITE)
    c.fill(cut(oval(gaze, -0.3, 2.85), white), look.iris)
    c.fill(cut(oval(gaze, -0.3, 1.55), white), INK)
    c.fill(oval(gaze + 0.9, -0.8, 0.55), WHITE)
    c.brush(f"M-5.6 1.3 C-3 {top - 0.3} 2.6 {top - 0.3} 6.4 0.7", INK, 1.35)
    c.brush("M-4 1.6 C-1 2.6 3 3 5.8 0.3", look.skin.dark, 0.7)
    inner = -5.8 + look.frown
    if look.lady:
        c.brush("M2 -1.9 C4 -0.8 5.6 -0.2 7.8 -1.6", INK, 1.1)
        c.brush(f"M-5.8 {inner} C-1 -8.6 4 -9.4 7.8 -5", look.hair.dark, 1.25)
    else:
        c.brush(f"M-6.6 {inner} C-2 {inner - 1.6} 3 -9.4 8.2 -4.8", look.hair.dark, 2.3)
    if look.aged:
        c.brush("M-3 4 C0 5.6 4 5.2 6.6 2.8", look.skin.dark, 0.9)


def mouth(c: Canvas, look: Look, x: float, y: float) -> None:
    wide, full = (5.8, 1.25) if look.lady else (6.4, 0.8)
    corner = -look.smile
    with c.at(x, y):
        parting = f"M{-wide} {corner} C-2 0.7 2 0.7 {wide} {corner}"
        bow = f"M0 {-1.2 * full} C2 {-2.6 * full} 3.6 -0.8 {wide} {corner}"
        c.fill(symmetric(f"{bow} C4 {2.4 * full} 2 {3 * full} 0 {3 * full}"), look.lips)
        c.brush(parting, "#5a1c28", 0.95)
        if look.smile > 1:
            for _ in c.both_sides():
                c.brush(put("M-0.6 -1.4 C0.4 -1 0.9 -0.2 0.9 0.9", wide, corner), look.skin.dark)
        c.fill(oval(0.3, 1.7 * full, 1.6, 0.45), WHITE, 0.35)
        c.brush("M-3 5.2 C-1 6 1 6 3 5.2", look.skin.dark, 1)


def _skin(c: Canvas, look: Look, outline: Outline, shadow: Outline, *cheeks: float) -> None:
    c.fill(outline, look.skin.base)
    c.fill(cut(shadow, outline), look.skin.dark, 0.6)
    for radius in (6.5, 5.2, 3.8):
        blush = join(cut(oval(x, 10.5, radius, radius * 0.8), outline) for x in cheeks)
        c.fill(blush, _BLUSH, 0.085 if look.lady else 0.05)
    c.line(outline)


def neck(c: Canvas, look: Look, x: float = 3) -> None:
    wide = 8.5 if look.lady else 11.5
    with c.at(x, 0):
        column = symmetric(f"M{wide} 10 L{wide} 32 C{wide} 39 {wide + 4} 42 {wide + 9} 44 L0 56")
        c.fill(column, look.skin.base)
        c.fill(cut("M-20 0 L-20 33 C-6 41 6 36 20 24 L20 0 Z", column), look.skin.dark)
        for _ in c.both_sides():
            c.line(f"M{wide} 10 L{wide} 32 C{wide} 39 {wide + 4} 42 {wide + 9} 44")


def ear(c: Canvas, look: Look, x: float, y: float) -> None:
    with c.at(x, y):
        c.shape("M-2 -3 C0 -8 5.5 -7 5 -1 C4.6 4 2 8 -2 6.5", look.skin.base, 0.8)
        c.brush("M0 -2 C2 -6 4.6 -2 0.4 3.6", look.skin.dark, 1.3)


def turned_face(c: Canvas, look: Look) -> None:
    """A face in three-quarter view."""
    brow = "M-16 -24 C-19.5 -15 -19.8 -8 -18.8 -3"
    if look.lady:
        jaw = "C-18.2 0 -19.6 4 -19 9 C-18 17 -13 25 -8.5 29"
        jaw += " C-5.5 31.4 -1 30.8 3 28.8 C11 25 18 18 20 8"
    else:
        jaw = "C-18 0 -20 4 -19.4 9 C-18.4 17 -15 26 -11 30 C-7 33 0 32.6 5 30 C13 26 19 21 20.5 8"
    shadow = "M-30 -30 L-30 -9 C-12 -14 4 -15 13 -10 C18 4 15 20 -2 34 L30 34 30 -30 Z"
    _skin(c, look, f"{brow} {jaw} L21 -24 Z", shadow, 8, -16)
    with c.at(5, 0):
        _eye(c, look, look.gaze)
    with c.at(-12.4, 0.1, -0.86):
        _eye(c, look, -look.gaze)
    tip = -9.4 if look.lady else -10.8
    ridge = f"M-6.6 -4 C{-4.8 - look.nose} 0 {-6.6 - look.nose} 4 {tip} 10"
    c.fill(f"M{tip} 12 C-7 16.4 -2 15.6 0.6 12.8 Z", look.skin.dark)
    c.brush(f"{ridge} C{tip - 1.2} 12.6 -8 14 -5 13.7", "#6b3a30", 1)
    c.brush("M-4.6 13.2 C-3 11.8 -1.6 13 0.2 12.6", "#6b3a30", 1)
    c.brush("M-1 9.2 C0.8 9.8 1.6 11.4 0.4 12.8", look.skin.dark, 0.9)
    mouth(c, look, -4.2, 20)


def full_face(c: Canvas, look: Look) -> None:
    """A face from the front."""
    jaw = "C17 20 7 30.6 0 30.6" if look.lady else "C19 22 10 32 0 32"
    outline = symmetric(f"M18 -24 C20.5 -12 20.5 0 19.2 8 {jaw}")
    shadow = "M-30 -30 L-30 -9 C-12 -15 4 -15 15 -11 C18 4 17 20 2 34 L30 34 30 -30 Z"
    _skin(c, look, outline, shadow, -11.5, 11.5)
    c.brush("M3 -3 C1.4 2 2.6 7 4 11", look.skin.dark, 1.7)
    c.fill("M-4 12.4 C-2 16 2 16 4 12.4 Z", look.skin.dark)
    for side in c.both_sides():
        with c.at(9.4, 0):
            _eye(c, look, look.gaze * side)
        c.brush("M-0.6 13.8 C1.6 13.8 2 11.8 4.2 12.6", "#6b3a30", 1)
        c.brush("M3.6 9.2 C5 10.2 5.4 12 4 12.8", "#6b3a30", 0.6)
    mouth(c, look, 0, 20)


def profile(c: Canvas, look: Look) -> None:
    """A face from the side."""
    outline = (
        "M-13 -24 C-17 -17 -18.6 -10 -18.6 -5 C-18.6 -3 -17.6 -2 -18.2 0"
        f" C{-19.5 - look.nose} 4 {-22.5 - look.nose} 7 -24.2 10.6"
        " C-25 13 -22 14 -19.6 14.6 C-19.4 16 -20.8 17.4 -20.6 18.6 L-19 20"
        " C-20.4 21 -20 22.6 -18.2 23.6 C-17.2 25 -19 28 -17.6 30.4"
        " C-15 34 -8 32 -2 29.4 C6 26 12 22 16 10 L20 -24 Z"
    )
    shadow = "M-30 -30 L-30 -10 C-14 -14 -4 -13 3 -9 C8 6 6 22 -12 34 L30 34 30 -30 Z"
    _skin(c, look, outline, shadow, -5)
    white = "M-13.4 -2 C-10 -3 -7 -1.6 -4.8 0.6 C-7 2 -10 2.6 -13 2.2 Z"
    c.fill("M-15 -2 C-12 -6.4 -6 -5 -3.6 0.4 Z", look.skin.dark, 0.65)
    c.fill(white, WHITE)
    c.fill(cut(oval(-11.8, 0, 2, 2.7), white), look.iris)
    c.fill(oval(-12.3, 0, 1, 1.4), INK)
    c.brush("M-14.8 -1.6 C-11 -3.4 -7 -2 -3.8 1", INK, 1.4)
    c.brush("M-13.4 2.2 C-10 2.9 -7 2.2 -4.6 0.6", look.skin.dark, 0.7)
    c.brush(f"M-17.6 {-6 + look.frown} C-12 -8.4 -7 -8.6 -2 -4.6", look.hair.dark, 2.1)
    c.brush("M-21 12.4 C-19 11 -17.6 12.8 -15.8 12.2", "#6b3a30", 1)
    c.brush("M-17.4 8.6 C-15 9 -14.4 11 -15.8 12.6", look.skin.dark, 1)
    corner = f"-12.6 {20.4 - look.smile}"
    c.fill(f"M-20 17.4 Q-17 18 {corner} Q-16 23.4 -19.2 22.6 L-18.8 20 Z", look.lips)
    c.brush(f"M-19.6 19.8 C-17 20.4 -15 20.6 {corner}", "#5a1c28", 1)


def tress(c: Canvas, one: Outline, other: Outline, tone: Tone, strands: int = 4) -> None:
    """Hair, plumes or folds that flow between two guides."""
    area = between(one, other)
    c.fill(area, tone.base)
    c.strands(one, other, tone, strands)
    c.line(area)


def curls(c: Canvas, tone: Tone, radius: float, *places: tuple[float, float]) -> None:
    spiral = "M-0.75 0.2 C-0.5 1 0.7 0.8 0.62 -0.05 C0.5 -0.7 -0.5 -0.5 -0.1 0.25"
    for x, y in places:
        c.shape(oval(x, y, radius), tone.base, 0.7)
        c.brush(put(spiral, x, y, radius), tone.dark, radius * 0.24)
        c.brush(put("M-0.75 -0.1 C-0.6 -0.8 0.2 -0.9 0.6 -0.5", x, y, radius), tone.light, 1)


def moustache(c: Canvas, tone: Tone, x: float, reach: float, droop: float) -> None:
    for side in c.both_sides(x):
        tip = reach * (0.78 if side < 0 and x else 1)
        with c.at(x, 0):
            upper = f"M0 15.4 C5 12.6 {tip * 0.6} {17 + droop * 0.4} {tip} {16 + droop}"
            lower = f"M0 17.6 C4 19.6 {tip * 0.6} {23 + droop * 0.8} {tip} {16 + droop}"
            tress(c, upper, lower, tone, 1)
