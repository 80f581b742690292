"""The four kings."""

from card_art import palette as p
from card_art import props
from card_art.canvas import Canvas
from card_art.costume import BODY, GRIP, HEAD, HEAD_SIZE, ermine, garment, hand, loose, robe, trim
from card_art.geometry import (
    along,
    box,
    join,
    oval,
    put,
    scatter,
    sign,
    star,
    symmetric,
    trellis,
    wheel,
)
from card_art.heads import (
    Look,
    curls,
    ear,
    full_face,
    moustache,
    mouth,
    neck,
    profile,
    tress,
    turned_face,
)
from card_art.regalia import PETAL, circlet, crown_points, finials, jewel


def hearts(c: Canvas) -> None:
    """Old and kind, in ermine and an arched crown."""
    look = Look(p.FAIR_SKIN, p.SILVER_HAIR, "#3f74a8", aged=True, frown=-0.8, smile=0.8, lid=0.4)
    robe(c, p.CRIMSON, (scatter(sign("H", 0, 0, 7), BODY, 15, 9), p.GOLD.base))
    c.fill(trellis(garment(c, box(103, 110, 44, 90), p.NAVY), 7, 0.8), p.GOLD.base)
    for _ in c.both_sides(125):
        trim(c, "M100 130 L100 170", 8, p.GOLD.base, 5, p.WINE.base)
    ermine(
        c,
        symmetric(
            "M125 103 L106 103 C92 111 64 111 46 125 C46 136 54 142 62 140 C66 149 78 151 85 146"
            " C91 153 103 153 108 146 L125 130",
            125,
        ),
    )
    with c.at(*HEAD, HEAD_SIZE):
        for _ in c.both_sides():
            tress(
                c,
                "M14 -18 C14 -6 16 4 15 14 C14 22 15 28 16 36",
                "M23 -18 C31 -9 26 0 31 9 C36 18 29 22 33 32",
                look.hair,
            )
            curls(c, look.hair, 5.4, (30, 32), (22, 36))
        full_face(c, look)
        for _ in c.both_sides():
            tress(
                c,
                "M11 17 C13 25 8 30 10 37 C11 43 13 47 9 53",
                "M19.4 5 C24 14 25 24 22 33 C19 41 21 48 9 53",
                look.hair,
                3,
            )
        tress(
            c,
            "M-11 18 C-16 28 -13 36 -11 43 C-9 53 -2 55 0 65",
            "M11 18 C16 28 13 36 11 43 C9 53 2 55 0 65",
            look.hair,
            6,
        )
        c.fill(oval(0, 20, 7.5, 5), look.skin.base)
        mouth(c, look, 0, 20.6)
        moustache(c, look.hair, 0, 19, 6)
        c.shape(symmetric("M0 -41 C14 -49 34 -42 22 -18"), p.CRIMSON)
        for _ in c.both_sides():
            c.shape("M0 -43 C16 -52 38 -43 24 -19 L20 -20 C30 -39 14 -44 0 -38 Z", p.GOLD)
            c.beads("M3 -45.6 C18 -52 35 -45 28.5 -29", 8, 1.6)
        c.shape(box(-3, -45, 7, 24), p.GOLD)
        finials(c, "H", [(-13, -26), (14, -26)], 9, p.GOLD.base)
        circlet(c, p.BLUE)
        jewel(c, 0.5, -31, 2.8, p.BLUE)
        c.shape(sign("H", 0.5, -49, 11), p.GOLD)
    with c.at(*GRIP):
        props.sceptre(c)
    hand(c, look, p.NAVY)


def spades(c: Canvas) -> None:
    """A stern soldier in plate armour."""
    look = Look(
        p.OLIVE_SKIN, p.BLACK_HAIR, "#4d6a86", aged=True, frown=2, lid=0.6, nose=2, gaze=0.8
    )
    robe(c, p.NAVY, (scatter(sign("S", 0, 0, 7), BODY, 14, 8), p.BLUE.light))
    garment(c, symmetric("M125 100 L160 100 C160 130 158 160 148 196 L125 196", 125), p.STEEL)
    for _ in c.both_sides(125):
        c.line(
            "M122 160 C112 160 102 154 103 146 C104 139 114 140 113 146 C112 149 108 148 109 146",
            p.GOLD.dark,
            1.3,
        )
        trim(c, "M90 112 C90 135 92 150 97 170", 7, p.GOLD.base, 8, p.NAVY.base)
        for drop in (20, 10, 0):
            with c.at(-drop * 0.55, drop * 0.95 + 2):
                c.shape(
                    "M92 113 C76 105 52 112 44 133 C60 128 76 131 86 139 C92 131 94 121 92 113 Z",
                    p.STEEL,
                )
                c.shape(
                    "M44 133 C60 128 76 131 86 139 L88.4 135 C76 127 60 124 46 128.6 Z",
                    p.GOLD.base,
                    0.6,
                )
        jewel(c, 86, 120, 3.6, p.CRIMSON)
    with c.at(*HEAD, HEAD_SIZE):
        tress(
            c,
            "M8 -18 C10 -4 10 8 10 18 C10 26 12 32 14 38",
            "M23 -18 C31 -8 28 2 31 12 C33 20 32 28 39 33",
            look.hair,
            5,
        )
        tress(c, "M-12 -18 C-12 0 -12 18 -12 36", "M-21 -16 C-27 0 -21 20 -29 31", look.hair, 3)
        c.shape(
            "M-14 26 L17 24 C17 34 22 38 28 41 C16 58 -16 58 -28 41 C-20 38 -14 34 -14 26 Z",
            p.STEEL,
        )
        c.beads("M25 41 C14 54 -14 54 -25 41", 11, 1.3, p.GOLD.base)
        turned_face(c, look)
        beard = "M-19 11 C-16 20 -13 24 -8 25 C-2 26 4 24 8 18 C13 15 16 8 16 -14 L22 -14"
        c.shape(
            f"{beard} C25 20 16 32 6 40 C0 45 -4 50 -9 56 C-12 44 -22 32 -19 11 Z", look.hair.base
        )
        c.strands("M-16 25 C-15 34 -11 42 -9 53", "M6 24 C6 34 -2 42 -8 53", look.hair, 4)
        c.strands("M9 22 C8 32 0 40 -7 52", "M21 4 C20 30 4 38 -7 52", look.hair, 2)
        c.brush("M-6 26 C-7 34 -6 42 -8.6 52", p.SILVER_HAIR.dark, 2.6)
        moustache(c, look.hair, -5, 18, 2)
        c.shape("M-20 -18 C-20 -42 21 -42 21 -18 Z", p.NAVY)
        tips = crown_points(c, [17, 21, 25, 21, 17], 6, 18)
        finials(c, "S", tips, 9.5, p.NAVY.base)
        circlet(c, p.NAVY)
    with c.at(*GRIP):
        props.sword(c)
    hand(c, look, p.STEEL, p.NAVY)


def diamonds(c: Canvas) -> None:
    """A merchant prince in a jewelled turban."""
    look = Look(p.BROWN_SKIN, p.BLACK_HAIR, lips="#9c4a42", nose=2.2, smile=0.8, frown=0.6)
    robe(
        c,
        p.FLAME,
        (trellis(BODY, 12, 1), p.GOLD.base),
        (scatter(sign("D", 0, 0, 8), BODY, 14.65, 10.46), p.GOLD.light),
    )
    tunic = garment(c, box(98, 100, 54, 100), p.IVORY)
    c.fill(scatter(star(4, 2.6, 0.9), tunic, 9, 6), p.GOLD.dark)
    with c.at(*HEAD, HEAD_SIZE):
        neck(c, look, 1)
    c.shape("M112 104 C120 110 132 108 140 102 L143 111 C134 119 120 120 110 113 Z", p.GOLD)
    c.shape("M110 113 C120 120 134 119 143 111 L146 134 104 134 Z", p.IVORY.base)
    for sag in (0, 13):
        c.beads(f"M106 114 C106 {142 + sag} 144 {142 + sag} 145 112", 14 + sag // 4, 2)
    for _ in c.both_sides(125):
        lapel = loose(
            "M110 104 C100 122 102 150 112 190 L92 190"
            " C84 160 72 140 76 114 C88 112 100 110 110 104 Z"
        )
        c.shape(lapel, p.TEAL)
        c.fill(scatter(wheel(put(PETAL, 0, 0, 0.36), 4), lapel, 13, 8), p.GOLD.light)
        trim(c, "M76 114 C72 140 84 160 92 190", 5, p.GOLD.base, 13, p.CRIMSON.dark)
    with c.at(*HEAD, HEAD_SIZE):
        tress(c, "M18 -8 C22 8 20 24 26 42", "M28 -14 C40 4 34 24 44 38", p.CRIMSON, 3)
        c.shape("M2 -14 L24 -14 C25 0 22 14 14 20 Z", look.hair.base)
        profile(c, look)
        c.shape(
            "M2 -12 L8 -12 C8 2 12 12 12 20 C8 32 -6 44 -24 44 C-20 38 -21 30 -18.4 24.6"
            " C-12 26 -9 22 -7 17 C0 14 3 6 2 -12 Z",
            look.hair.base,
        )
        c.strands("M-16 27 C-18 32 -17 38 -21 43", "M9 12 C8 28 -6 40 -19 43", look.hair, 5)
        tress(c, "M-20 15 C-14 13 -10 19 -4 15", "M-21 18 C-15 18 -9 25 -4 15", look.hair, 1)
        ear(c, look, 11, 4)
        c.line(oval(11.6, 14, 3.2), p.GOLD.base, 1.5)
        with c.at(2, -16, 0.72):
            tips = crown_points(c, [24, 29, 32, 29, 24], 2, 28)
            c.shape(join(oval(x, y, 2.6) for x, y in tips), p.WHITE, 0.6)
        tress(c, "M-20 -10 C-36 -22 -22 -42 4 -38", "M-20 -10 C-10 -12 0 -18 10 -26", p.IVORY, 4)
        tress(c, "M-14 -32 C4 -46 44 -38 28 -6", "M-14 -30 C-12 -14 8 -2 28 -6", p.IVORY, 6)
        tress(c, "M-14 -33 C0 -32 22 -26 31 -14", "M-15 -29 C-2 -24 16 -14 28 -6", p.CRIMSON, 2)
        tress(
            c, "M-17 -28 C-27 -38 -26 -50 -12 -55", "M-14 -28 C-13 -38 -20 -44 -12 -55", p.TEAL, 2
        )
        jewel(c, -15, -26, 4, p.CRIMSON)
    with c.at(*GRIP):
        props.sun_staff(c)
    hand(c, look, p.IVORY, p.TEAL)


def clubs(c: Canvas) -> None:
    """A hearty forest king, red-bearded, in fur and a chain."""
    look = Look(p.FAIR_SKIN, p.RED_HAIR, "#3d7a4a", aged=True, smile=1.4, nose=-0.6, gaze=0.6)
    robe(c, p.GREEN, (scatter(sign("C", 0, 0, 8), BODY, 15, 9), p.GOLD.light))
    c.fill(trellis(garment(c, box(92, 100, 66, 100), p.WINE), 8, 0.9), p.CRIMSON.light)
    for _ in c.both_sides(125):
        edge = (
            "M106 100 C90 104 72 108 60 116 Q54 124 63 127 Q60 136 70 138 Q69 147 78 148"
            " Q78 157 86 158 Q86 168 92 172 L104 186 C106 160 100 130 112 110 Z"
        )
        c.shape(loose(edge), p.WOOD)
        tuft = "M0 -3 Q-2.4 1 -1 5 Q-0.6 1 0 -3 Z M2.4 -2 Q1.2 1 2.6 4 Q2.6 1 2.4 -2 Z"
        c.fill(scatter(tuft, loose(edge), 9, 5.5), p.WOOD.dark)
    for n, (x, y, turn) in enumerate(along("M76 111 C84 164 166 164 174 111", 15)):
        c.shape(put(box(-4.4, -4.4, 8.8, 8.8, 2), x, y, 1, turn), p.GOLD, 0.7)
        c.shape(oval(x, y, 2.2), p.WHITE if n % 2 else p.GREEN.base, 0.5)
    with c.at(*HEAD, -HEAD_SIZE):
        curls(
            c,
            look.hair,
            6,
            (25, -9),
            (28, 0),
            (29, 10),
            (27, 20),
            (22, 27),
            (-22, -8),
            (-24, 2),
            (-23, 12),
        )
        turned_face(c, look)
        c.shape(
            "M-19.4 9 C-16 17 -13 24 -8 25 C-2 26 5 24 8 17 C14 14 16 6 16 -14 L24 -14"
            " C28 20 22 46 -4 48 C-22 46 -26 24 -19.4 9 Z",
            look.hair.base,
        )
        curls(
            c,
            look.hair,
            5.2,
            (-4, 50),
            (-13, 46),
            (5, 47),
            (-19, 38),
            (13, 41),
            (-21, 29),
            (19, 33),
            (-8, 41),
            (2, 39),
            (-14, 33),
            (10, 32),
            (-4, 32),
            (16, 23),
            (20, 14),
            (20, 4),
            (19, -7),
        )
        moustache(c, look.hair, -5, 19, 4)
        c.shape("M-21 -18 C-24 -46 25 -46 22 -18 Z", p.GREEN)
        finials(c, "C", crown_points(c, [13, 18, 21, 18, 13], 6, 21), 13, p.GOLD.base)
        circlet(c, p.GREEN)
        c.shape(
            "M-23 -15 Q0 -21 24 -15 C28 -14 27 -8 23 -9 Q0 -15 -22 -9 C-26 -8 -27 -14 -23 -15 Z",
            p.IVORY,
        )
        c.fill(join(oval(x, y, 0.8, 1.6) for x, y, _ in along("M-23 -12 Q0 -18 24 -12", 6)), p.INK)
    with c.at(*GRIP):
        props.mace(c)
    hand(c, look, p.WINE)
