#!/usr/bin/env bash
# pip builds the last commit from its git URL, with no index. That build's wheel serves other machines and Pythons.
# shellcheck source=tests/interop/wheel_support.sh
source "$(dirname "$0")/wheel_support.sh"

if [[ ! -e $WALKBAKE_SOURCE/.git ]]; then
    echo "skipped: this is not a git checkout"
    exit 77
fi
url=git+file://$WALKBAKE_SOURCE@$(git -C "$WALKBAKE_SOURCE" rev-parse HEAD)

# It is a whole build, but the quickest that there is.
export CMAKE_ARGS="-DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=None -DWALKBAKE_UNITY=WHOLE -DWALKBAKE_WASM=OFF"
new_environment venv
quietly venv/bin/python -m pip install --dry-run --no-build-isolation "$url"
quietly venv/bin/python -m pip install --config-settings "build-dir=$work/build" "$url"
try_program "$work/venv/bin/walkbake"
expect "a path" "$(venv/bin/python -c 'import walkbake as wb; print(wb.Map([[0] * 9], tile=2).body().path((0, 0), (17, 0)).cost)')" 8.0

wheel=$(/usr/bin/python3 "$WALKBAKE_SOURCE/tools/python/packaging/backend.py" build/installed .)
[[ $wheel =~ -py3-none-manylinux_2_([0-9]+)_$(uname -m).whl$ ]] || fail "the wheel is $wheel"
promised=${BASH_REMATCH[1]}
/usr/bin/python3 -m zipfile -e "$wheel" unpacked
expect "what the binaries need but glibc and libgcc" \
    "$(objdump -p unpacked/walkbake/{walkbake,libwalkbake.so} | awk '$1 == "NEEDED" && $2 !~ /^(libc|libm|libgcc_s)\.so|^ld-/')" ""
expect "the newest glibc that they call" \
    "$(objdump -T unpacked/walkbake/libwalkbake.so | grep -oP 'GLIBC_2\.\K[0-9]+' | sort -n | tail -n 1)" "$promised"
compgen -G 'unpacked/*.dist-info/licenses/libfmt*' >/dev/null || fail "the wheel lacks the licences of what is linked in"

if ! micromamba create --quiet --yes --prefix "$work/oldest" --channel conda-forge python=3.9 numpy pip; then
    echo "Skipped: the wheel on Python 3.9, which needs micromamba and conda-forge."
    exit 77
fi
quietly oldest/bin/python -m pip install "$wheel"
run_tests oldest/bin/python
