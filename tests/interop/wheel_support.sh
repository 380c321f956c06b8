# shellcheck shell=bash
# What the tests of the Python package share.
# shellcheck source=tests/interop/support.sh
source "$(dirname "$0")/support.sh"
export PYTHONDONTWRITEBYTECODE=1 PYGAME_HIDE_SUPPORT_PROMPT=1 PIP_NO_INDEX=1 PIP_NO_CACHE_DIR=1
unset PYTHONPATH

# new_environment FOLDER: a virtual environment that sees Debian's NumPy and pip.
new_environment() {
    /usr/bin/python3 -m venv --system-site-packages --without-pip "$1"
}

# run_tests PYTHON: the package's tests and the manual's examples, on what that Python has installed.
run_tests() {
    quietly "$1" -m unittest discover --start-directory "$WALKBAKE_SOURCE/tests/python"
    echo "ok: $("$1" --version): $(tail -n 3 "$work/log" | xargs)"

    ln -sfn "$WALKBAKE_SOURCE/samples" samples
    awk '/^```/ { inside = /^```python$/; next } inside' "$WALKBAKE_SOURCE/docs/python.md" >examples.py
    sed -n 's/^def \(test_.*()\).*/\1/p' examples.py >calls.py
    cat examples.py calls.py | quietly "$1" -
    quietly "$1" -m walkbake replay samples/valley/valley.world.json --trace inn.trace.json
    echo "ok: the manual's examples"
}
