# shellcheck shell=bash
# What the tests of the programs for other systems share. The argument is that build, and WALKBAKE_BUILD the native one.

build=$(realpath "$1")
# shellcheck source=tests/interop/support.sh
source "$(dirname "$0")/../interop/support.sh"

# use_program WORD...: from here on, `walkbake` runs that command.
use_program() {
    mkdir -p "$work/bin"
    printf '#!/bin/sh\nexec %s "$@"\n' "${*@Q}" >"$work/bin/walkbake"
    chmod +x "$work/bin/walkbake"
    export PATH=$work/bin:$PATH WALKBAKE_PROGRAM_FOLDER=$work/bin
}

expect_native_bytes() {
    PATH=$WALKBAKE_BUILD:$PATH bash "$WALKBAKE_SOURCE/tests/ports/samples.sh" native
    bash "$WALKBAKE_SOURCE/tests/ports/samples.sh" ported
    diff -rq native ported || fail "the samples give other bytes than on this system"
    echo "ok: the samples give the same $(find ported -type f | wc -l) files as on this system"
}

# Leaves what `make package` makes of that build in the folder package.
unpack_package() {
    quietly cpack --config "$build/CPackConfig.cmake" -B packed
    quietly cmake -E tar xf packed/walkbake-*
    mv walkbake-* package
}
