# Shared by the scripts beside it: a local environment in .venv that is kept up to date.
root=$(cd "$(dirname "$0")/.." && pwd)
venv=$root/.venv

find_python() {
    for python in python3 python3.14 python3.13 python3.12 python3.11 python; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    done
    echo "castdice needs Python 3.11 or newer: https://www.python.org/downloads/" >&2
    exit 1
}

# install_project [EXTRA]: does nothing while pyproject.toml is as it was at the last install.
install_project() {
    stamp=$venv/installed-${1:-play}
    cmp -s "$root/pyproject.toml" "$stamp" && return
    echo "Installing castdice into $venv. This takes a minute, once." >&2
    if [ ! -x "$venv/bin/pip" ]; then
        find_python
        "$python" -m venv "$venv" >&2
    fi
    "$venv/bin/pip" install --quiet --editable "$root${1:+[$1]}" >&2
    cp "$root/pyproject.toml" "$stamp"
    cp "$root/pyproject.toml" "$venv/installed-play"  # an extra includes all that playing needs
}

# install_debian PACKAGE...: fails where there is no apt-get.
install_debian() {
    command -v apt-get >/dev/null || return 1
    sudo=
    [ "$(id -u)" = 0 ] || sudo=sudo
    $sudo apt-get update -qq &&
        $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}
