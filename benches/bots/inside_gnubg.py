"""Runs inside GNU Backgammon, and answers each JSON line on standard input with one. It judges at 2-ply.

The program prints much of its own, so an answer's line begins with a mark. gnubg.rs is the other end.
"""

import ctypes
import json
import os
import re
import sys
import tempfile
import time
from typing import Any

import gnubg  # type: ignore[import-not-found, unused-ignore]

MARK = "answer: "
# GNU Backgammon's names for a match file's left and right players.
SIDES = {"X": "white", "O": "black"}
# The start of a money game with no Jacoby rule.
OPENING = "4HPwATDgc/ABMA:cAkAAAAAAAAE"

Json = dict[str, Any]


def roll(game: int, action: Json) -> Json:
    """The verdict on one roll. Only an unforced legal play has a loss."""
    analysis = action.get("analysis", {})
    plays, played = analysis.get("moves", ()), analysis.get("imove", -1)
    is_choice = len(plays) > 1 and 0 <= played < len(plays)
    return {
        "game": game,
        "is_white": SIDES[action["player"]] == "white",
        "dice": sorted(action["dice"]),
        "loss": plays[0]["score"] - plays[played]["score"] if is_choice else None,
        "luck": analysis.get("luck-value"),
    }


def totals(statistics: Json) -> Json:
    """One player's sums. The cube's own `error-skill` is a rate, so its kinds of error are added up instead."""
    return {
        "plays": statistics["moves"]["unforced-moves"],
        "cube_decisions": statistics["cube"]["close-cube"],
        "play_loss": statistics["moves"]["error-skill"],
        "cube_loss": sum(loss for kind, loss in statistics["cube"].items() if re.fullmatch("err-.*-skill", kind)),
        "luck": statistics["dice"]["luck"],
    }


def verdicts() -> Json:
    """The analysis of the match that is loaded."""
    match = gnubg.match(analysis=1, boards=0, statistics=1)
    actions = [(number, action) for number, game in enumerate(match["games"], 1) for action in game["game"]]
    rolls = [roll(number, action) for number, action in actions if action["action"] == "move"]
    return {"rolls": rolls} | {side: totals(match["stats"][player]) for player, side in SIDES.items()}


def analyse(question: Json) -> Json:
    gnubg.command("set jacoby on" if question["jacoby"] else "set jacoby off")
    gnubg.command("set beavers 1" if question["beavers"] else "set beavers 0")
    gnubg.command(f'import mat "{question["file"]}"')
    started = time.process_time()
    gnubg.command("analyse match")
    return {"seconds": time.process_time() - started} | verdicts()


def play(question: Json) -> list[int]:
    """The points that the best play's steps leave and reach, in turn."""
    gnubg.command(f"set gnubgid {question['id']}")
    return list(gnubg.findbestmove())


def cube(question: Json) -> list[float]:
    """The doubler's equity after no double, a take and a drop."""
    gnubg.command(f"set gnubgid {question['id']}")
    return list(gnubg.cfevaluate()[1:4])


def roll_out(question: Json) -> Json:
    """One play of an opening roll."""
    gnubg.command(f"set gnubgid {OPENING}")
    gnubg.command("set dice {} {}".format(*question["dice"]))
    gnubg.command(f"set rollout trials {question['trials']}")
    gnubg.command(f"set rollout cubedecision plies {question['cube_plies']}")
    gnubg.command("set rollout seed 1")
    place = next(play["movenum"] for play in gnubg.hint()["hint"] if play["move"] == question["play"])
    gnubg.command(f"cmark move set rollout {place}")
    started = time.process_time()
    gnubg.command("analyse rollout move")
    seconds = time.process_time() - started
    equity, error = re.findall(r"CF\s+([-+.\d]+)", printed_by("hint"))
    return {"equity": float(equity), "standard_error": float(error), "seconds": seconds}


def printed_by(command: str) -> str:
    """Some figures, such as a rollout's cubeful error, are only ever printed."""
    with tempfile.TemporaryFile("w+") as printed:
        output = os.dup(1)
        os.dup2(printed.fileno(), 1)
        gnubg.command(command)
        ctypes.CDLL(None).fflush(None)
        os.dup2(output, 1)
        printed.seek(0)
        return printed.read()


def main() -> None:
    for setting in ("confirm new off", "automatic game off", "automatic roll off", "jacoby off"):
        gnubg.command(f"set {setting}")
    for player in (0, 1):
        gnubg.command(f"set player {player} human")
    for task in ("analysis", "evaluation"):
        for decision in ("chequerplay", "cubedecision"):
            gnubg.command(f"set {task} {decision} evaluation plies 2")
    for line in sys.stdin:
        question = json.loads(line)
        answer = {"analyse": analyse, "play": play, "cube": cube, "roll_out": roll_out}[question["ask"]](question)
        print(f"\n{MARK}{json.dumps(answer)}", flush=True)


if __name__ == "__main__":
    main()
