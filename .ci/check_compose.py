"""Reads `docker-compose config`, and checks that each of Kotra's containers can write to /tmp."""

import sys
from typing import Any

import yaml  # type: ignore[import-untyped]


def can_write_to_tmp(service: dict[str, Any]) -> bool:
    mounts = [*service.get("volumes", []), *service.get("tmpfs", [])]
    return not service.get("read_only") or any("/tmp" in mount.split(":") for mount in mounts)


def main() -> None:
    services = yaml.safe_load(sys.stdin)["services"]
    built = {name: service for name, service in services.items() if "build" in service}
    if not built:
        sys.exit("no service is built from the Dockerfile")
    if unable := [name for name, service in built.items() if not can_write_to_tmp(service)]:
        sys.exit(f"these cannot write to /tmp, and so cannot start: {', '.join(unable)}")
    print(f"{', '.join(built)}: each can write to /tmp")


if __name__ == "__main__":
    main()
