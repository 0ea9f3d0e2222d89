"""Real players and matches for Schemathesis, so that its requests get past 401, 404 and 409.

All but rated matches use manual dice, which makes a scene the same in every run.
"""

import itertools
import os
from dataclasses import dataclass, field
from typing import Any

import requests

OPERATOR_KEY = os.environ["KOTRA_OPERATOR_KEY"]
ROLLOUT = {"xgid": "XGID=-ABB-------------------bc-:0:0:1:00:0:0:0:0:10", "trials": 2}
BROWSER = {
    "kind": "web_push",
    "endpoint": f"{os.environ['KOTRA_PUSH_ORIGINS']}/push",
    "p256dh": "BGsX0fLhLEJH-Lzm5WOkQPJ3A32BLeszoPShOUXYmMKWT-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU",
    "auth": "A" * 22,
}
PASSWORD = "correct horse"

Json = dict[str, Any]
Command = tuple[str, str, Json]

JOINED: list[Command] = [("black", "join", {})]
BLACK_TO_MOVE = [*JOINED, ("white", "roll", {"dice": [1, 3]})]
WHITE_TO_ROLL = [*BLACK_TO_MOVE, ("black", "move", {"notation": "8/5 6/5"})]
DOUBLED = [*WHITE_TO_ROLL, ("white", "double", {})]
RESIGNED = [*WHITE_TO_ROLL, ("white", "resign", {})]
FINISHED = [*DOUBLED, ("black", "take", {}), ("white", "messages", {"text": "well played"}), ("white", "forfeit", {})]

# The commands that lead to a match in which an operation can succeed, and the side that then calls it.
LEAD_UPS: dict[str, tuple[list[Command], str]] = {
    "join_match": ([], "black"),
    "cancel_match": ([], "white"),
    "play_move": (BLACK_TO_MOVE, "black"),
    "roll": (WHITE_TO_ROLL, "white"),
    "offer_double": (WHITE_TO_ROLL, "white"),
    "resign": (WHITE_TO_ROLL, "white"),
    "take_double": (DOUBLED, "black"),
    "drop_double": (DOUBLED, "black"),
    "accept_resignation": (RESIGNED, "black"),
    "decline_resignation": (RESIGNED, "black"),
    "forfeit": (JOINED, "white"),
    "add_entropy": (JOINED, "white"),
    "set_automation": (JOINED, "white"),
    "give_time": (JOINED, "white"),
    "send_message": (JOINED, "white"),
    "mark_messages_read": ([*JOINED, ("black", "messages", {"text": "hello"})], "white"),
}

http = requests.Session()
numbers = itertools.count()
turns = itertools.count()


@dataclass
class Scene:
    """A caller's token, the values for a path's parameters, and perhaps a body or a query that succeeds."""

    token: str
    path: dict[str, str] = field(default_factory=dict)
    body: Json | None = None
    query: Json | None = None


def call(path: str, token: str | None = None, body: Json | None = None, method: str | None = None) -> Json:
    """By default it posts the body, or reads the path if there is none."""
    method = method or ("GET" if body is None else "POST")
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    reply = http.request(method, f"{os.environ['KOTRA_URL']}/v1{path}", headers=headers, json=body, timeout=30)
    if not reply.ok:
        raise RuntimeError(f"{method} {path}: {reply.text}")
    return dict(reply.json()) if reply.content else {}


def sign_up(password: str | None = None) -> Json:
    return call("/players", body={"name": f"player-{next(numbers)}", "password": password})


def new_match(white: Json, black: Json, commands: list[Command], **settings: object) -> str:
    clock = {"delay_seconds": 86400, "reserve_seconds": 86400}
    usual = {"variant": "backgammon", "length": 5, "side": "white", "dice_source": "manual", "clock": clock}
    match = call("/matches", white["token"], usual | settings | {"opponent": black["player"]["id"]})
    for side, command, body in commands:
        call(f"/matches/{match['id']}/{command}", (white if side == "white" else black)["token"], body)
    return str(match["id"])


def win_rated(white: Json, black: Json) -> None:
    """Black makes a play first, or no rating would move."""
    path = f"/matches/{new_match(white, black, JOINED, rated=True, dice_source='server')}"
    if call(path, black["token"])["waiting_for"] == "white":
        make_a_play(path, white)
    make_a_play(path, black)
    call(f"{path}/forfeit", black["token"], {})


def make_a_play(path: str, player: Json) -> None:
    match = call(f"{path}?include=plays", player["token"])
    if "roll" in match["actions"]:
        match = call(f"{path}/roll?include=plays", player["token"], {})
    call(f"{path}/move", player["token"], {"notation": match["plays"][0]["notation"]})


def leave_a_bar() -> str:
    session = call("/operator/tokens", OPERATOR_KEY, {"external_id": f"login-{next(numbers)}"})
    path = f"/operator/players/{session['player']['id']}"
    call(path, OPERATOR_KEY, {"muted_until": "2999-01-01", "reason": "rude"}, "PATCH")
    call(path, OPERATOR_KEY, method="DELETE")
    return str(call("/operator/bars", OPERATOR_KEY)["items"][0]["id"])


def set_up_tournament(scene: Scene, operation: str, organiser: Json, entrant: Json) -> None:
    """One over the board, which the organiser's command or the entrant's can change."""
    scene.body = {"name": "Cup", "format": "knockout", "visibility": "public", "over_the_board": True}
    scene.path["id"] = call("/tournaments", organiser["token"], scene.body)["id"]
    path = f"/tournaments/{scene.path['id']}"
    for player in (entrant, sign_up()):
        call(f"{path}/join", player["token"], {})
    if operation in ("report_result", "clear_result", "get_tournament", "get_tournament_results", "list_tournaments"):
        call(f"{path}/start", organiser["token"], {})
    match operation:
        case "withdraw_from_tournament":
            scene.token, scene.body = entrant["token"], None
        case "remove_from_tournament":
            scene.body = {"player": entrant["player"]["name"]}
        case "report_result":
            scene.path["number"], scene.body = "1", {"winner": "white"}
        case "clear_result":
            scene.path["number"], scene.body = "1", None
        case "add_entrant":
            scene.body = {"name": "Jón"}
        case "change_tournament":
            scene.body = {"name": "Plate"}
        case "join_tournament":
            scene.body = {}
        case (
            "start_tournament" | "cancel_tournament" | "get_tournament" | "get_tournament_results" | "list_tournaments"
        ):
            scene.body = None


def scene_for(operation: str, is_read: bool, is_operators: bool) -> Scene:
    """Every scene has players of its own, so an operation may rename, block or delete them."""
    white, black = sign_up(), sign_up()
    scene = Scene(white["token"], {"player": (white if is_read else black)["player"]["name"], "variant": "backgammon"})
    if operation in LEAD_UPS:
        commands, caller = LEAD_UPS[operation]
        scene.token = (white if caller == "white" else black)["token"]
        scene.path["id"] = new_match(white, black, commands)
    elif is_read or operation in ("rematch", "delete_import", "change_import", "request_analysis", "answer_card"):
        scene.path["id"] = new_match(white, black, FINISHED)
    if is_read:
        # Something for each list: a rating, and an inbox that opens the player's stream.
        win_rated(white, black)
        new_match(black, white, BLACK_TO_MOVE)

    if "tournament" in operation or operation in ("report_result", "clear_result", "add_entrant"):
        set_up_tournament(scene, operation, white, black)

    match operation:
        case "play_move":
            scene.body = {"notation": "24/20"}
        case "roll":
            scene.body = {"dice": [6, 6]}
        case "list_legal_plays" | "get_evaluation":
            variants = call("/variants")["items"]
            variant = variants[next(turns) % len(variants)]
            scene.path["variant"] = variant["variant"]
            scene.body = {"board": variant["setups"][0]["board"], "turn": "white", "dice": [6, 1]}
        case "request_rollout":
            scene.body = ROLLOUT
        case "get_rollout":
            scene.path["id"] = call("/variants/backgammon/rollouts", scene.token, ROLLOUT)["id"]
        case "get_analysis" | "search_decisions" | "list_cards" | "answer_card":
            call(f"/matches/{scene.path['id']}/analysis", scene.token, {})
            call(f"/matches/{scene.path['id']}/analysis?wait=20", scene.token)
            if operation == "answer_card":
                scene.path["id"], scene.body = call("/me/practice", scene.token)["items"][0]["id"], {"action": "double"}
        case "renew_offer":
            scene.path["id"] = new_match(white, black, [], expires_in_seconds=600)
        case "send_message":
            scene.body = {"text": "hello"}
        case "mark_messages_read" | "sync_matches":
            scene.body = {}
        case "sign_in":
            scene.body = {"name": sign_up(PASSWORD)["player"]["name"], "password": PASSWORD}
        case "get_position_picture":
            scene.query = {"xgid": ROLLOUT["xgid"]}
        case "add_device":
            scene.body = BROWSER
        case "list_devices" | "remove_device":
            scene.path["id"] = call("/me/devices", scene.token, BROWSER)["id"]
        case "revoke_token":
            scene.path["id"] = white["token_id"]
        case "delete_import" | "change_import":
            scene.body = {"side": "white"} if operation == "change_import" else None
            record = call(f"/matches/{scene.path['id']}/record.json", scene.token)
            scene.path["id"] = call("/imports", scene.token, record)["id"]
        case "start_vacation":
            scene.body = {"until": call(f"/matches/{new_match(white, black, [])}", scene.token)["expires_at"]}
        case "file_report":
            scene.body = {"player": black["player"]["name"], "text": "rude"}
        case "resolve_report":
            scene.path["id"] = call("/reports", scene.token, {"player": black["player"]["name"], "text": "rude"})["id"]
            scene.body = {}
        case "change_player":
            scene.body = {"muted_until": "2999-01-01T00:00:00Z", "reason": "rude"}
        case "recover_account":
            scene.body = {}
        case "arrange_match":
            scene.body = {"white": white["player"]["name"], "black": black["player"]["name"]}
        case "void_match":
            scene.path["id"], scene.body = new_match(white, black, FINISHED), {"reason": "a program"}
        case "void_wins":
            win_rated(black, white)
            scene.body = {"reason": "a program"}
        case "list_bars" | "lift_bar":
            scene.path["id"] = leave_a_bar()
    if is_operators:
        scene.token = OPERATOR_KEY
    return scene
