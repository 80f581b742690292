"""The four jacks, and the joker."""

from card_art import palette as p
from card_art import props
from card_art.canvas import Canvas
from card_art.costume import BODY, GRIP, HEAD, HEAD_SIZE, garment, hand, loose, robe, stripes, trim
from card_art.geometry import along, box, join, oval, put, scatter, sign, strung, symmetric, trellis
from card_art.heads import Look, curls, ear, neck, profile, tress, turned_face
from card_art.regalia import LOZENGE, jewel


def hearts(c: Canvas) -> None:
    """A minstrel in a plumed beret and slashed sleeves."""
    look = Look(
        p.FAIR_SKIN, p.BROWN_HAIR, "#5a7a3a", "#d0706a", smile=1.7, frown=-1, gaze=-1, nose=-0.6
    )
    robe(c, p.WINE)
    doublet = garment(c, box(86, 100, 78, 100), p.CRIMSON)
    c.fill(scatter(put(LOZENGE, 0, 0, 3.6, 90), doublet, 11, 7.5), p.GOLD.light)
    trim(c, "M125 120 L125 170", 7, p.GOLD.base, 7, p.WINE.base)
    for _ in c.both_sides(125):
        stripes(
            c,
            "M82 115 C46 112 26 138 35 200",
            "M90 116 C94 140 92 164 88 200",
            7,
            p.NAVY,
            p.GOLD.base,
        )
        trim(c, "M86 112 C93 136 92 164 88 192", 6, p.IVORY.base, 12, p.CRIMSON.base)
    with c.at(*HEAD, -HEAD_SIZE):
        tress(c, "M-10 -16 C-10 0 -10 12 -10 24", "M-20 -16 C-28 0 -30 22 -18 25", look.hair, 3)
        neck(c, look, 1)
        for _ in c.both_sides(1):
            c.shape("M13 35 C10 44 5 48 1 50 L14 59 C20 53 25 47 26 41 Z", p.IVORY)
            c.beads("M14 57 C19 52 23 47 24.5 42", 5, 1, p.GOLD.base)
        turned_face(c, look)
        tress(c, "M12 -16 C17 -2 16 14 12 26", "M25 -18 C34 0 38 26 22 28", look.hair, 5)
        tress(c, "M-14 -22 C-20 -18 -22 -14 -20 -8", "M20 -22 C20 -16 18 -12 15 -8", look.hair, 8)
        tress(c, "M6 -28 C10 -58 48 -58 52 -22", "M10 -25 C22 -40 38 -42 52 -22", p.IVORY, 4)
        c.shape("M-22 -17 C-44 -22 -32 -42 -4 -42 C20 -42 40 -26 26 -13 Z", p.CRIMSON)
        c.strands(
            "M-18 -19 C-28 -24 -28 -30 -22 -35", "M20 -17 C26 -22 24 -30 14 -37", p.CRIMSON, 5
        )
        c.shape("M-22 -14 Q0 -21 26 -10 L27 -16 Q0 -28 -23 -20 Z", p.NAVY.base)
        c.beads("M-22 -17 Q0 -24.5 26 -13", 9, 1.2, p.GOLD.base)
        tress(c, "M16 -22 C20 -46 48 -44 46 -6", "M18 -19 C28 -30 38 -26 46 -6", p.IVORY, 3)
        jewel(c, 17, -20, 3, p.BLUE)
    with c.at(*GRIP):
        props.lute(c)
    hand(c, look, p.CRIMSON)


def spades(c: Canvas) -> None:
    """A young guard in a crested helmet."""
    look = Look(p.FAIR_SKIN, p.BLOND_HAIR, "#3f74a8", frown=1, nose=0.2)
    robe(c, p.STEEL)
    c.line(scatter("M-2.6 0 Q0 4.6 2.6 0 Q0 3.4 -2.6 0", BODY, 6.5, 4), p.STEEL.dark, 0.6)
    tabard = garment(c, "M72 100 L178 100 166 200 84 200 Z", p.BLUE)
    c.fill(scatter(sign("S", 0, 0, 9), tabard, 18, 10), p.IVORY.base)
    for _ in c.both_sides(125):
        trim(c, "M72 114 L81 190", 8, p.GOLD.base, 10, p.NAVY.base)
    trim(c, "M160 110 C140 134 112 152 86 166", 9, p.WINE.base, 9, p.GOLD.base)
    with c.at(*HEAD, HEAD_SIZE):
        tress(
            c,
            "M-4 -36 C0 -62 50 -60 46 -14 C45 -2 48 6 54 12",
            "M2 -32 C12 -38 28 -32 30 -14 C31 2 40 12 54 12",
            p.CRIMSON,
            6,
        )
        neck(c, look, 2)
        c.shape(
            "M-11 35 Q2 40 15 32 C17 38 22 41 27 42 C18 58 -16 58 -25 42 C-18 41 -13 39 -11 35 Z",
            p.STEEL,
        )
        c.beads("M24 43 C15 54 -13 54 -22 43", 10, 1.2, p.GOLD.base)
        profile(c, look)
        tress(c, "M0 -12 C2 0 6 12 6 22", "M22 -10 C26 4 28 14 24 24", look.hair, 5)
        curls(c, look.hair, 4.6, (23, 23), (16, 25), (9, 23))
        c.shape("M-10 -33 C-4 -46 20 -44 26 -24 Z", p.GOLD)
        c.shape("M-19 -13 C-21 -42 26 -46 25 -6 Z", p.STEEL)
        c.brush("M-13 -20 C-11 -28 -6 -32 2 -33", p.WHITE, 2.4)
        c.shape(
            "M-31 -17 C-16 -17 6 -16 25 -10 C27 -2 31 3 37 6 C22 6 14 -4 4 -8"
            " C-8 -11 -22 -9 -31 -17 Z",
            p.STEEL,
        )
        c.shape(
            "M-20 -15.6 C-6 -17 10 -14 25 -9 L25 -14 C10 -19 -6 -22 -19 -20.4 Z", p.GOLD.base, 0.7
        )
        jewel(c, 9, -15, 3, p.NAVY)
    with c.at(*GRIP):
        props.halberd(c)
    hand(c, look, p.NAVY, p.STEEL)


def diamonds(c: Canvas) -> None:
    """A dandy herald in a ruff and a tall hat."""
    look = Look(p.OLIVE_SKIN, p.BLACK_HAIR, smile=1, lid=0.8, gaze=1.4, nose=0.8)
    robe(c, p.GOLD)
    for _ in c.both_sides(125):
        stripes(
            c,
            "M80 116 C44 114 26 140 35 200",
            "M84 116 C84 140 82 164 80 200",
            7,
            p.FLAME,
            p.IVORY.base,
        )
    tabard = garment(c, box(80, 100, 90, 100), p.GOLD)
    c.fill(scatter("M0 -11 L7.5 0 0 11 -7.5 0 Z", tabard, 30, 11), p.CRIMSON.base)
    c.fill(trellis(tabard, 12.4, 0.6, 34.3), p.GOLD.dark)
    for _ in c.both_sides(125):
        trim(c, "M80 113 L80 190", 8, p.TEAL.base, 10, p.GOLD.light)
    with c.at(*HEAD, HEAD_SIZE):
        curls(
            c, look.hair, 5.4, (24, -8), (27, 1), (26, 10), (21, 17), (-21, -7), (-22, 2), (-20, 10)
        )
        c.shape(oval(1, 33, 31, 12), p.IVORY)
        rim = "M-30 30 C-32 50 34 50 32 30"
        c.line(join(f"M1 28 L{x} {y}" for x, y, _ in along(rim, 13)), p.IVORY.dark, 0.8)
        c.shape(strung(oval(0, 0, 3, 4.6), rim, 13), p.WHITE, 0.7)
        c.fill(strung(oval(0, 0, 1, 2.6), rim, 13), p.IVORY.dark)
        turned_face(c, look)
        ear(c, look, 20, 5)
        c.shape(oval(20.6, 14, 1.9), p.WHITE, 0.6)
        curls(c, look.hair, 4.2, (18, -6), (13, -12), (5, -14))
        c.brush("M-5 16 C0 15 4 20 9 14", look.hair.dark, 2.2)
        c.brush("M-6 16 C-10 15 -13 19.6 -16.6 14.6", look.hair.dark, 2)
        tress(c, "M-8 26 C-9 30 -8 34 -6 39", "M-1 26 C0 30 -3 34 -6 39", look.hair, 1)
        with c.at(0, 0, 1, 7):
            tress(c, "M14 -26 C14 -60 44 -60 44 -34", "M18 -22 C24 -40 34 -46 44 -34", p.TEAL, 3)
            c.shape("M-20 -18 L-17 -43 C-10 -50 10 -50 16 -43 L20 -18 Z", p.FLAME)
            c.strands(
                "M-16 -24 C-15 -32 -15 -38 -13 -45", "M17 -24 C16 -32 15 -38 13 -45", p.FLAME, 5
            )
            c.shape("M-20 -20 L-19 -28 Q0 -33 19 -28 L20 -20 Z", p.GOLD)
            c.shape(
                "M-33 -13 C-26 -26 26 -27 34 -13 C20 -12 14 -17 0 -17 C-14 -17 -20 -12 -33 -13 Z",
                p.WINE,
            )
            c.shape(sign("D", 14, -28, 13), p.TEAL, 0.7)
    with c.at(*GRIP):
        props.trumpet(c)
    hand(c, look, p.TEAL)


def clubs(c: Canvas) -> None:
    """An archer in a hood and a feathered cap."""
    look = Look(p.BROWN_SKIN, p.BLACK_HAIR, lips="#9c4a42", smile=1.5, frown=0.6, gaze=-0.8)
    for turn in (-30, -20, -10):
        with c.at(94, 140, 1, turn):
            c.shape(box(-0.9, -62, 1.8, 50), p.WOOD.light, 0.6)
            c.shape(
                symmetric("M0 -57 L4 -62 4 -48 0 -42"), p.CRIMSON if turn == -20 else p.IVORY, 0.7
            )
    c.shape(put(box(-11, -36, 22, 30, 2), 94, 140, 1, -20), p.WOOD)
    robe(c, p.PINE, (scatter(sign("C", 0, 0, 7), BODY, 14, 8), p.GREEN.light))
    c.fill(trellis(garment(c, "M78 100 L172 100 166 200 84 200 Z", p.GOLD), 8, 0.8), p.GOLD.dark)
    trim(c, "M84 116 C100 140 130 160 170 176", 9, p.WOOD.dark, 9, p.GOLD.light)
    cape = symmetric(
        "M125 102 L106 102 C94 112 70 111 54 122 C52 134 60 138 68 131 C68 145 80 147 86 137"
        " C88 151 102 152 106 141 C109 155 122 155 125 144",
        125,
    )
    c.shape(loose(cape), p.GREEN)
    for _ in c.both_sides(125):
        c.fill(
            join(sign("C", x, y, 7) for x, y in ((61, 126), (78, 133), (97, 139), (115, 143))),
            p.GOLD.light,
        )
    with c.at(*HEAD, -HEAD_SIZE):
        curls(c, look.hair, 5.4, (22, -9), (26, -1), (25, 9), (20, 16), (-19, -8))
        neck(c, look, 2)
        tress(c, "M-14 30 C-8 44 12 44 20 24", "M-24 38 C-16 66 26 64 32 32", p.GREEN, 3)
        turned_face(c, look)
        ear(c, look, 20, 5)
        curls(c, look.hair, 4, (17, -6), (12, -12), (4, -14), (-4, -15), (-12, -15))
        c.shape("M-24 -18 C-14 -34 2 -46 18 -46 C20 -36 26 -26 27 -12 Z", p.GREEN)
        tress(c, "M10 -20 C14 -40 30 -52 48 -52", "M13 -19 C26 -28 38 -36 48 -52", p.CRIMSON, 2)
        c.shape(
            "M-36 -13 C-14 -22 10 -24 28 -30 C32 -22 31 -14 28 -7 C10 -17 -14 -16 -36 -13 Z", p.PINE
        )
        c.line("M-28 -15.6 C-10 -21 10 -22 27 -27", p.GOLD.base, 1)
        c.shape(sign("C", 19, -18.5, 9), p.GOLD.base, 0.5)
    with c.at(*GRIP):
        props.bow(c)
    hand(c, look, p.GREEN, p.WOOD)


def joker(c: Canvas) -> None:
    """A fool in motley, with a cap and bells."""
    look = Look(
        p.FAIR_SKIN, p.RED_HAIR, "#2f8a80", "#d2384a", frown=-1.6, smile=3, gaze=1.6, nose=-1
    )
    robe(
        c,
        p.PLUM,
        (scatter("M0 -13 L9 0 0 13 -9 0 Z", BODY, 36, 13), p.TEAL.light),
        (trellis(BODY, 14.8, 0.9, 34.7), p.GOLD.light),
    )
    for n, turn in enumerate((66, -66, 40, -40, 13, -13)):
        with c.at(125, 100, 1, turn):
            reach = 46 + abs(turn) * 0.3
            c.shape(
                symmetric(f"M0 0 C16 14 14 {reach - 20} 0 {reach}"),
                p.GOLD if n % 4 in (0, 3) else p.CRIMSON,
            )
            _bell(c, 0, reach + 2)
    with c.at(125, 78, HEAD_SIZE, -7):
        c.shape(oval(1, 4, 24.5, 32), p.PLUM)
        turned_face(c, look)
        c.shape("M-12 17.4 C-7 20 0 19.6 5 16.6 C2 26 -9 26.6 -12 17.4 Z", p.WHITE, 1.3, look.lips)
        c.fill(join([sign("D", 5.4, 8, 7), sign("D", -13.6, 8, 6)]), p.CRIMSON.base)
        c.shape("M-12 -18 C-14 -42 -2 -60 20 -54 C8 -48 10 -34 14 -18 Z", p.GOLD)
        _bell(c, 22, -52)
        for side in c.both_sides(0.5):
            c.shape(
                "M0 -15 C4 -40 42 -52 50 -16 C40 -28 28 -24 23 -6 Z",
                p.TEAL if side > 0 else p.CRIMSON,
            )
            c.brush("M9 -24 C18 -36 32 -38 42 -28", p.GOLD.light, 1.2)
            _bell(c, 50, -13)
        c.shape("M-22 -8 Q-10 -16 -4 -11 Q8 -17 24 -6 L24 -12 Q0 -26 -22 -14 Z", p.GOLD)
    with c.at(*GRIP):
        props.bauble(c)
    hand(c, look, p.CRIMSON)


def _bell(c: Canvas, x: float, y: float) -> None:
    c.shape(oval(x, y, 3.8), p.GOLD, 0.7)
    c.line(f"M{x - 3.6} {y - 0.6} L{x + 3.6} {y - 0.6} M{x} {y + 1.4} L{x} {y + 3.6}", p.INK, 0.6)
