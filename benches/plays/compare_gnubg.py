"""Time GNU Backgammon's play generator on the positions of the `plays` benchmark.

    pip install gnubg-nn
    cargo bench --quiet --bench plays -- --positions | python benches/plays/compare_gnubg.py

The figure includes the cost of the call from Python. Exits 1 if the two programs count
different plays for any position.
"""

import sys
import time

import gnubg_nn  # type: ignore[import-untyped]

RUNS = 20

Roll = tuple[list[list[int]], int, int]


def seconds_for(rolls: list[Roll]) -> float:
    moves = gnubg_nn.moves
    start = time.perf_counter()
    for board, first, second in rolls:
        moves(board, first, second)
    return time.perf_counter() - start


def main() -> None:
    rolls: list[Roll] = []
    for line in sys.stdin:
        position_id, first, second, plays = line.split()
        roll = (gnubg_nn.board_from_position_id(position_id), int(first), int(second))
        if (found := len(gnubg_nn.moves(*roll))) != int(plays):
            sys.exit(f"{position_id} {first}-{second}: {found} plays, but Kotra has {plays}")
        rolls.append(roll)
    if not rolls:
        sys.exit("no positions on standard input")
    fastest = min(seconds_for(rolls) for _ in range(RUNS))
    print(f"gnubg-nn: {len(rolls) / fastest:,.0f} positions a second (best of {RUNS} runs)")


if __name__ == "__main__":
    main()
