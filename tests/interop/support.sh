# shellcheck shell=bash
# What the shell tests share. It leaves them in an empty folder that is removed on exit.

set -euo pipefail
shopt -s inherit_errexit
: "${WALKBAKE_SOURCE:?names the checkout}" "${WALKBAKE_BUILD:?names its build folder}"

# A build under test must not join the make that started the tests.
unset MAKEFLAGS MFLAGS MAKELEVEL
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

game=$WALKBAKE_SOURCE/samples/game

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect WHAT ACTUAL WANTED
expect() {
    [[ $2 == "$3" ]] || fail "$1: got '$2', wanted '$3'"
    echo "ok: $1"
}

# Runs a command, and shows its output only if it fails. The output stays in $work/log.
quietly() {
    "$@" >"$work/log" 2>&1 || fail "$*"$'\n'"$(cat "$work/log")"
}

# recipe PAGE HEADING: the first code block under that heading of the manual.
recipe() {
    awk -v heading="$2" '$0 == heading { found = 1 } found && /^```/ { if (inside++) exit; next } inside' \
        "$WALKBAKE_SOURCE/docs/$1" | grep . || fail "docs/$1 has no recipe under $2"
}

# pull_request EDIT: in a repository of the sample game as levels/, which has an old fault, runs EDIT on a branch. It
# leaves the shell in a clone that has DEPTH commits of their merge, as GitHub does, though the base has moved on since.
pull_request() {
    export GIT_{AUTHOR,COMMITTER}_{NAME=test,EMAIL=test@example.com}
    cd "$(mktemp -d -p "$work")"
    quietly git init -b main origin
    cd origin
    mkdir tools
    ln -s "$WALKBAKE_BUILD/walkbake" tools
    cp -r "$WALKBAKE_SOURCE/samples/valley" levels
    sed -i s/forest:north/frest:north/ levels/maps/keep.tmx
    git add . && quietly git commit -m base
    quietly git switch -c change
    bash -c "$1"
    git add . && quietly git commit -m change
    quietly git switch -c merge main
    quietly git merge --no-ff --no-edit change
    quietly git switch main
    sed -i s/frest:north/forest:north/ levels/maps/keep.tmx
    quietly git commit -am later
    cd ..
    quietly git clone --depth "$DEPTH" --branch merge "file://$PWD/origin" checkout
    cd checkout
}

# field EXPRESSION: evaluates it for the JSON on standard input, which is called `it`.
field() {
    /usr/bin/python3 -c "import json, sys; it = json.load(sys.stdin); print($1)"
}

# try_program PROGRAM: it bakes, finds a path and replays on a copy of the sample, as this build's does.
try_program() {
    local program results=()
    for program in "$1" "$WALKBAKE_BUILD/walkbake"; do
        results+=("$(
            cd "$(mktemp -d -p "$work")"
            cp "$game"/{*.json,*.png} .
            "$program" bake meadow.level.json -o meadow.wbk
            "$program" path meadow.wbk --from spawn --to well
            "$program" replay meadow.wbk --trace play.trace.json
            cksum meadow.wbk
        )")
    done
    expect "${1#"$work"/} bakes, finds a path and replays" "${results[@]}"
}

# try_game FOLDER CMAKE_FLAG...: builds a copy of the sample game there, and holds it against the replay.
try_game() {
    local folder=$1
    shift
    cp -r "$game" "$folder"
    quietly cmake -S "$folder" -B "$folder/build" -G Ninja "$@"
    quietly cmake --build "$folder/build" --target meadow -j "$(nproc)"
    quietly ctest --test-dir "$folder/build" -L walkbake --no-tests=error
    local played replayed
    played=$("$folder/build/meadow" "$folder/build/meadow.wbk" | field 'it["frames"], it["end"]')
    replayed=$("$WALKBAKE_BUILD/walkbake" replay "$game/meadow.level.json" --trace "$game/play.trace.json" |
        field 'it["frames"], it["actors"][0]["end"]')
    expect "$folder ends where the replay does" "$played" "$replayed"
}
