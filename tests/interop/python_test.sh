#!/usr/bin/env bash
# A wheel of this build, installed in a new environment, passes its tests, the manual's examples and mypy.
# shellcheck source=tests/interop/wheel_support.sh
source "$(dirname "$0")/wheel_support.sh"

quietly cmake --install "$WALKBAKE_BUILD" --strip --prefix installed
wheel=$(/usr/bin/python3 "$WALKBAKE_SOURCE/tools/python/packaging/backend.py" installed .)
expect "the tag of a program that needs this machine's libraries" "${wheel##*-}" "linux_$(uname -m).whl"
new_environment venv
quietly venv/bin/python -m pip install "$wheel"
run_tests venv/bin/python
quietly venv/bin/python -c "import PIL, pygame" # Or their tests were skipped.

mypy=(mypy --strict --python-version 3.9 --python-executable venv/bin/python)
quietly "${mypy[@]}" examples.py samples/slimes/game.py
echo 'import walkbake as wb; wb.Map([[0]]).body().path((0, 0), (1, 1)).length' >wrong.py
expect "what mypy makes of a path that may be None" "$("${mypy[@]}" wrong.py | grep -c union-attr)" 1
