"""Checks that each generated client has one model for each schema, with exactly that schema's fields.

A generator that cannot express a schema does not fail: it writes an empty model, merges several,
or makes one up. Nor does it know which names a Flutter app has already.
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
    "Dart": Client("target/clients/dart/lib/model/*.dart", r"^class (\w+)", r"\bjson\[r'(\w+)'\] = "),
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


def named_for_dart(schemas: Models) -> Models:
    settings = Path("openapi/generators/dart.yaml").read_text(encoding="utf-8")
    renamed = dict(re.findall(r"^  (\w+): (\w+)$", settings.partition("modelNameMappings:")[2], re.MULTILINE))
    return {renamed.get(name, name): fields for name, fields in schemas.items()}


def flutter_names() -> set[str]:
    listed = Path(".ci/flutter_names.txt").read_text(encoding="utf-8")
    return set(re.sub(r"#.*", "", listed).split())


def main() -> None:
    document = json.loads(Path("openapi/openapi.json").read_bytes())
    schemas = {name: set(schema.get("properties", ())) for name, schema in document["components"]["schemas"].items()}
    found: list[str] = []
    for language, client in CLIENTS.items():
        expected = named_for_dart(schemas) if language == "Dart" else schemas
        found += (f"{language}: {fault}" for fault in faults(expected, models_of(client)))
    taken = flutter_names() & models_of(CLIENTS["Dart"]).keys()
    found += (f"Dart: Flutter has its own {name}, so rename the model in dart.yaml" for name in sorted(taken))
    if found:
        sys.exit("\n".join(found))
    print(f"{', '.join(CLIENTS)}: each has the {len(schemas)} models of the document")


if __name__ == "__main__":
    main()
