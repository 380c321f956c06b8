#!/usr/bin/env bash
# What the goals would install, on a stand-in for a machine that has no package yet.
# shellcheck source=tests/interop/support.sh
source "$(dirname "$0")/support.sh"

# stand_in NAME COMMAND
stand_in() {
    printf '#!/bin/sh\n%s\n' "$2" >"bin/$1"
    chmod +x "bin/$1"
}
mkdir bin
stand_in dpkg-query false
stand_in apt-get true
stand_in sudo true
export PATH=$work/bin:$PATH

# installed_by GOAL...
installed_by() {
    cd "$WALKBAKE_SOURCE"
    make --dry-run "$@" | grep '^tools/setup/install.sh' | bash 2>&1
}
heavy='wine|mingw|aarch64|qemu'
expect "the README's goals install a compiler" "$(installed_by demo test | grep -c ': g++ ')" 1
expect "what they install for other systems" "$(installed_by demo test | grep -oE "$heavy" | xargs)" ""
expect "the wheel needs only Python besides" "$(installed_by wheel | tail -n 1 | sed 's/.*: //')" python3
expect "what test-windows does" "$(installed_by test-windows | grep -oE "$heavy" | uniq | xargs)" "mingw wine"

stand_in uname 'echo Darwin'
expect "the advice on macOS" "$(installed_by all | grep -c 'brew install cmake .* fmt ')" 1
