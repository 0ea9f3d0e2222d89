"""Uses a hosted server as a club's members would, and checks what a proxy in front of it could break."""

import argparse
import io
import json
import os
import ssl
import uuid
import zipfile
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPResponse, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

# Only so that a stream which is held back fails rather than hangs.
PATIENCE = 60
# The burst of the `sign-in` limit. It comes back more slowly than any other that a stranger can use up.
GUESSES = 10


@dataclass
class Site:
    url: str
    authority: str | None


class Client:
    """One connection, from one address."""

    def __init__(self, site: Site, address: str = "127.0.0.1") -> None:
        url, source = urlsplit(site.url), (address, 0)
        self.headers = {"Content-Type": "application/json"}
        if url.scheme == "https":
            tls = ssl.create_default_context(cafile=site.authority)
            self.connection: HTTPConnection = HTTPSConnection(
                url.netloc, timeout=PATIENCE, source_address=source, context=tls
            )
        else:
            self.connection = HTTPConnection(url.netloc, timeout=PATIENCE, source_address=source)

    def send(self, method: str, path: str, body: bytes | None = None) -> HTTPResponse:
        self.connection.request(method, f"/v1/{path}", body, self.headers)
        return self.connection.getresponse()

    def call(self, method: str, path: str, body: dict[str, Any] | None = None) -> dict[str, Any]:
        reply = self.send(method, path, None if body is None else json.dumps(body).encode())
        text = reply.read()
        assert reply.status < 300, (path, reply.status, text)
        return dict(json.loads(text))


def new_name() -> str:
    return f"member-{uuid.uuid4().hex[:12]}"


def sign_up(site: Site) -> Client:
    player = Client(site)
    player.headers["Authorization"] = f"Bearer {player.call('POST', 'players', {'name': new_name()})['token']}"
    return player


def read_up_to(stream: HTTPResponse, seq: int) -> None:
    for line in stream:
        if line == f"id: {seq}\n".encode():
            return
    raise AssertionError(f"the stream ended before event {seq}")


def play_with_a_spectator(site: Site) -> None:
    """No command is sent until the spectator has seen the one before, so a buffered stream stops the match."""
    white, black = sign_up(site), sign_up(site)
    automation = {"auto_roll": True, "auto_forced": True}
    offer = white.call("POST", "matches", {"side": "attacker", "visibility": "public", **automation})
    path = f"matches/{offer['id']}"
    spectator = Client(site)
    # As a browser does, since compressing is one way to hold events back.
    spectator.headers["Accept-Encoding"] = "gzip"
    stream = spectator.send("GET", f"{path}/stream")
    assert (stream.status, stream.getheader("Content-Encoding")) == (200, None), stream.headers

    match = black.call("POST", f"{path}/join?include=plays", automation)
    while match["status"] == "playing":
        read_up_to(stream, match["version"])
        player = white if match["waiting_for"] == "white" else black
        if match["game"]["phase"] == "roll":
            match = player.call("POST", f"{path}/roll?include=plays", {})
        else:
            match = player.call("POST", f"{path}/move?include=plays", {"notation": match["plays"][0]["notation"]})
    read_up_to(stream, match["version"])
    assert match["result"]["reason"] == "score", match
    print(f"  A match was played, and its {match['version']} events were streamed as they happened.")


def import_a_large_zip(site: Site) -> None:
    batch = io.BytesIO()
    with zipfile.ZipFile(batch, "w") as files:
        files.write("tests/match_files/fixtures/short-match.mat")
        files.writestr("padding", os.urandom(5 << 20))
    player = sign_up(site)
    player.headers["Content-Type"] = "application/zip"
    reply = player.send("POST", "imports/batch", batch.getvalue())
    text = reply.read()
    assert reply.status == 200 and b'"outcome":"imported"' in text, (reply.status, text)
    print("  A zip of 5 MB was imported.")


def guess_password(client: Client, name: str) -> int:
    reply = client.send("POST", "tokens", json.dumps({"name": name, "password": "a wrong guess"}).encode())
    reply.read()
    return reply.status


def use_up_limit(site: Site, address: str, name: str) -> None:
    """Each guess claims to come from somewhere new, which must not help."""
    client = Client(site, address)
    statuses = []
    for number in range(2 * GUESSES):
        client.headers["X-Forwarded-For"] = f"192.0.2.{number}"
        statuses.append(guess_password(client, name))
    assert statuses[:GUESSES] == [401] * GUESSES and 429 in statuses, f"X-Forwarded-For was believed: {statuses}"
    print("  A client that forged X-Forwarded-For met its limit all the same.")


def check_separate_limits(site: Site) -> None:
    name = new_name()
    use_up_limit(site, "127.0.0.2", name)
    assert guess_password(Client(site, "127.0.0.3"), name) == 401, "two clients share a limit"
    print("  Another client had a limit of its own.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("authority", nargs="?", help="the only certificate to trust")
    parser.add_argument("--forge-from", metavar="ADDRESS", help="only try to forge X-Forwarded-For, from there")
    arguments = parser.parse_args()
    site = Site(arguments.url, arguments.authority)
    if arguments.forge_from:
        use_up_limit(site, arguments.forge_from, new_name())
        return
    assert Client(site).call("GET", "server")["mail"], "the settings for mail did not reach the server"
    play_with_a_spectator(site)
    import_a_large_zip(site)
    check_separate_limits(site)


if __name__ == "__main__":
    main()
