"""What every court card shares: the niche, the body, the hand and the sash across the middle."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtGui import QPainterPath

from card_art.canvas import Canvas, Fill
from card_art.geometry import (
    Outline,
    between,
    blend,
    box,
    cut,
    join,
    oval,
    path,
    polar,
    polyline,
    put,
    ribbon,
    scatter,
    sign,
    star,
    strung,
    tapered,
)
from card_art.heads import Look
from card_art.palette import CRIMSON, FLAME, GOLD, INK, IVORY, NAVY, PINE, PLUM, WHITE, WINE, Tone
from card_art.regalia import LOZENGE
from cardtable.ui.art.courts import BUST

HEAD = (125, 70)
HEAD_SIZE = 1.1
GRIP = (196, 160)

_SEAM = "M14 166 C60 154 92 167 125 175 C158 183 190 196 236 184"
_ABOVE_SEAM = f"{_SEAM} L250 0 0 0 Z"
# The seam slopes, so the right arm has more room than the left.
BODY = cut(
    "M35 200 L35 161 C33 144 41 132 57 125 C76 117 100 116 110 106 L140 106"
    " C150 116 174 117 193 125 C215 134 222 164 215 189 L215 200 Z",
    _ABOVE_SEAM,
)


@dataclass(frozen=True)
class House:
    """The colours of a suit's three courts."""

    niche: str
    rays: str
    sash: Tone
    emblem: str


HOUSES = {
    "H": House("#f9d9d2", "#fce8e1", WINE, CRIMSON.base),
    "D": House("#fbe2b0", "#fdefd0", Tone("#8f2a18", FLAME.dark, FLAME.base), "#cf3a22"),
    "S": House("#cfdcf0", "#e2eaf7", NAVY, "#1a1b28"),
    "C": House("#d0e5cf", "#e4f0df", PINE, "#12302a"),
    "*": House("#e4d6f0", "#f0e7f7", PLUM, PLUM.base),
}


def court(suit: str, figure: Callable[[Canvas], None]) -> Canvas:
    """A bust that ends in a sash. Turned half round the sash's clasp, it meets itself."""
    house = HOUSES[suit]
    c = Canvas(int(BUST.width()), int(BUST.height()))
    _niche(c, house)
    figure(c)
    _sash(c, house)
    c.shape(oval(125, 175, 16), GOLD)
    c.shape(oval(125, 175, 12.5), WHITE, 0.6)
    emblem = put(star(5, 10, 4.2), 125, 175) if suit == "*" else sign(suit, 125, 175, 17)
    c.fill(emblem, house.emblem)
    return c


def _niche(c: Canvas, house: House) -> None:
    def arch(inset: float) -> QPainterPath:
        return cut(
            box(57 + inset, 9 + inset, 136 - 2 * inset, 300, 68 - inset), box(0, 0, 250, 140)
        )

    c.shape(arch(0), house.niche, 1.6, GOLD.dark)
    rays = (
        polyline([(0, 0), polar(120, 15 * n - 3.7), polar(120, 15 * n + 3.7)])
        for n in range(-9, 10)
    )
    c.fill(join(cut(put(ray, 125, 77), arch(4)) for ray in rays), house.rays)
    c.line(arch(4), GOLD.base, 0.8)


def _sash(c: Canvas, house: House) -> None:
    reach = box(33, 100, 184, 150)
    c.fill(cut(ribbon(_SEAM, 20), BODY), INK, 0.22)
    c.shape(cut(ribbon(_SEAM, 15), reach), GOLD.base)
    c.shape(cut(ribbon(_SEAM, 9.5), reach), house.sash.base, 0.5)
    studs = join([put(LOZENGE, -3, 0, 3.8), oval(4.4, 0, 1.1)])
    c.fill(cut(strung(studs, _SEAM, 15), reach), GOLD.light)
    for x, y in ((33, 163), (217, 187)):
        c.shape(put(box(-2.6, -9.5, 5.2, 19, 2.6), x, y, 1, -6), GOLD)


def garment(c: Canvas, outline: Outline, fill: Fill) -> QPainterPath:
    """Cloth cut to the body. Returns its area."""
    area = cut(outline, BODY)
    c.shape(area, fill)
    return area


def robe(c: Canvas, tone: Tone, *patterns: tuple[Outline, str]) -> None:
    """The body in patterned cloth, shaded to part the arms from the chest."""
    c.fill(BODY, tone)
    for pattern, colour in patterns:
        c.fill(pattern, colour)
    folds = [
        tapered("M70 128 C76 146 74 168 70 200", 7),
        tapered("M56 134 C52 148 54 170 56 200", 3),
        tapered("M66 119 C30 128 32 160 34 200", 11),
    ]
    folds += [put(fold, 250, 0, -1) for fold in folds]
    c.fill(join(cut(fold, BODY) for fold in folds), INK, 0.24)
    c.line(BODY, INK, 1.2)


def trim(c: Canvas, line: str, width: float, colour: str, studs: int, stud: str) -> None:
    """A studded border along a line."""
    c.shape(cut(ribbon(line, width), BODY), colour, 0.7)
    c.fill(cut(strung(put(LOZENGE, 0, 0, width * 0.4), line, studs), BODY), stud)


def ermine(c: Canvas, outline: Outline) -> None:
    tail = "M0 -3 C1 0 2.4 2 0 5 C-2.4 2 -1 0 0 -3 Z"
    spot = join([tail, oval(0, -4.6, 0.7), oval(-1.7, -3, 0.7), oval(1.7, -3, 0.7)])
    c.shape(outline, IVORY)
    c.fill(scatter(spot, outline, 19, 10.5), INK)


def stripes(c: Canvas, one: str, other: str, count: int, ground: Fill, stripe: Fill) -> None:
    """Panes of cloth between two guides, in two colours by turns."""
    guides = [blend(one, other, n / count) for n in range(count + 1)]
    c.shape(cut(between(one, other), _ABOVE_SEAM), ground)
    panes = (between(guides[n], guides[n + 1]) for n in range(1, count, 2))
    c.shape(join(cut(pane, _ABOVE_SEAM) for pane in panes), stripe, 0.6)


def loose(outline: Outline) -> QPainterPath:
    """An outline that may stand out from the body, but ends under the sash."""
    return cut(path(outline), _ABOVE_SEAM)


def hand(c: Canvas, look: Look, sleeve: Tone, cuff: Tone = IVORY) -> None:
    """A forearm, and a hand closed round whatever stands at GRIP."""
    c.shape(loose("M176 158 C164 160 150 168 142 184 L184 196 190 177 Z"), sleeve)
    with c.at(*GRIP, 0.88 if look.lady else 1):
        c.shape(
            "M-20 2 C-15 -1 -13 -7 -8 -10.5 C-5 -13 0 -14 3 -13 C5.5 -12 4.6 -9 2 -8.6"
            " C9.5 -10 11 -4.6 7.4 -3.8 C11.4 -3.4 11 1.2 7.4 1.4 C10.6 2 10 6.2 6.4 6.2"
            " C8.6 7.4 7.6 10.8 4 10.8 C-2 11.4 -7 11 -12 15 Z",
            look.skin.base,
        )
        c.fill("M-12 14 C-7 10.4 -2 10.8 3 10.2 C-4 8 -10 8 -15 9 Z", look.skin.dark)
        creases = "M2 -8.6 Q-2 -8.6 -5 -6 M7.4 -3.8 Q3 -4.6 -2 -3.2 M7.4 1.4 Q3 0.6 -2 1.6"
        c.line(f"{creases} M6.4 6.2 Q3 5.6 -1 6.2", "#6b3a30", 0.7)
        c.shape("M-18 -2 C-12 3 -9 10 -9 17 L-16 22 C-16 13 -20 5 -27 -1 Z", cuff)
        c.beads("M-22.5 -1.5 C-16 4 -12.5 11 -12.5 19.5", 5, 1.2, GOLD.base)
