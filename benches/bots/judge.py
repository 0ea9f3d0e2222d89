"""Judges bot-strong's backgammon plays with the `gnubg-nn` package.

Reads the lines of `cargo bench --bench bots -- decisions`, and prints the mean cubeless equity
by which the bot's play falls short of the best at 2-ply. The package's own choice at 0-ply is
judged in the same way, as a yardstick.
"""

import json
import math
import sys
from collections import defaultdict
from statistics import fmean

import gnubg_nn  # type: ignore[import-untyped, import-not-found, unused-ignore]

# The mover's checkers and then the opponent's, each on its own points 1 to 24 and the bar.
Board = list[list[int]]

# Besides the bot's play, those judged at 2-ply are the package's first few that are close at 0-ply.
SHORTLIST = 8
MARGIN = 0.16


def equity(board: Board, plies: int) -> float:
    """The mover's cubeless equity, with the opponent to roll."""
    win, gammon, backgammon, lose_gammon, lose_backgammon = gnubg_nn.probabilities(board, plies)
    return float(1 - 2 * win - gammon - backgammon + lose_gammon + lose_backgammon)


def losses(boards: list[Board]) -> tuple[float, float]:
    """What is lost by the first board, and by the one that the package likes best at 0-ply."""
    at_sight = [equity(board, 0) for board in boards]
    ranked = sorted(range(len(boards)), key=lambda play: -at_sight[play])
    close = {play for play in ranked[:SHORTLIST] if at_sight[play] >= at_sight[ranked[0]] - MARGIN}
    if close == {0}:
        return 0.0, 0.0
    searched = {play: equity(boards[play], 2) for play in close | {0}}
    best = max(searched.values())
    return best - searched[0], best - searched[ranked[0]]


def summary(games: list[list[float]]) -> str:
    """The mean loss and its 95% interval, allowing for the decisions of one game being alike."""
    count = sum(map(len, games))
    mean = fmean(loss for game in games for loss in game)
    squares = sum((sum(game) - mean * len(game)) ** 2 for game in games)
    error = math.sqrt(squares * len(games) / (len(games) - 1)) / count
    return f"loses {mean:.5f} ± {1.96 * error:.5f} over {count} decisions"


def main() -> None:
    bot: defaultdict[int, list[float]] = defaultdict(list)
    yardstick: defaultdict[int, list[float]] = defaultdict(list)
    for line in sys.stdin:
        decision = json.loads(line)
        bot_loss, yardstick_loss = losses(decision["boards"])
        bot[decision["game"]].append(bot_loss)
        yardstick[decision["game"]].append(yardstick_loss)
    if len(bot) < 2:
        sys.exit("expected the output of `cargo bench --bench bots -- decisions` on standard input")
    print("bot-strong", summary(list(bot.values())))
    print("gnubg-nn at 0-ply", summary(list(yardstick.values())))


if __name__ == "__main__":
    main()
