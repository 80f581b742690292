"""Play games out on samples of the unseen cards.

A playout decides each step from what it has seen by then, so no line gains by knowing a sample.
"""

from cardtable.compiled import inner
from cardtable.search.patience.compiled.evaluation.evaluate import evaluate, note_coming_cards
from cardtable.search.patience.compiled.kernel.best_first import (
    EXHAUSTED,
    PAUSED,
    WON,
    begin,
    explore,
    position_of,
    trace,
)
from cardtable.search.patience.compiled.kernel.queues import MOVE, PARENT, ROOT, fields_of
from cardtable.search.patience.compiled.machine.layout import (
    BOLD_CUTS,
    CARD,
    DOWN,
    DRAW,
    FACE,
    LONGEST_LINE,
    MOST_LEADS,
    SAFE_CUTS,
    UNSEEN,
    Machine,
)
from cardtable.search.patience.compiled.machine.memory import Row, copy, mix
from cardtable.search.patience.compiled.machine.play import play, shuffle
from cardtable.search.patience.compiled.machine.rules import is_won, settle, size_of
from cardtable.search.patience.compiled.network.evaluate import (
    consolation,
    keep_example,
    lead_chance,
)

ENDING_WORK = 12
"""A step gets this many times its work when every card is seen, or it finds no easy way on."""
WINNING, STALLING = 100 * CARD, 20 * CARD


@inner
def _sample(m: Machine, world: Row, seed: int) -> None:
    count = 0
    for at in range(world[0], world[m.piles]):
        m.lifted[count] = world[at] & FACE
        count += world[at] >= UNSEEN
    shuffle(m.lifted, count, seed)
    for at in range(world[0], world[m.piles]):
        if world[at] >= UNSEEN:
            count -= 1
            world[at] = world[at] & ~FACE | m.lifted[count]


@inner
def _follow(m: Machine, world: Row, line: Row, moves: int) -> bool:
    """Make the moves, look at what they turn up, and return whether any card is still unseen."""
    for index in range(1, moves + 1):
        play(m, world, line[index], m.child)
        copy(world, m.child, m.size)
    while True:
        m.shown = flags = 0
        for at in range(world[0], world[m.piles]):
            if not world[at] & DOWN and (at < world[m.stock] or m.cycles):
                world[at] &= FACE
            flags |= world[at]
        settle(m, world)
        if not m.shown:
            return flags >= UNSEEN


@inner
def _decide(m: Machine, world: Row, work: int) -> int:
    """Search for a playout's next step. If there is no way on, work harder or prune less."""
    end = PAUSED
    for attempt in range(2):
        m.cuts = SAFE_CUTS if end == EXHAUSTED else BOLD_CUTS
        m.work = m.step_work * ENDING_WORK if attempt else work
        begin(m, world, m.work + 32)
        end = explore(m)
        if m.leads or end == WON or (work > m.step_work and end != EXHAUSTED):
            break
    return end


@inner
def _keep_examples(m: Machine, world: Row) -> None:
    if not size_of(world, m.stock):
        keep_example(m, world)  # With no draw to make, only this teaches where to search.
    if m.lead_ends[0] == ROOT:
        keep_example(m, world)
    else:
        end = fields_of(m, m.lead_ends[0])
        play(m, position_of(m, end[PARENT]), end[MOVE], m.child)
        keep_example(m, m.child)


@inner
def try_lines(m: Machine, first_sample: int) -> None:
    """Play each line out on the same samples, and add the results to `totals` and `wins`."""
    world = m.world
    for trial in range(m.samples * m.trying):
        sample, tried = divmod(trial, m.trying)
        copy(world, m.root, m.size)
        m.shuffle_seed = mix(mix(m.seed, first_sample + sample), m.seed) >> 8
        _sample(m, world, m.shuffle_seed)
        line, value = m.lines + tried * LONGEST_LINE, 0
        for _ in range(m.horizon):
            stops = line[line[0]] >> 24 == DRAW and size_of(world, m.stock) <= m.stock_horizon
            work = m.step_work * (1 if _follow(m, world, line, line[0] - stops) else ENDING_WORK)
            if stops:
                note_coming_cards(m, world)
                value = evaluate(m, world)
                break
            if is_won(m, world) or _decide(m, world, work) == WON:
                m.wins[tried] += 1
                value = WINNING
                break
            value = m.lead_merits[0] if m.leads else m.best_merit - STALLING
            if m.uses_network:
                value = int(WINNING * (lead_chance(m) if m.leads else consolation(m, world)))
            if m.keeps_examples and m.leads:
                _keep_examples(m, world)
            if not m.leads and m.best == ROOT:
                break
            line = m.lines + MOST_LEADS * LONGEST_LINE
            trace(m, m.lead_nodes[0] if m.leads else m.best, line)
        m.totals[tried] += value
