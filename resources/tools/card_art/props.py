"""What the courts hold. Each stands on the origin, which is the grip."""

from card_art.canvas import Canvas
from card_art.geometry import box, join, oval, polar, polyline, put, sign, star, symmetric, wheel
from card_art.heads import tress
from card_art.palette import (
    CRIMSON,
    FAIR_SKIN,
    FLAME,
    GOLD,
    GREEN,
    INK,
    IVORY,
    NAVY,
    PLUM,
    STEEL,
    TEAL,
    WHITE,
    WOOD,
    Tone,
)
from card_art.regalia import CRESCENT, PETAL, blossom, foliage, jewel, rose


def _staff(c: Canvas, top: float, tone: Tone, *knops: float) -> None:
    c.shape(box(-2.4, top, 4.8, 27 - top), tone.base)
    c.line(f"M-0.8 {top + 1} L-0.8 26", tone.light, 1)
    for y in knops:
        c.shape(join([box(-3.8, y - 4.6, 7.6, 9.2, 1.2), oval(0, y, 5.4, 2.8)]), GOLD, 0.7)


def sword(c: Canvas) -> None:
    c.shape(symmetric("M0 -112 L6 -98 6.4 -18"), STEEL.light)
    c.fill("M0 -111 L5.5 -98 5.9 -18 0 -18 Z", STEEL.base)
    c.line("M0 -96 L0 -22", STEEL.dark, 1)
    c.shape(box(-2.6, -16, 5.2, 30), NAVY.base)
    c.shape(symmetric("M0 -25 C5 -19 13 -18 20 -24 C24 -20 21 -15 15 -14.5 L0 -13"), GOLD)
    jewel(c, 0, -18.5, 2.2, CRIMSON)
    jewel(c, 0, 16, 3, NAVY)


def sceptre(c: Canvas) -> None:
    _staff(c, -70, GOLD, -24, -62)
    for _ in c.both_sides():
        c.shape("M0 -66 C10 -67 17 -74 14 -83 C11 -76 6 -73 0 -73 Z", GOLD, 0.7)
    c.shape(sign("H", 0, -86, 28), GOLD)
    c.shape(sign("H", 0, -86.6, 19), CRIMSON, 0.6)
    c.brush("M-6.5 -89 C-7 -93 -4 -94.4 -2.4 -92", WHITE, 1.2)


def sun_staff(c: Canvas) -> None:
    _staff(c, -70, WOOD, -24, -44, -62)
    with c.at(0, -84):
        c.shape(put(star(8, 17, 9), 0, 0, 1, 22.5), FLAME.base, 0.7)
        c.shape(star(8, 21, 9), GOLD, 0.8)
        c.shape(oval(0, 0, 9.6), IVORY, 0.7)
        c.fill(sign("D", 0, 0, 15), CRIMSON)


def mace(c: Canvas) -> None:
    _staff(c, -70, GREEN, -24, -58)
    c.line(" ".join(f"M-2.2 {y} L2.2 {y - 3}" for y in range(-48, -28, 5)), GOLD.light, 1.2)
    c.shape(oval(0, -74, 12), GREEN)
    c.shape(join([box(-2, -86, 4, 12), box(-12.4, -76, 24.8, 4.6, 1)]), GOLD.base, 0.6)
    c.shape(sign("C", 0, -95, 20), GOLD)


def long_rose(c: Canvas) -> None:
    c.line("M0 26 L0 -14", GREEN.dark, 1.8)
    foliage(c, "M0 -14 C0 -28 1 -44 5 -62", 4, 1.3)
    rose(c, 5, -72, 1.1)


def moon_wand(c: Canvas) -> None:
    _staff(c, -68, STEEL, -26, -64)
    c.shape(
        put(CRESCENT, 0, -84, 0.9),
        STEEL,
    )
    c.shape(put(star(4, 10, 3), 0, -90), GOLD, 0.7)


def fan(c: Canvas) -> None:
    with c.at(0, -30):
        for turn in (-36, 36, -18, 18, 0):
            with c.at(0, 0, 1, turn):
                c.shape(symmetric("M0 -50 C11 -46 9 -24 0 0"), TEAL, 0.8)
                c.shape(oval(0, -39, 4.2, 6), GOLD.base, 0.5)
                c.fill(oval(0, -38, 2.4, 3.2), NAVY.base)
                c.line("M0 -31 L0 0", GOLD.light, 0.7)
    _staff(c, -30, GOLD)
    c.shape(symmetric("M0 -45 C4 -40 9 -40 12 -42 C11 -30 5 -26 0 -22"), GOLD)
    jewel(c, 0, -33, 2.6, CRIMSON)


def lily(c: Canvas) -> None:
    c.line("M0 26 L0 -14", GREEN.dark, 1.8)
    foliage(c, "M0 -14 C0 -30 0 -50 4 -70", 5, 1.2)
    c.line("M1 -44 C8 -50 14 -52 19 -58", GREEN.dark, 1.2)
    blossom(c, 20, -59, 0.9)
    with c.at(4, -80):
        c.shape(wheel(put(PETAL, 0, 0, 1.7), 3, 60), IVORY.dark, 0.7)
        c.shape(wheel(put(PETAL, 0, 0, 1.8), 3), WHITE, 0.8)
        c.line(wheel("M0 0 L0 -8", 6, 30), GOLD.dark, 0.7)
        c.shape(wheel(oval(0, -8, 1.4), 6, 30), FLAME.base, 0.4)


def halberd(c: Canvas) -> None:
    _staff(c, -84, WOOD)
    c.shape("M2 -80 C9 -79 15 -83 19 -90 C28 -78 28 -64 19 -52 C15 -60 9 -64 2 -63 Z", STEEL)
    c.brush("M20 -85 C25 -76 25 -66 20 -57", WHITE, 1.6)
    c.shape("M-2 -77 C-8 -76 -13 -73 -17 -66 C-11 -69 -7 -68 -2 -66 Z", STEEL)
    c.shape(symmetric("M0 -116 C2 -106 7 -98 5 -93 L2 -84"), STEEL)
    c.fill(sign("S", 13, -72, 8), NAVY.base)
    tress(c, "M-2 -56 C-6 -50 -6 -44 -7 -38", "M2 -56 C6 -50 6 -44 7 -38", CRIMSON, 3)
    c.shape(join([box(-3.6, -86, 7.2, 4, 1), box(-3.6, -60, 7.2, 5, 1)]), GOLD.base, 0.7)


def lute(c: Canvas) -> None:
    """The neck, from the grip up to the pegs."""
    pegs = (
        put(join([box(0, -0.8, 9, 1.6), oval(10, 0, 2.2)]), 0, y - 2 * way, way)
        for y in (-66, -75, -84)
        for way in (1, -1)
    )
    c.shape(join(pegs), IVORY.base, 0.6)
    c.shape(symmetric("M4 -60 L5.4 22"), WOOD.dark)
    c.shape(symmetric("M0 -95 C5 -95 6 -90 5.6 -86 L6 -62 4 -58"), WOOD)
    c.shape(sign("H", 0, -97, 13), CRIMSON, 0.7)
    c.line(" ".join(f"M-4 {y} L4 {y}" for y in range(-58, -12, 8)), GOLD.base, 0.9)
    c.line("M-2.2 -72 L-2.8 22 M0 -86 L0 22 M2.2 -78 L2.8 22", IVORY.base, 0.45)
    tress(c, "M4 -58 C20 -60 12 -40 26 -32", "M4 -55 C13 -52 7 -34 26 -32", CRIMSON, 1)


def trumpet(c: Canvas) -> None:
    c.shape("M2 -72 L30 -68 30 -28 16 -36 2 -30 Z", CRIMSON)
    c.line("M5 -68.4 L27 -65.4 27 -33.4 16 -39.6 5 -34.8 Z", GOLD.light, 0.9)
    c.fill(sign("D", 16, -53, 19), GOLD.light)
    _staff(c, -74, GOLD, -26, -72)
    c.shape(symmetric("M13 -100 C5 -96 2.6 -86 2.4 -76"), GOLD)
    c.shape(oval(0, -100, 13, 3.2), GOLD.dark)


def bow(c: Canvas) -> None:
    c.line("M20 -90 L14 26", INK, 0.7)
    c.shape("M21 -99 C19 -84 -3 -70 -3 -10 L-3 28 3 28 3 -10 C3 -66 24 -82 23 -98 Z", WOOD)
    c.brush("M17 -86 C8 -72 0 -56 -0.6 -16", WOOD.light, 1.4)
    c.shape(box(-4, -20, 8, 38, 2), CRIMSON.base)


def bauble(c: Canvas) -> None:
    """A jester's stick, with a little fool's head."""
    _staff(c, -44, CRIMSON)
    c.line(" ".join(f"M-2 {y} L2 {y - 3}" for y in range(-38, -12, 6)), WHITE, 1.6)
    with c.at(0, -54):
        c.shape(polyline(polar(8 if n % 2 else 18, 110 + 17.5 * n) for n in range(9)), GOLD)
        c.shape(oval(0, 0, 9, 10), FAIR_SKIN.base)
        for side in c.both_sides():
            cap = "M0 -5 L9.4 -2 C10 -8 13 -12 18 -9 C17 -21 4 -21 0 -11 Z"
            c.shape(cap, TEAL if side > 0 else PLUM)
            c.shape(oval(18, -7.5, 2.4), GOLD.base, 0.6)
            c.fill(oval(3.4, 0.4, 1.1), INK)
        c.brush("M-5 3.6 C-3 8 3 8 5 3.6", CRIMSON.dark, 1.6)
