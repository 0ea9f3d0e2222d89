# shellcheck shell=bash
# Makes the namespaces that .ci/deployment gives a rehearsal into a server with the program installed.
# shellcheck source=.ci/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../common.sh"

(($$ == 1)) || fail "This changes /etc and /var, so only .ci/deployment may run it, in namespaces of its own."

export NAME=club.test no_proxy='*'
unset DATABASE_URL KOTRA_DATABASE_URL
umask 022

# Whatever is written to these folders goes to memory, and ends with the rehearsal.
mount -t tmpfs tmpfs /run
for folder in /etc /usr/local/bin /var; do
    mkdir -p "/run/changes$folder" "/run/overlay$folder"
    mount -t overlay overlay -o "lowerdir=$folder,upperdir=/run/changes$folder,workdir=/run/overlay$folder" "$folder"
done
install "$KOTRA_BIN" /usr/local/bin/kotra

# The only network is loopback, so no certificate authority or mail server can be reached.
ip link set lo up
echo "127.0.0.1 localhost $NAME" >/etc/hosts

install -D /dev/null /run/logs/waiting
trap '(($? == 0)) || tail --lines 8 /run/logs/* >&2' EXIT

# Runs the `bash` block under a heading of the page.
follow_page() {
    local block
    # shellcheck disable=SC2016 # The backquotes are Markdown's.
    block=$(sed -n "/^## $1\$/,/^## /p" docs/hosting.md | sed -n '/^```bash$/,/^```$/{/^```/d;p}')
    [[ -n $block ]] || fail "docs/hosting.md has no commands under $1."
    bash -euo pipefail -c "$block"
}

fill_in_mail() {
    sed -i 's/^#KOTRA_/KOTRA_/' "$1"
}

# Its warnings, such as of a misspelt setting, do not change its status.
verify_units() {
    local complaints
    complaints=$(systemd-analyze verify /etc/systemd/system/kotra* 2>&1) || fail "$complaints"
    ! grep kotra <<<"$complaints" || fail "systemd-analyze objects to the units."
}

# The real Caddyfile, with certificates from Caddy's own authority.
cat >/etc/caddy/Caddyfile.local <<'END'
{
	local_certs
	skip_install_trust
}
import Caddyfile
END

declare -A started

start() {
    "${@:2}" &>"/run/logs/$1" &
    started[$1]=$!
}

stop() {
    local name
    for name in "$@"; do
        kill "${started[$name]}"
        wait "${started[$name]}"
        unset "started[$name]"
    done
}

wait_until() {
    local deadline=$((SECONDS + 120)) name
    until "$@" &>/run/logs/waiting; do
        for name in "${!started[@]}"; do
            kill -0 "${started[$name]}" || fail "$name has ended."
        done
        ((SECONDS < deadline)) || fail "This never succeeded: $*"
        sleep 0.2
    done
}

# Uses the site as its members would, trusting only the given authority.
visit() {
    wait_until curl --fail --silent --show-error --cacert "$1" "https://$NAME/readyz"
    python3 .ci/hosting/visit.py "https://$NAME" "$1"
}

expect() {
    [[ $1 == *"$2"* ]] || fail "Expected \"$2\" in:" "$1"
}
