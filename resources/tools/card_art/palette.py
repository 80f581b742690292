"""The colours that all the drawings share."""

from typing import NamedTuple


class Tone(NamedTuple):
    """A material. As a fill, it shades from light at the top to dark at the bottom."""

    base: str
    dark: str
    light: str


INK = "#2a1f33"
WHITE = "#fffdf6"

GOLD = Tone("#e6b143", "#b57c1e", "#fae199")
STEEL = Tone("#bcc8d8", "#7d8ca6", "#f1f5fa")
IVORY = Tone("#fbf4e4", "#d9cbb0", "#ffffff")
CRIMSON = Tone("#c5283a", "#8f1830", "#e14b4f")
WINE = Tone("#7e1733", "#560f28", "#a02644")
ROSE = Tone("#ee8f95", "#cf5a6c", "#fbc4c0")
FLAME = Tone("#dd5a26", "#ac3519", "#f08238")
NAVY = Tone("#223768", "#151f45", "#34518f")
BLUE = Tone("#3c69b4", "#284a8a", "#6592d4")
PLUM = Tone("#5d3080", "#3d1e5a", "#8050a5")
GREEN = Tone("#2a8058", "#185a40", "#4aa370")
PINE = Tone("#164c40", "#0d322d", "#226a55")
TEAL = Tone("#17808a", "#0e5764", "#35a7a8")
WOOD = Tone("#96592e", "#63361c", "#c08650")

SILVER_HAIR = Tone("#e9e8ee", "#a5a4b8", "#ffffff")
BLACK_HAIR = Tone("#332f47", "#17141f", "#6b6c92")
BLOND_HAIR = Tone("#ecbd62", "#b97f2c", "#fde9ad")
RED_HAIR = Tone("#bd5a28", "#7d3216", "#e8924e")
BROWN_HAIR = Tone("#6f4229", "#40241a", "#a87249")

FAIR_SKIN = Tone("#fbdfc6", "#ebb99b", "#fff0e0")
OLIVE_SKIN = Tone("#efc79f", "#d6a075", "#f9dcbc")
BROWN_SKIN = Tone("#c4875a", "#a2663f", "#d9a175")
DARK_SKIN = Tone("#a56b45", "#844f32", "#c0875d")
