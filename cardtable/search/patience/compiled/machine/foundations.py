"""Cache what follows from the foundations alone, such as which cards are safe to send home."""

from cardtable.compiled import inner, lowest_bit
from cardtable.search.patience.compiled.machine.keys import hash_of
from cardtable.search.patience.compiled.machine.layout import (
    BASE_AT,
    CODES,
    FACE,
    FACES,
    HOME_RECORDS,
    JOKER_FACE,
    ROOTED,
    TOP,
    Machine,
)
from cardtable.search.patience.compiled.machine.memory import Row, plus
from cardtable.search.patience.compiled.machine.rules import is_rooted, size_of, wants

KEY, SAFE, READY, LAST_COPIES = range(4)
"""A record's words. All but the key are sets of faces."""
FAR = 13
_SUITED = (1 << JOKER_FACE) - 1


@inner
def _safe_faces(m: Machine, in_play: int, base: int) -> int:
    """Return the faces that are safe to send home, as `cardtable.api.patience.safety` does."""
    needed = in_play
    for suit in range(4):
        for step in range(13):
            face = 13 * suit + (base - 1 + step) % 13
            if in_play >> face & 1:
                needed &= -1 if m.carries and m.builds_on[face] & in_play else ~(1 << face)
                break
    known = -1
    while known != needed:
        known = needed
        for face in range(JOKER_FACE):
            stays = in_play >> face & 1 or (m.takes_back and m.copies[face])
            if stays and needed & m.builds_on[face]:
                needed |= 1 << face
    return in_play & ~needed


@inner
def _work_out(m: Machine, position: Row, words: Row, needs: Row) -> None:
    left = m.targets
    for face in range(FACES):
        needs[face], left[face] = FAR, m.copies[face]
    index = ready = in_play = last = 0
    while m.homes[index] != m.piles:
        pile = m.homes[index]
        index += 1
        size, wanted = size_of(position, pile), wants(m, position, pile)
        ready |= wanted
        if m.fit[pile] == ROOTED and size and not is_rooted(m, position, pile):
            continue
        for at in range(position[pile], position[pile + 1]):
            left[position[at] & FACE] -= 1
        for need in range(min(FAR, m.holds[pile] - size)):
            wanted &= _SUITED
            following = 0
            while wanted:
                face = lowest_bit(wanted)
                wanted &= wanted - 1
                needs[face] = min(needs[face], need)
                following |= m.follow[m.group[pile] * CODES + face]
            wanted = following
    for face in range(FACES):
        in_play |= (left[face] > 0) << face
        last |= (left[face] == 1) << face
    base = position[m.piles + BASE_AT]
    words[SAFE] = _safe_faces(m, in_play, base) if m.has_safe_moves else 0
    words[READY], words[LAST_COPIES] = ready, last


@inner
def home_record(m: Machine, position: Row) -> int:
    """Return the index of the position's record in `home_words` and `home_needs`.

    `home_needs` says for each face how many cards must go home before it.
    """
    key, index = position[m.piles + BASE_AT], 0
    while m.homes[index] != m.piles:
        pile = m.homes[index]
        index += 1
        if size_of(position, pile):
            salt = m.group[pile] if m.fit[pile] == TOP else 64 + pile
            key = plus(key, hash_of(position, position[pile], position[pile + 1], salt))
    record = key & HOME_RECORDS - 1
    if m.home_words[4 * record + KEY] != key:
        m.home_words[4 * record + KEY] = key
        _work_out(m, position, m.home_words + 4 * record, m.home_needs + 64 * record)
    return record
