"""Puts each request from Schemathesis into a scene where it can succeed, and notes the operations that never do."""

import atexit
import random
from pathlib import Path
from typing import Any

import schemathesis
from fuzz_scenes import Json, Scene, scene_for
from schemathesis import Case, HookContext, Response

# Nearly every made-up value of these is refused, which would hide the rest of the request.
BRITTLE = {"If-Match", "Last-Event-ID", "include", "cursor", "at", "position", "dice", "as"}

# In OpenAPI 3.1 a stream's schema is that of its whole text, but Schemathesis applies it to each message.
MESSAGE = {
    "type": "object",
    "required": ["event", "data"],
    "properties": {
        "event": {"enum": ["event", "match", "chat"]},
        "data": {
            "type": "string",
            "contentMediaType": "application/json",
            "contentSchema": {
                "anyOf": [{"$ref": f"#/components/schemas/{name}"} for name in ("MatchEvent", "Match", "ChatMessage")]
            },
        },
    },
}

# Each needs a mail server or an issuer to succeed, or only redirects. tests/api/reaching has them.
OUT_OF_REACH = {"request_recovery", "confirm_email", "add_identity", "remove_identity", "open_page_to_stop_mail"}

chance = random.Random(1)
scenes: dict[str, Scene] = {}
# Each operation, until it has succeeded once.
unreached: set[str] = set()
atexit.register(lambda: Path("unreached").write_text(" ".join(sorted(unreached - OUT_OF_REACH))))


def operation_of(case: Case[Any]) -> str:
    return str(case.operation.definition.raw["operationId"])


@schemathesis.hook
def before_load_schema(context: HookContext, document: Json) -> None:
    for operation in (operation for item in document["paths"].values() for operation in item.values()):
        unreached.add(operation["operationId"])
        if stream := operation["responses"].get("200", {}).get("content", {}).get("text/event-stream"):
            stream["schema"] = MESSAGE
    # Clients must allow for new fields, but this server must send none that it does not describe.
    for schema in document["components"]["schemas"].values():
        schema["additionalProperties"] = False


@schemathesis.hook
def before_call(context: HookContext, case: Case[Any], kwargs: Json) -> None:
    operation = operation_of(case)
    if operation not in scenes:
        is_read, is_operators = case.operation.method.upper() == "GET", case.operation.path.startswith("/v1/operator/")
        scenes[operation] = scene_for(operation, is_read, is_operators)
    scene = scenes[operation]

    def mend(share: float) -> bool:
        """Whether to put a part of the request right: always until the operation has succeeded, and then by chance."""
        return operation in unreached - OUT_OF_REACH or chance.random() < share

    kwargs["allow_redirects"] = False
    case.headers.pop("Authorization", None)
    if mend(0.95):
        case.headers["Authorization"] = f"Bearer {scene.token}"
    for name in case.path_parameters:
        if name in scene.path and mend(0.85):
            case.path_parameters[name] = scene.path[name]
    for parameters in (case.headers, case.query):
        for name in [name for name in parameters if name in BRITTLE and mend(0.7)]:
            del parameters[name]
    if any(parameter.name == "include" for parameter in case.operation.query) and mend(0.5):
        case.query.setdefault("include", "plays,tree")
    if scene.query is not None and mend(0.2):
        case.query = dict(scene.query)
    if scene.body is not None and mend(0.2):
        case.body, case.media_type = scene.body, "application/json"

    # Nobody moves in a scene, so a wait would last its whole length.
    if str(case.query.get("wait")) in map(str, range(2, 61)):
        case.query["wait"] = 1


@schemathesis.hook
def after_call(context: HookContext, case: Case[Any], response: Response) -> None:
    if response.status_code < 300:
        unreached.discard(operation_of(case))
        if case.method.upper() != "GET":
            del scenes[operation_of(case)]
