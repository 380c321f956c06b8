#!/usr/bin/env bash
# usage: windows.sh BUILD
# The Windows build under Wine: what Windows users expect, the samples, the C API and the command line's tests.
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/ports/support.sh
source "$here/support.sh"

# One server for all runs saves seconds on each. It serves this build's WINEPREFIX alone.
PATH=$PATH:/usr/lib/wine
mkdir -p "${WINEPREFIX:?is set by make test-windows}"
wineserver --kill || true
wineserver --wait
wineserver --persistent
trap 'wineserver --kill; rm -rf "$work"' EXIT
wine cmd /c exit >/dev/null 2>&1
# This bakes under Wine, so it comes after the server: of two runs that each start one in a new prefix, one may fail.
cmake --build "$build" --target test_capi test_capi_edits test_capi_memory test_capi_play
unpack_package
use_program wine "$work/package/bin/walkbake.exe"

for file in walkbake.exe walkbake.dll; do
    needed=$(x86_64-w64-mingw32-objdump -p "package/bin/$file" | sed -n 's/.*DLL Name: //p')
    expect "what $file needs beyond Windows' own" \
        "$(grep -viE '^(kernel32|msvcrt|shell32|shlwapi)\.dll$' <<<"$needed" || true)" ""
done

mkdir 'карты 地図' baked
for name in 'été 🌲' b; do cp "$game/meadow.png" "карты 地図/$name.png"; done
"$WALKBAKE_BUILD/walkbake" bake "$game/meadow.png" -o native.wbk >/dev/null
drive=Z:${work//\//\\}
quietly walkbake bake "$drive"'\карты 地図\été 🌲.png' -o 'baked\новый\a.wbk' --depfile a.d
"$WALKBAKE_BUILD/walkbake" bake 'карты 地図/été 🌲.png' -o named.wbk >/dev/null
cmp named.wbk baked/новый/a.wbk
expect "a depfile with a drive" "$(head -n 2 a.d | xargs -d '\n')" \
    "baked/новый/a.wbk: \\   Z:$work/карты\\ 地図/été\\ 🌲.png"
touch 'карты 地図/old.png_backup'
expect "wildcards" "$(walkbake mask --each 'кар*\*.PNG' | grep -o '"file":"[^"]*"' | xargs)" \
    "file:карты 地図/b.png file:карты 地図/été 🌲.png"
expect "a wildcard that fits nothing" "$(walkbake mask 'x*.png' 2>&1 | grep -c '^x\*.png: cannot be read')" 1
expect "bytes from a pipe" "$(walkbake mask /dev/stdin < <(cat "$game/meadow.png"))" "$(walkbake mask "$game/meadow.png")"

# A whole game, whose files name each other, in such a folder on a server.
mkdir -p "$WINEPREFIX/dosdevices/unc/server"
ln -sfn "$work" "$WINEPREFIX/dosdevices/unc/server/share"
cp -r "$WALKBAKE_SOURCE/samples/valley" 'карты 地図/долина'
for folder in 'карты 地図\долина' '\\server\share\карты 地図\долина'; do
    expect "the game in $folder" "$(walkbake check "$folder\\valley.world.json" --pictures "$folder\\новые" |
        field 'it["ok"], len(it["world"]["visited"])')" "True 4"
    rm -r 'карты 地図/долина/новые'
    quietly walkbake init "$folder" -o "$folder\\мир.world.json" --force
    expect "how its world file names the maps" "$(grep -c '"maps": "maps"' 'карты 地図/долина/мир.world.json')" 1
done

expect "one output under two spellings" \
    "$(walkbake bake "$game/meadow.png" -o native.wbk -o NATIVE.wbk 2>&1 | grep -c 'two outputs')" 1

mkdir refused
for name in aux.wbk 'refused\Nul.wbk' 'refused\con\a.wbk' 'refused\a?b.wbk' 'refused\a.wbk:b.wbk' 'refused\a|b\c.wbk'; do
    expect "the name $name" "$(walkbake bake "$game/meadow.png" -o "$name" 2>&1 | grep -c 'does not allow the name')" 1
done
expect "what those names leave" "$(ls -A refused)" ""
expect "a drive that is not there" "$(walkbake bake "$game/meadow.png" -o 'Q:\a\b.wbk' 2>&1 | grep -c 'no such device')" 1
quietly walkbake bake "$game/meadow.png" -o auxiliary.wbk --report nul --picture "\\\\?\\$drive\\literal.png"
cmp native.wbk auxiliary.wbk
[[ -s literal.png ]] || fail "a literal path is not written"
expect "a folder that ends in a backslash" \
    "$(walkbake check 'карты 地図\долина\valley.world.json' --pictures "pictures\\new\\" | grep -o '"pictures[^"]*"')" \
    '"pictures/new/valley.world.png"'
expect "/?" "$(walkbake bake '/?')" "$(walkbake bake --help)"

# `script` gives the run a terminal, of which Wine makes a console.
expect "a name on the console" "$(script -qc 'walkbake mask нет.png' /dev/null </dev/null | grep -c 'нет.png:')" 1

quietly walkbake bake 'карты 地図\b.png' -o b.wbk --depfile b.d
printf 'rule bake\n  command = false\n  depfile = b.d\nbuild b.wbk: bake\n  generator = 1\n' >build.ninja
quietly ninja
touch 'карты 地図/b.png'
ninja -n | grep -q false || fail "Ninja does not see a change through the depfile"

echo old >held.wbk
x86_64-w64-mingw32-gcc-posix "$here/lock.c" -o lock.exe
for sharing in '' shared; do
    coproc wine lock.exe held.wbk ${sharing:+"$sharing"}
    read -r _ <&"${COPROC[0]}"
    expect "a file that is held $sharing" "$(walkbake bake "$game/meadow.png" -o first.wbk -o held.wbk 2>&1 || true)" \
        "held.wbk: cannot be written: it is locked or in use; close the program that has it open"
    [[ ! -e first.wbk ]] || fail "one output is new, and the other old"
    holder=$COPROC_PID input=${COPROC[1]}
    exec {input}>&-
    wait "$holder"
done
quietly walkbake bake "$game/meadow.png" -o held.wbk
cmp native.wbk held.wbk

# Wine turns SIGINT into Ctrl-C. The run waits for more queries, with its report half written.
mkdir stopped
mkfifo queries
env --default-signal walkbake path "$game/meadow.png" --queries - --report stopped/answers.json <queries &
exec 3>queries
until [[ -n $(ls -A stopped) ]]; do sleep 0.1; done
kill -INT $!
! wait $! || fail "a run that Ctrl-C stopped has passed"
exec 3>&-
expect "what Ctrl-C leaves" "$(ls -A stopped)" ""

expect_native_bytes
ctest --test-dir "$build" -R '^capi' --no-tests=error --output-on-failure

cases='~[long]~[posix]'
if [[ -z ${WALKBAKE_DATA:-} ]]; then
    echo "Skipped: the Windows program on the public test data; set WALKBAKE_DATA to its folder."
    cases+='~[data]'
fi
for suite in cli world; do
    "$WALKBAKE_BUILD/tests/test_$suite" "$cases"
done
