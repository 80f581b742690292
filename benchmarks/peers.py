"""Give the solver and its peers the same deals and time. It fails on any clash of verdicts.

python benchmarks/peers.py --solvitaire PATH --fc-solve fc-solve --deals 30
"""

import argparse
import json
import os
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from scratch import scratch_home
from strength import game_of, timed_solution

from cardtable.api import Card, State
from cardtable.formats.boards import board_text
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.search.solver import solve

SOLVITAIRE_TYPES = {
    "klondike,draw=3": "klondike",
    "klondike": "klondike-deal-1",
    "freecell": "free-cell",
    "black-hole": "black-hole",
    "golf": "golf",
    "limited": "limited",
    "forty-thieves": "forty-thieves",
    "bakers-game": "bakers-game",
    "streets-and-alleys": "streets-and-alleys",
    "beleaguered-castle": "beleaguered-castle",
    "flower-garden": "flower-garden",
    "king-albert": "king-albert",
    "simple-simon": "simple-simon",
}
"""The games to which both give the same rules."""
Peer = Callable[[Sequence[State]], list[tuple[str, float]]]
"""Gives each deal's verdict, and the seconds that it took."""


def solvitaire_deal(state: State) -> str:
    def words(cards: Sequence[Card], hidden: bool = False) -> list[str]:
        codes = [card.code.replace("T", "10") for card in cards]
        return [
            c if card.face_up or not hidden else c.lower()
            for c, card in zip(codes, cards, strict=True)
        ]

    def of_kind(kind: str) -> list[Sequence[Card]]:
        return [cards for pile, cards in state.piles.items() if state.role(pile).kind == kind]

    deal: dict[str, object] = {"tableau piles": [words(c, hidden=True) for c in of_kind("column")]}
    if stock := state.piles.get("stock"):
        deal["stock"] = words(stock)
    if reserves := of_kind("reserve"):
        deal["reserve"] = [word for cards in reserves for word in words(cards)]
    if len(holes := of_kind("foundation") or of_kind("waste")) == 1:
        deal["hole"] = words(holes[0])[-1]
    return json.dumps(deal)


def run_timed(command: Sequence[str], seconds: float) -> tuple[str, float]:
    """Its output, or none once it has had so much CPU time, and the CPU time that it took."""
    import psutil

    before = os.times()
    with tempfile.TemporaryFile("w+") as output:
        child = psutil.Popen(command, stdout=output, stderr=subprocess.STDOUT)
        while True:
            try:
                child.wait(0.02)
                break
            except psutil.TimeoutExpired:
                if sum(child.cpu_times()[:2]) >= seconds:
                    child.kill()
        output.seek(0)
        after = os.times()
        return output.read(), sum(after[2:4]) - sum(before[2:4])


def solvitaire(program: str, kind: str, seconds: float, folder: Path) -> Peer:
    """As its own `smart-solvability` does, but by CPU time: a tenth with its unsafe short cuts."""

    def decide(state: State) -> tuple[str, float]:
        (deal := folder / "deal.json").write_text(solvitaire_deal(state), encoding="utf-8")
        command = [program, "--type", kind, "--classify", str(deal), "--streamliners"]
        said, spent = run_timed([*command, "both"], seconds / 10)
        if not said.rstrip().endswith(", solved"):
            said, more = run_timed([*command, "none"], seconds - spent)
            spent += more
        if "rror" in said:
            raise SystemExit(f"Solvitaire says: {said}")
        verdicts = {"solved": "winnable", "unsolvable": "unwinnable"}
        return verdicts.get(said.rpartition(", ")[2].strip(), "unknown"), spent

    return lambda states: list(map(decide, states))


def fc_solve(program: str, seconds: float, folder: Path) -> Peer:
    def decide(state: State) -> tuple[str, float]:
        (board := folder / "board.txt").write_text(board_text(state), encoding="utf-8")
        said, spent = run_timed([program, "-l", "lg", str(board)], seconds)
        lost = "could not solve" in said
        return "winnable" if "is solveable" in said else "unwinnable" if lost else "unknown", spent

    return lambda states: list(map(decide, states))


def compare(row: str, name: str, peer: Peer, deals: range, seconds: float) -> bool:
    """Prints a row, and says whether the verdicts agree."""
    game = game_of(row, Catalog())
    states = [game.deal(game.shuffle(deal)) for deal in deals]
    solve(game, states[0], lambda: True)  # Loads the search.
    found = (timed_solution(game, game.shuffle(deal), seconds) for deal in deals)
    ours, theirs = [(solution.verdict, spent) for solution, spent in found], peer(states)
    cells = [
        f"{sum(verdict != 'unknown' for verdict, _ in results)}"
        f" | {1000 * sum(spent for _, spent in results) / len(deals):.0f} ms"
        for results in (ours, theirs)
    ]
    print(f"| {row} | {len(deals)} | {cells[0]} | {name} | {cells[1]} |", flush=True)
    clashes = [
        deal
        for deal, one, other in zip(deals, ours, theirs, strict=True)
        if {one[0], other[0]} == {"winnable", "unwinnable"}
    ]
    if clashes:
        print(f"The verdicts on {row} clash in deals {clashes}.")
    return not clashes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="GAME", help=", ".join(SOLVITAIRE_TYPES))
    parser.add_argument("--solvitaire", metavar="PATH")
    parser.add_argument("--fc-solve", metavar="PATH")
    parser.add_argument("--deals", type=int, default=30, metavar="N", help="deals 1 to N")
    parser.add_argument("--seconds", type=float, default=2, metavar="S", help="CPU time a deal")
    asked = parser.parse_args()
    if not (asked.solvitaire or asked.fc_solve) or min(asked.deals, asked.seconds) <= 0:
        parser.error("name a peer, and numbers above 0")
    if strange := set(asked.rows) - set(SOLVITAIRE_TYPES):
        parser.error(f"Solvitaire does not play {min(strange)} by the same rules")
    deals, agreed = range(1, asked.deals + 1), []
    print("| Game | Deals | We decide | A deal | Peer | It decides | A deal |")
    with tempfile.TemporaryDirectory() as folder:
        for row in (asked.rows or SOLVITAIRE_TYPES) if asked.solvitaire else ():
            peer = solvitaire(asked.solvitaire, SOLVITAIRE_TYPES[row], asked.seconds, Path(folder))
            agreed.append(compare(row, "Solvitaire", peer, deals, asked.seconds))
        if asked.fc_solve:
            peer = fc_solve(asked.fc_solve, asked.seconds, Path(folder))
            agreed.append(compare("freecell", "fc-solve", peer, deals, asked.seconds))
    if not all(agreed):
        raise SystemExit(1)


if __name__ == "__main__":
    with scratch_home():
        main()
