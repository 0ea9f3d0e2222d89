# shellcheck shell=bash
# Sourced by each step, so that any of them can be run alone. Steps work from the repository's root.

set -euo pipefail
CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.."
# shellcheck source=scripts/prerequisites.sh
source scripts/prerequisites.sh

# Debian keeps gnubg in /usr/games, and pgbouncer and nginx in /usr/sbin.
PATH=$PWD/target/ci/venv/bin:$PATH:/usr/games:/usr/sbin

# Steps that run side by side take turns to install.
in_turn() {
    mkdir -p target/ci
    (flock 9 && "$@") 9>"target/ci/$1.lock"
}

install_package() {
    say "Installing $* with apt."
    apt-get update -qq || true
    DEBIAN_FRONTEND=noninteractive apt-get install -qqy --no-install-recommends "$@" >&2
}

# Installs a Debian package unless its program is there already.
require_program() {
    local program=$1 package=${2:-$1}
    has "$program" || in_turn install_package "$package"
}

install_python_tools() {
    local venv=target/ci/venv
    cmp -s .ci/requirements.txt "$venv/requirements.txt" && return
    python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet --no-compile --disable-pip-version-check --requirement .ci/requirements.txt
    cp .ci/requirements.txt "$venv"
}

require_python_tools() {
    in_turn install_python_tools
}

# What the programs in tests/peers need. Google publishes FCM's discovery document in its Python client.
install_peers() {
    # Installing again would empty the folder under a step that is using it.
    if ! cmp -s tests/peers/{,node_modules/}package-lock.json; then
        npm ci --prefix tests/peers --ignore-scripts --no-audit --no-fund
        cp tests/peers/package-lock.json tests/peers/node_modules
    fi
    [[ -s $KOTRA_FCM_DISCOVERY ]] && return
    pip download --quiet --disable-pip-version-check --no-deps --dest target/ci google-api-python-client==2.204.1
    unzip -p target/ci/google_api_python_client-2.204.1-*.whl '*/fcm.v1.json' >"$KOTRA_FCM_DISCOVERY"
}

require_peers() {
    export KOTRA_FCM_DISCOVERY=$PWD/target/ci/fcm.v1.json FAULT_RUN_NOTICES=1
    require_program node nodejs
    require_program npm
    require_program openssl
    require_program unzip
    require_python_tools
    in_turn install_peers
}

# Serves an empty database without rate limits until the step ends, and sets `server_url`.
# KOTRA_BIN names a program to use in place of a debug build.
start_server() {
    require_postgres
    if [[ -z ${KOTRA_BIN:-} ]]; then
        require_toolchain
        cargo build --locked
    fi
    server_dir=$(mktemp -d)
    # Run as root, Kotra starts PostgreSQL as another user, who must be able to enter.
    chmod 755 "$server_dir"
    mkfifo "$server_dir/greeting"
    env -u DATABASE_URL -u KOTRA_DATABASE_URL "${KOTRA_BIN:-target/debug/kotra}" \
        --data-dir "$server_dir/data" --listen 127.0.0.1:0 --rate-limit off >"$server_dir/greeting" 2>"$server_dir/log" &
    server_pid=$!
    trap stop_server EXIT
    local greeting
    exec 3<"$server_dir/greeting"
    read -r -t 120 -u 3 greeting || fail "The server did not start."
    # shellcheck disable=SC2034 # The step reads it.
    server_url=${greeting##* }
}

stop_server() {
    kill "$server_pid" || true
    wait "$server_pid" || true
    grep -v '"level":"INFO"' "$server_dir/log" >&2 || true
    rm -rf "$server_dir"
}
