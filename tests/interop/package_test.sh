#!/bin/bash
# The .deb and the tarball of this build, unpacked outside the checkout and used as a user would.

# shellcheck source=tests/interop/support.sh
source "$(dirname "$0")/support.sh"

quietly cpack --config "$WALKBAKE_BUILD/CPackConfig.cmake" -B packages
dpkg-deb --extract packages/walkbake_*.deb deb
mkdir tarball
tar -xf packages/walkbake-*.tar.gz -C tarball --strip-components 1
prefix=$work/deb/usr
try_program "$prefix/bin/walkbake"
try_program "$work/tarball/bin/walkbake"

depends=$(dpkg-deb --field packages/walkbake_*.deb Depends)
for library in $(objdump -p "$prefix/bin/walkbake" | awk '$1 == "NEEDED" { print $2 }'); do
    owner=$(dpkg-query --search "*/$(cc -dumpmachine)/$library" | sed -n '1s/:.*//p')
    [[ ", $depends," == *", $owner"[\ ,]* ]] || fail "$library is in $owner, but the package depends on: $depends"
done
echo "ok: the package depends on $depends"
expect "files that name the checkout" "$(grep -rlF "$WALKBAKE_SOURCE/" "$prefix"/lib/{cmake,pkgconfig} || true)" ""

# The game needs no other package.
try_game game-on-package -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_DISABLE_FIND_PACKAGE_{fmt,ZLIB,Threads}=ON

export PKG_CONFIG_PATH=$work/tarball/lib/pkgconfig
read -ra flags < <(pkg-config --cflags --libs walkbake)
quietly c++ -std=c++20 "$game/main.cpp" "${flags[@]}" -o meadow
expect "the game through pkg-config" "$(./meadow game-on-package/build/meadow.wbk)" \
    "$(game-on-package/build/meadow game-on-package/build/meadow.wbk)"

mkdir tool
cp "$WALKBAKE_SOURCE"/tests/interop/consumers/tool/* tool
quietly cmake -S tool -B tool/build -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
quietly cmake --build tool/build
expect "a tool on the pipeline" "$(tool/build/regions "$game/meadow.level.json")" \
    "$("$prefix/bin/walkbake" bake "$game/meadow.level.json" | field 'it["regions"]')"
expect "a C program" "$(tool/build/width game-on-package/build/meadow.wbk)" 320
if cmake -S tool -B tool/build -DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON >log 2>&1; then
    fail "the pipeline was found without fmt"
fi
grep -q 'package fmt' <(xargs <log) || fail "the missing package is not named: $(cat log)"

MANWIDTH=200 man --warnings -M "$prefix/share/man" walkbake >man.txt 2>warnings.txt
expect "the man page's warnings" "$(cat warnings.txt)" ""
for command in mask bake path field collide hit replay check diff view info init; do
    named=$("$prefix/bin/walkbake" "$command" --help | grep -oE -- '--[a-z][a-z-]+')
    for flag in $named; do
        grep -qF -- "$flag" man.txt || fail "the man page lacks $command $flag"
    done
    grep -q "^ *walkbake $command$" man.txt || fail "the man page lacks $command"
done

in_bash() {
    # shellcheck source=/dev/null
    source "$prefix/share/bash-completion/completions/walkbake"
    COMP_WORDS=(walkbake "$@")
    COMP_CWORD=$#
    _walkbake || true
    echo "${COMPREPLY[*]}"
}
in_zsh() {
    timeout 20 zsh -f "$WALKBAKE_SOURCE/tests/interop/consumers/complete.zsh" \
        "$prefix/share/zsh/vendor-completions" "$*"
}
for shell in bash zsh; do
    expect "$shell completes a command" "$("in_$shell" ba)" bake
    expect "$shell completes a flag" "$("in_$shell" bake map.png --cle)" --clearance
    expect "$shell completes a choice" "$("in_$shell" path map.png --algorithm j)" jps
done
