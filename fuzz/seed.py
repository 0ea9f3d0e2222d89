#!/usr/bin/env python3
"""Fills fuzz/corpus with a first input for each target from the tests' fixtures."""

import hashlib
import io
import json
import struct
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

FUZZ = Path(__file__).resolve().parent
TESTS = FUZZ.parent / "tests"
# In the order of the notation target.
VARIANTS = ["backgammon", "icelandic", "icelandic_traditional", "long_nardy"]
BAR = 25


def rows(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def released_answers() -> list[Any]:
    return [row["answer"] for row in rows(TESTS / "releases/0.1.0/requests.jsonl")]


def released_matches() -> list[Any]:
    return [answer for answer in released_answers() if isinstance(answer, dict) and answer.get("events")]


def notation_input(variant: str, board: dict[str, Any], side: str, dice: list[int], text: str) -> bytes:
    header = [VARIANTS.index(variant), int(side == "black"), dice[0] - 1, dice[1] - 1, 0]
    checkers = []
    for owner, sign in [("white", 1), ("black", -1)]:
        checkers += [0] * board[f"{owner}_off"] + [BAR] * board[f"{owner}_bar"]
        for point, count in enumerate(board["points"], start=1):
            checkers += [point] * (count * sign)
    return bytes(header + checkers) + text.encode()


def notation() -> Iterator[bytes]:
    for match in released_matches():
        board = None
        for event in match["events"]:
            if board and event["type"] == "moved":
                yield notation_input(match["variant"], board, event["side"], event["dice"], event["notation"])
            board = event.get("board", board)
    for path in TESTS.glob("vectors/plays-*.jsonl"):
        for row in rows(path)[::20]:
            yield notation_input(row["variant"], row["board"], row["turn"], row["dice"], "bar/22* 6/off(2)")


def position_ids() -> Iterator[bytes]:
    for row in rows(TESTS / "vectors/backgammon-ids.jsonl"):
        yield f"{row['position_id']}:{row['match_id']}".encode()
        yield (row["xgid"] or row["position_id"]).encode()


def match_files() -> Iterator[bytes]:
    for path in TESTS.glob("match_files/fixtures/*.mat"):
        yield path.read_bytes()
    gammon = (TESTS / "match_files/fixtures/gammon-rows.txt").read_bytes()
    yield b" 0 point match\n Game 1\n Ann : 0                        Bo : 0\n" + gammon
    yield from (answer.encode() for answer in released_answers() if isinstance(answer, str))


def records() -> Iterator[bytes]:
    for match in released_matches():
        events = match.pop("events")
        # Short records are tried faster, so each has the opening and one later stretch.
        for start in range(3, len(events), 12):
            chosen = events[:3] + events[start : start + 12]
            numbered = [event | {"seq": seq} for seq, event in enumerate(chosen, start=1)]
            yield json.dumps({"format": 1, "match": match, "events": numbered}).encode()


def sgf_files() -> Iterator[bytes]:
    match = (TESTS / "match_files/fixtures/short-match.sgf").read_bytes()
    yield match.removeprefix(b"(;")
    yield b"MI[length:0]CV[2]DT[2019-03-29]RE[B+2];PL[B]AE[a:y]AW[a][y]AB[x][w];PL[B]DI[21](;B[21xzwz])(;B[double]))"


def xg_files() -> Iterator[bytes]:
    def record(kind: int, size: int, *fields: tuple[int, bytes]) -> bytes:
        data = bytearray(size)
        for at, value in [(8, bytes([kind])), *fields]:
            data[at : at + len(value)] = value
        return bytes(data)

    def numbers(*values: int) -> bytes:
        return struct.pack(f"<{len(values)}i", *values)

    start = [0, -2, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, -5, 5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, 0]
    before, after = struct.pack("26b", *start), struct.pack("26b", *start[:5], 2, 4, 0, 2, *start[9:])
    header = record(0, 2560, (9, b"\x03Ann"), (92, numbers(5)), (552, numbers(30)))
    game = [
        record(1, 115, (21, before)),
        record(3, 115, (9, before), (35, after), (64, numbers(1)), (100, numbers(3, 1)), (113, b"\x01")),
        record(2, 115, (12, numbers(-1, 1, 2, 1))),
        record(4, 115, (12, numbers(4, 0)), (24, numbers(1, 4, 101))),
    ]
    yield b"\x02" + header + b"".join(game) + record(5, 115, (12, numbers(5, 0, 1)))
    packed = zlib.compress(header + b"".join(short.ljust(2560, b"\0") for short in game))
    entry = b"\x07temp.xg".ljust(512, b"\0") + numbers(5 * 2560, len(packed), 0, 0, 0)
    yield b"\x01" + packed + entry + numbers(0, 1, 1, len(entry), len(packed), 0, 0, 0, 0)
    yield b"\x00" + numbers(1, 24, 0, 0, 0) + bytes(36)


def batches() -> Iterator[bytes]:
    for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        batch = io.BytesIO()
        with zipfile.ZipFile(batch, "w", method) as archive:
            archive.writestr("2019/Ása.mat", "1 point match\n" * 3)
            with archive.open("b.sgf", "w", force_zip64=True) as file:
                file.write(b"(;GM[6])")
        yield batch.getvalue()
    yield b'{"format": 1}\n\n{"format": 1}\n'


def cursors() -> Iterator[bytes]:
    match = released_matches()[0]
    time, id_, name = match["created_at"], match["id"], match["black"]["name"]
    rating = int.from_bytes(struct.pack(">d", 1500))
    for key in [[False, time, id_], [time, id_], [1, rating, id_], name, 7]:
        yield json.dumps(key).encode()


def main() -> None:
    for target in (notation, position_ids, match_files, sgf_files, xg_files, records, batches, cursors):
        folder = FUZZ / "corpus" / target.__name__
        folder.mkdir(parents=True, exist_ok=True)
        for seed in target():
            (folder / hashlib.sha256(seed).hexdigest()).write_bytes(seed)


if __name__ == "__main__":
    main()
