"""What a guarded process costs a third-party game: python benchmarks/fence.py"""

import os
import tempfile
import time
from pathlib import Path

import psutil

from cardtable.engine.game.session import Session
from cardtable.formats.record import parse_record, record_json, replay
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.plugins.discovery.isolated_catalog import IsolatedCatalog
from cardtable.plugins.install.installer import Installer

MOVES = 1000
ROUNDS = 5
CODE = """
from cardtable.api import *

class Round(Patience):
    id, title, help = "round", "Round", "Build the foundations."

    def blocks(self):
        columns = Columns([3] * 7, Build("down", "any"), y=1.2)
        return [columns, Foundations(4, x=3), Stock(redeals=1000), Waste(x=1)]

def cardtable_games():
    return [Round]
"""


def cpu_seconds() -> float:
    children = psutil.Process().children()
    return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in children)


def measure(name: str, catalog: Catalog) -> None:
    before = cpu_seconds()
    session = Session(catalog.load("round")(), 1)
    print(f"{name}: {(cpu_seconds() - before) * 1000:.0f} ms of CPU to load and deal")
    for _ in range(ROUNDS):
        before, began = cpu_seconds(), time.perf_counter()
        for _ in range(MOVES):
            session.play(next(m for m in session.legal_moves if "stock" in (m.source, m.target)))
        cpu, wall = cpu_seconds() - before, time.perf_counter() - began
        each = 1000 / MOVES
        print(
            f"  to move {session.cursor}: {cpu * each:.2f} ms of CPU, {wall * each:.2f} ms a move"
        )
    record = parse_record(record_json(session))
    before = cpu_seconds()
    replay(record, catalog.load).view()
    print(f"  opening those moves again: {cpu_seconds() - before:.2f} s of CPU")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["CARDTABLE_HOME"] = home
        Path(home, "round.py").write_text(CODE)
        Installer(Catalog()).install(str(Path(home, "round.py")))
        measure("Called directly", Catalog())
        measure("In a guarded process", IsolatedCatalog())
