# shellcheck shell=bash
# What scripts/run and scripts/test need, sourced by both. Everything here prints to standard error,
# which leaves standard output to Kotra.

say() {
    printf '%s\n' "$@" >&2
}

fail() {
    say "$@"
    exit 1
}

has() {
    command -v "$1" >/dev/null
}

require_toolchain() {
    # A shell that was open when rustup ran does not have it on its PATH yet.
    has cargo || PATH=$PATH:${CARGO_HOME:-${HOME:-}/.cargo}/bin
    has cargo || fail "Kotra is built with Rust, and cargo is not installed." \
        "Install it from https://rustup.rs and run this again."
    cc --version >/dev/null 2>&1 || fail "Rust needs a C compiler, and cc is not installed. Install it with one of" \
        "  sudo apt-get install build-essential" \
        "  sudo dnf install gcc" \
        "  xcode-select --install"
}

# Where PostgreSQL from conda-forge goes. It runs as another user than root, who cannot enter /root.
conda_prefix() {
    if ((EUID == 0)); then echo /opt/kotra-postgresql; else echo "${HOME:-}/.local/share/kotra-postgresql"; fi
}

# Looks where src/postgres/programs.rs does.
has_postgres() {
    local dirs dir
    IFS=: read -ra dirs <<<"$PATH"
    dirs+=(
        /usr/lib/postgresql/*/bin /usr/pgsql-*/bin /usr/local/pgsql*/bin /opt/kotra-postgresql/bin
        {/opt/homebrew,/usr/local,/home/linuxbrew/.linuxbrew}/opt/postgresql*/bin
        "${CONDA_PREFIX:-}/bin" "$(conda_prefix)/bin"
    )
    for dir in "${dirs[@]}"; do
        [[ $EUID == 0 && $dir == /root/* ]] && continue
        [[ $dir == /* && -x $dir/postgres && -x $dir/initdb ]] && return 0
    done
    return 1
}

install_with_apt() {
    has apt-get || return 1
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || as_root=(sudo -n "${as_root[@]}")
    "${as_root[@]}" true 2>/dev/null || return 1
    say "Installing PostgreSQL with apt."
    # One unreachable source fails the update, but need not fail the installation.
    "${as_root[@]}" apt-get update -q || true
    "${as_root[@]}" apt-get install -qy --no-install-recommends postgresql
}

install_with_homebrew() {
    has brew && ((EUID != 0)) || return 1
    say "Installing PostgreSQL with Homebrew."
    brew install postgresql@17
}

install_with_conda() {
    local conda
    for conda in micromamba "${MAMBA_EXE:-}" mamba conda "${CONDA_EXE:-}"; do
        has "$conda" || continue
        say "Installing PostgreSQL from conda-forge into $(conda_prefix)."
        (umask 022 && "$conda" create -qy -p "$(conda_prefix)" --override-channels -c conda-forge postgresql) && return 0
    done
    return 1
}

require_postgres() {
    # Kotra itself reports a KOTRA_PG_BIN that is wrong.
    if [[ -n ${KOTRA_PG_BIN:-} ]] || has_postgres; then return; fi
    local install
    for install in install_with_apt install_with_homebrew install_with_conda; do
        "$install" >&2 </dev/null && has_postgres && return
    done
    fail "Kotra needs PostgreSQL's programs, and could not install them. Install them with one of" \
        "  sudo apt-get install postgresql" \
        "  sudo dnf install postgresql-server postgresql-contrib" \
        "  brew install postgresql@17" \
        "  conda install -c conda-forge postgresql" \
        "or set KOTRA_PG_BIN to the folder that holds initdb and postgres."
}
