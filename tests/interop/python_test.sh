#!/usr/bin/env bash
# A wheel of this build, installed in a new environment, passes its tests, the manual's examples and mypy.
# shellcheck source=tests/interop/wheel_support.sh
source "$(dirname "$0")/wheel_support.sh"

# This build stands in for the static one, which pip_test.sh tries.
mkdir build
ln -s "$WALKBAKE_BUILD" build-static
touch build/walkbake-0.0.1-py3-none-any.whl
quietly make -C "$WALKBAKE_SOURCE" --assume-old=static wheel BUILD="$work/build" SETUP=true
wheel=build/walkbake-$("$WALKBAKE_BUILD/walkbake" --version | cut -d' ' -f2)-py3-none-linux_$(uname -m).whl
expect "the one wheel, whose tag says that it needs this machine's libraries" "$(echo build/*)" "$wheel"
new_environment venv
quietly venv/bin/python -m pip install "$wheel"
run_tests venv/bin/python
quietly venv/bin/python -c "import PIL, pygame" # Or their tests were skipped.

mypy=(mypy --strict --python-version 3.9 --python-executable venv/bin/python)
quietly "${mypy[@]}" examples.py samples/slimes/game.py
echo 'import walkbake as wb; wb.Map([[0]]).body().path((0, 0), (1, 1)).length' >wrong.py
expect "what mypy makes of a path that may be None" "$("${mypy[@]}" wrong.py | grep -c union-attr)" 1
