"""Reads `docker compose config --format json` with every profile on, and checks what no rehearsal can show."""

import json
import sys
from collections.abc import Iterator
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import Any


def can_write_to_tmp(service: dict[str, Any]) -> bool:
    mounts = [volume["target"] for volume in service.get("volumes", [])] + service.get("tmpfs", [])
    return not service.get("read_only") or "/tmp" in mounts


def faults(compose: dict[str, Any]) -> Iterator[str]:
    services = compose["services"]
    for name, service in services.items():
        if not can_write_to_tmp(service):
            yield f"{name} cannot write to /tmp, and so cannot start"
        if name != "caddy" and any(port.get("host_ip") != "127.0.0.1" for port in service.get("ports", [])):
            yield f"{name} publishes a port beyond loopback"

    caddy = ip_address(services["caddy"]["networks"]["default"]["ipv4_address"])
    [addresses] = compose["networks"]["default"]["ipam"]["config"]
    if caddy not in ip_network(addresses["subnet"]) or caddy in ip_network(addresses["ip_range"]):
        yield "Caddy's address must be in the network, and not among those that Docker hands out"

    stage = f"FROM {services['postgres']['image']} AS {services['backup']['build']['target']}"
    if stage not in Path("Dockerfile").read_text().splitlines():
        yield "the image for backups must be built on the database's, or its pg_dump may be too old"


def main() -> None:
    if found := list(faults(json.load(sys.stdin))):
        sys.exit("\n".join(found))


if __name__ == "__main__":
    main()
