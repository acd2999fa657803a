# Sourced by the other scripts, which set $root. Makes sure of .venv, and leaves its Python in $python.

python="$root/.venv/bin/python"

# prepare run|dev: a stamp is a copy of pyproject.toml, so the usual case costs no start of Python.
prepare() {
    if [ -x "$python" ] && [ "$(cat "$root/.venv/feltwork-root" 2>/dev/null)" = "$root" ] &&
        cmp -s "$root/pyproject.toml" "$root/.venv/feltwork-$1.toml"; then
        return
    fi
    for candidate in "${PYTHON:-python3}" python python3.14 python3.13 python3.12 python3.11 python3.15; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1; then
            "$candidate" "$root/scripts/prepare.py" "$root" "$1" </dev/null >&2 || exit 1
            return
        fi
    done
    echo "Feltwork needs Python 3.11 or later, and found none." >&2
    echo "Install one from https://www.python.org/downloads/, or name yours: PYTHON=/path/to/python $0" >&2
    exit 1
}
