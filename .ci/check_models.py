"""Checks that each generated client has one model for each schema, with exactly that schema's fields.

A generator that cannot express a schema does not fail: it writes an empty model, merges several,
or makes one up.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Client(NamedTuple):
    """Where a client's models are, and the patterns that find a model's name and its fields' names in JSON."""

    files: str
    model: str
    field: str


CLIENTS = {
    "Kotlin": Client(
        "target/clients/kotlin/src/main/kotlin/**/models/*.kt", r"^(?:data )?class (\w+)", r'@Json\(name = "(\w+)"\)'
    ),
    "Swift": Client(
        "target/clients/swift/Sources/*/Models/*.swift", r"^public struct (\w+)", r'^ {8}case (?:\w+ = ")?(\w+)"?$'
    ),
    "Dart": Client(
        "target/clients/dart/lib/src/model/*.dart", r"^abstract class (\w+)", r"@BuiltValueField\(wireName: r'(\w+)'\)"
    ),
    "TypeScript": Client("openapi/example/src/kotra/models/*.ts", r"^export interface (\w+)", r"\bjson\['(\w+)'\]"),
}

Models = dict[str, set[str]]


def models_of(client: Client) -> Models:
    models: Models = {}
    for file in Path().glob(client.files):
        source = file.read_text(encoding="utf-8")
        for name in re.findall(client.model, source, re.MULTILINE):
            models[name] = set(re.findall(client.field, source, re.MULTILINE))
    return models


def faults(schemas: Models, models: Models) -> Iterator[str]:
    for name in sorted(schemas.keys() | models.keys()):
        if name not in schemas:
            yield f"the model {name} has no schema"
        elif not models.get(name):
            yield f"the model {name} is missing or empty"
        elif different := schemas[name] ^ models[name]:
            yield f"the model {name} differs from its schema in {sorted(different)}"


def main() -> None:
    document = json.loads(Path("openapi/openapi.json").read_bytes())
    schemas = {name: set(schema.get("properties", ())) for name, schema in document["components"]["schemas"].items()}
    found = [
        f"{language}: {fault}" for language, client in CLIENTS.items() for fault in faults(schemas, models_of(client))
    ]
    if found:
        sys.exit("\n".join(found))
    print(f"{', '.join(CLIENTS)}: each has the {len(schemas)} models of the document")


if __name__ == "__main__":
    main()
