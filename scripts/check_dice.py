#!/usr/bin/env python3
"""Checks the dice of a finished match, whose record.json is on standard input.

Every throw must follow from the secret, and every play and pass be of the throw just before it.
"""

import hashlib
import hmac
import json
import sys

record = json.load(sys.stdin)
fairness = record["match"]["fairness"]
secret = bytes.fromhex(fairness["secret"])
if hashlib.sha256(secret).hexdigest() != fairness["commitment"]:
    sys.exit("the secret does not match the commitment")

entropy, draw = {"white": "", "black": ""}, 0
unplayed: object = None
for event in record["events"]:
    if event["type"] == "entropy_added":
        entropy[event["side"]] = event["value"]
    elif event["type"] in ("opening_rolled", "rolled"):
        block = f"{draw}:{entropy['white']}:{entropy['black']}".encode()
        dice: list[int] = []
        while len(dice) < 2:
            block = hmac.digest(secret, block, "sha256")
            dice += [byte % 6 + 1 for byte in block if byte < 252]
        if (event.get("draw"), event["dice"]) != (draw, dice[:2]):
            sys.exit(f"event {event['seq']} should be draw {draw}, with dice {dice[:2]}")
        draw, unplayed = draw + 1, (event.get("game"), event.get("side"), sorted(event["dice"]))
    elif event["type"] in ("moved", "passed"):
        if (event.get("game"), event["side"], sorted(event["dice"])) != unplayed:
            sys.exit(f"event {event['seq']} plays other dice than were rolled")
        unplayed = None
print(f"{draw} draws checked")
