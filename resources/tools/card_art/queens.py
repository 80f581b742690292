"""The four queens."""

from card_art import palette as p
from card_art import props
from card_art.canvas import Canvas
from card_art.costume import BODY, GRIP, HEAD, HEAD_SIZE, garment, hand, robe, stripes, trim
from card_art.geometry import (
    along,
    box,
    cut,
    join,
    oval,
    polar,
    put,
    scatter,
    sign,
    star,
    strung,
    symmetric,
    trellis,
    wheel,
)
from card_art.heads import Look, full_face, neck, tress, turned_face
from card_art.regalia import LEAF, PETAL, blossom, circlet, crown_points, finials, jewel


def _neckline(c: Canvas, look: Look, edge: str, studs: int, stud: str) -> None:
    """Bare shoulders down to a gold border."""
    garment(c, f"{edge} L125 90 Z", look.skin.base)
    trim(c, edge, 6, p.GOLD.base, studs, stud)
    for _ in c.both_sides(125):
        c.brush("M120 122 C115 119 110 120 104 119", look.skin.dark, 1)


def _parted_hair(c: Canvas, look: Look) -> None:
    tress(c, "M-5 -19 C-10 -12 -17 -12 -19.6 2", "M-5 -29 C-20 -29 -29 -12 -19.6 2", look.hair, 3)
    tress(c, "M-5 -19 C2 -9 14 -12 17 8", "M-5 -29 C16 -34 36 -6 17 8", look.hair, 5)


def _earring(c: Canvas, x: float, y: float, colour: str) -> None:
    c.shape(oval(x, y, 1.3), p.GOLD.base, 0.5)
    c.shape(put("M0 0 C4 5 3 8 0 8 C-3 8 -4 5 0 0 Z", x, y + 1), colour, 0.6)


def hearts(c: Canvas) -> None:
    """Golden waves, pearls and a rose."""
    look = Look(
        p.FAIR_SKIN, p.BLOND_HAIR, "#3f74a8", "#d2384a", lady=True, smile=1.6, lid=0.3, gaze=0.6
    )
    with c.at(*HEAD, -HEAD_SIZE):
        tress(
            c,
            "M-20 -20 C-34 -6 -24 6 -32 16 C-40 28 -30 34 -38 46",
            "M22 -22 C38 -8 28 4 37 15 C46 27 35 34 44 46",
            look.hair,
            13,
        )
    robe(c, p.CRIMSON, (scatter(wheel(oval(0, -2, 1.4), 5), BODY, 13, 8), p.ROSE.base))
    bodice = garment(c, "M96 120 L154 120 142 190 108 190 Z", p.IVORY)
    c.fill(trellis(bodice, 7, 0.8), p.GOLD.dark)
    for _ in c.both_sides(125):
        trim(c, "M95 130 L106 180", 5, p.GOLD.base, 9, p.WINE.base)
        stripes(
            c,
            "M84 116 C58 106 26 128 36 156",
            "M90 118 C92 134 88 150 72 166",
            7,
            p.CRIMSON,
            p.IVORY.base,
        )
        c.beads("M35 154 C44 160 58 158 74 162", 10, 2, p.GOLD.base)
    _neckline(
        c, look, "M90 112 C90 142 112 138 125 143 C138 138 160 142 160 112", 15, p.CRIMSON.base
    )
    with c.at(*HEAD, -HEAD_SIZE):
        neck(c, look, 1)
        c.beads("M-10 39 C-6 52 9 52 12 39", 9, 1.7)
        c.shape(sign("H", 1, 55, 9), p.CRIMSON, 0.6)
        turned_face(c, look)
        tress(
            c,
            "M18 0 C14 14 22 20 19 32 C15 46 30 52 24 68",
            "M25 -6 C34 8 27 16 32 27 C38 42 40 56 24 68",
            look.hair,
            4,
        )
        _parted_hair(c, look)
        _earring(c, 17, 11, p.WHITE)
        with c.at(1, -11, 0.86):
            tips = crown_points(c, [11, 16, 21, 16, 11], 6, 18)
            finials(c, "H", tips[::2], 11, p.CRIMSON.base)
            c.shape(join(oval(x, y - 1, 2.8) for x, y in tips[1::2]), p.WHITE, 0.6)
            circlet(c, p.CRIMSON, 6.5)
    with c.at(*GRIP):
        props.long_rose(c)
    hand(c, look, p.WINE)


def spades(c: Canvas) -> None:
    """Pale and proud, in a standing lace collar and a gown of stars."""
    look = Look(
        p.FAIR_SKIN, p.BLACK_HAIR, "#5b4a96", "#a01e42", lady=True, lid=1, frown=0.9, gaze=1.5
    )
    with c.at(125, 116):
        lace = join(oval(*polar(55, turn), 6.4) for turn in range(-84, 85, 12))
        c.shape(lace, p.WHITE, 0.7)
        c.fill(cut(oval(0, 0, 55.4), box(-70, -70, 140, 74)), p.WHITE)
        c.line(
            join(put("M0 -10 L0 -54", 0, 0, 1, turn) for turn in range(-78, 79, 12)),
            p.STEEL.dark,
            0.6,
        )
        eyelets = (put(PETAL, *polar(43, turn), 0.9, turn) for turn in range(-84, 85, 12))
        c.fill(join(eyelets), p.STEEL.base)
        c.fill(join(oval(*polar(57, turn), 1.3) for turn in range(-84, 85, 12)), p.STEEL.dark)
    robe(c, p.NAVY, (scatter(star(4, 4, 1.1), BODY, 17, 9), p.GOLD.light))
    bodice = garment(c, "M80 110 L170 110 140 190 110 190 Z", p.PLUM)
    c.fill(trellis(bodice, 8, 0.7), p.ROSE.dark)
    for _ in c.both_sides(125):
        trim(c, "M79 114 C86 140 96 156 104 176", 7, p.STEEL.light, 9, p.NAVY.base)
    _neckline(c, look, "M97 108 C100 128 114 138 125 148 C136 138 150 128 153 108", 14, p.PLUM.dark)
    with c.at(*HEAD, HEAD_SIZE):
        tress(c, "M10 -24 C34 -30 44 0 22 18", "M6 -10 C10 0 10 10 12 20", look.hair, 5)
        tress(c, "M-14 -24 C-32 -20 -32 4 -17 14", "M-8 -14 C-10 -4 -10 4 -10 14", look.hair, 3)
        neck(c, look, 1)
        c.shape("M-7.6 35 Q1 40 9.6 34 L10.4 38 Q1 44 -8.6 39 Z", p.NAVY.base, 0.6)
        c.shape(sign("S", 0.4, 48, 10), p.NAVY, 0.6)
        turned_face(c, look)
        c.fill(oval(8, 15, 0.7), p.INK)
        tress(
            c, "M-5 -14 C-12 -21 -18 -14 -19.4 -2", "M-4 -30 C-20 -32 -31 -18 -22 0", look.hair, 3
        )
        tress(c, "M-5 -14 C4 -23 15 -14 18 7", "M-4 -30 C18 -36 34 -16 23 9", look.hair, 5)
        _earring(c, 19, 10, p.PLUM.light)
        with c.at(1, -12, 0.84):
            tips = crown_points(c, [13, 12, 21, 25, 21, 12, 13], 7, 19, p.STEEL)
            finials(c, "S", tips[3:4], 11, p.NAVY.base)
            c.shape(join(oval(x, y, 1.9) for x, y in tips[:3] + tips[4:]), p.WHITE, 0.6)
            circlet(c, p.PLUM, 6)
    with c.at(*GRIP):
        props.moon_wand(c)
    hand(c, look, p.PLUM)


def diamonds(c: Canvas) -> None:
    """A sun queen with a rayed diadem, braids and a broad collar."""
    look = Look(p.DARK_SKIN, p.BLACK_HAIR, "#3a2014", "#992a38", lady=True, smile=0.6, lid=0.3)
    with c.at(125, 60):
        turns = range(-100, 101, 20)
        c.shape(
            join(put(sign("D", 0, -41, 15), 0, 0, 1, turn) for turn in turns), p.CRIMSON.base, 0.7
        )
        c.shape(oval(0, 0, 37), p.GOLD)
        c.shape(oval(0, 0, 33), p.TEAL.base, 0.6)
        c.fill(wheel(put(PETAL, 0, -22), 18), p.GOLD.light)
    robe(c, p.FLAME, (scatter("M-7 0 L0 -5 7 0 7 2 0 -3 -7 2 Z", BODY, 28, 6), p.GOLD.light))
    for radius, colour in (
        (54, p.GOLD.base),
        (50, p.TEAL.base),
        (39, p.GOLD.base),
        (35, p.CRIMSON.base),
        (27, p.GOLD.base),
    ):
        garment(c, oval(125, 107, radius * 1.12, radius * 0.9), colour)
    with c.at(125, 107):
        rays = (
            put(PETAL, 1.12 * x, 0.9 * y, 0.85, turn)
            for turn in range(105, 256, 10)
            for x, y in [polar(39.5, turn)]
        )
        c.fill(join(rays), p.IVORY.base)
        c.beads("M-34 6 C-26 35 26 35 34 6", 15, 1.8)
    garment(c, oval(125, 105, 22, 20), look.skin.base)
    with c.at(*HEAD, HEAD_SIZE):
        c.shape(symmetric("M0 -28 C22 -28 30 -10 28 36 L0 36"), look.hair.dark)
        neck(c, look, 0)
        for y in (34, 37.4):
            c.shape(
                f"M-9 {y} Q0 {y + 5} 9 {y} L9.4 {y + 3} Q0 {y + 8} -9.4 {y + 3} Z", p.GOLD.base, 0.6
            )
        full_face(c, look)
        for _ in c.both_sides():
            for braid in ("M25 -8 C30 10 29 26 33 44", "M21 -4 C24 14 22 32 26 52"):
                c.shape(
                    strung(put(oval(0, 0, 3.6, 2.6), 0, 0, 1, 30), braid, 12), look.hair.base, 0.6
                )
                c.fill(strung(put(oval(0, 0, 1.8, 0.5), 0, 0, 1, 30), braid, 12), look.hair.light)
            c.shape(join([box(30, 42, 6.4, 6, 1.5), box(23, 50, 6.4, 6, 1.5)]), p.GOLD.base, 0.6)
            tress(c, "M0 -18 C7 -14 16 -14 19.6 0", "M0 -29 C16 -30 30 -18 26 -2", look.hair, 4)
            c.shape(sign("D", 20, 15, 13), p.GOLD, 0.6)
        with c.at(-0.5, -4):
            circlet(c, p.TEAL, 5.5)
        c.shape(sign("D", 0, -25, 20), p.GOLD)
        c.shape(sign("D", 0, -25, 11), p.CRIMSON, 0.5)
    with c.at(*GRIP):
        props.fan(c)
    hand(c, look, p.TEAL, p.GOLD)


def clubs(c: Canvas) -> None:
    """A May queen with a veil, a long plait and flowers."""
    look = Look(
        p.OLIVE_SKIN, p.BROWN_HAIR, "#3d7a4a", "#c8484a", lady=True, smile=1.7, gaze=-1, frown=-0.5
    )
    with c.at(*HEAD, HEAD_SIZE):
        tress(c, "M-20 -24 C-34 -6 -30 24 -46 46", "M22 -27 C40 -10 36 22 54 46", p.IVORY, 10)
        c.shape(
            "M-18 -10 L24 -10 C28 10 22 26 12 34 L-10 34 C-20 24 -24 8 -18 -10 Z", look.hair.dark
        )
    robe(c, p.GREEN)
    sprig = join([put(LEAF, 0, 3, 0.5, -130), put(LEAF, 0, 3, 0.5, -50), oval(0, -3, 1.3)])
    c.fill(scatter(sprig, BODY, 16, 9), p.GOLD.light)
    garment(c, "M100 120 L150 120 144 190 106 190 Z", p.GOLD)
    c.line("M104 140 L146 148 105 156 144 164 M146 140 L104 148 145 156 106 164", p.PINE.base, 1.1)
    for _ in c.both_sides(125):
        garment(c, "M80 108 L102 108 108 190 94 190 C94 160 88 130 80 108 Z", p.PINE)
        c.beads("M88 120 C94 136 98 150 99 164", 6, 1.7, p.GOLD.base)
    _neckline(c, look, "M97 109 C98 144 152 144 153 109", 12, p.PINE.base)
    with c.at(*HEAD, HEAD_SIZE):
        neck(c, look, 1)
        c.line("M-9 39 Q0 58 11 39", p.GOLD.dark, 0.9)
        jewel(c, 0.5, 50, 2.2, p.GREEN)
        turned_face(c, look)
        for n, (x, y, turn) in reversed(list(enumerate(along("M21 4 C22 26 30 40 27 76", 13)))):
            with c.at(x, y, 1.05 - n * 0.025, turn - 90):
                way = 1 if n % 2 else -1
                tress(
                    c,
                    f"M{5 * way} -8 C{10 * way} 0 {3 * way} 6 {-3 * way} 7",
                    f"M{5 * way} -8 C{-way} -6 {-4 * way} 0 {-3 * way} 7",
                    look.hair,
                    2,
                )
        _parted_hair(c, look)
        blossom(c, 27, 76, 0.8, p.ROSE.base)
        with c.at(1, -11, 0.86):
            finials(c, "C", crown_points(c, [12, 19, 12], 2, 14), 14, p.GOLD.base)
            circlet(c, p.GREEN, 6.5)
        garland = "M-24 -17 Q0 -29 27 -15"
        c.shape(
            strung(join([put(LEAF, 0, 0, 0.6, 35), put(LEAF, 0, 0, 0.6, -35)]), garland, 6),
            p.GREEN.light,
            0.6,
        )
        for n, (x, y, _) in enumerate(along(garland, 4)):
            blossom(c, x, y, 0.62, p.ROSE.light if n % 2 else p.WHITE)
        blossom(c, 25, -9, 0.85, p.ROSE.base)
    with c.at(*GRIP):
        props.lily(c)
    hand(c, look, p.PINE)
