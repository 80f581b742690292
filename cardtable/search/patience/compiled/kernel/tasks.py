"""The one function through which Python calls the compiled search."""

from cardtable.compiled import Ints, kernel
from cardtable.search.patience.compiled.evaluation.evaluate import evaluate, note_coming_cards
from cardtable.search.patience.compiled.kernel.best_first import begin, explore, trace
from cardtable.search.patience.compiled.kernel.playouts import try_lines
from cardtable.search.patience.compiled.machine.keys import key_of
from cardtable.search.patience.compiled.machine.layout import (
    LONGEST_LINE,
    open_machine,
)
from cardtable.search.patience.compiled.machine.moves import list_moves
from cardtable.search.patience.compiled.machine.play import play
from cardtable.search.patience.compiled.machine.rules import is_won

LIST, PLAY, KEY, EVALUATE, IS_WON, BEGIN, EXPLORE, TRACE, TRY_LINES = range(9)
"""The tasks. All but `EXPLORE` and `TRACE` start from `root`."""


@kernel
def run(words: Ints, task: int, argument: int) -> int:
    """Carry out a task. All share one kernel, since each kernel compiles all that it calls."""
    m = open_machine(words)
    if task == LIST:
        return list_moves(m, m.root)
    if task == PLAY:
        return int(play(m, m.root, argument, m.child))
    if task == KEY:
        return key_of(m, m.root)
    if task == EVALUATE:
        note_coming_cards(m, m.root)
        return evaluate(m, m.root)
    if task == IS_WON:
        return int(is_won(m, m.root))
    if task == BEGIN:
        begin(m, m.root, argument)
        return 0
    if task == EXPLORE:
        return explore(m)
    if task == TRACE:
        for lead in range(m.leads):
            trace(m, m.lead_nodes[lead], m.lines + lead * LONGEST_LINE)
        return m.leads
    try_lines(m, argument)
    return 0
