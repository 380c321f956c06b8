#!/usr/bin/env bash
# Each folder here holds files as users of that release stored them. Today's program must give the same answers with them.
set -euo pipefail
walkbake=$WALKBAKE_BUILD/walkbake
unset GITHUB_ACTIONS

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# replay MAP NAME: NAME.trace.json still walks as NAME.record.json says.
replay() {
    "$walkbake" replay "$1" --trace "$2.trace.json" --against "$2.record.json" >/dev/null || fail "$2 on $1"
}

# accepts BASELINE MAP FLAG...: the map fails its check, but not with that baseline.
accepts() {
    local baseline=$1 status=0
    shift
    "$walkbake" check "$@" >/dev/null 2>&1 || status=$?
    ((status == 1)) || fail "$1 has no fault to accept"
    "$walkbake" check "$@" --baseline "$baseline" >/dev/null || fail "$baseline no longer accepts all that it did"
}

# Of equally cheap paths a later release may take another.
costs() { grep -oE '"(found|cost)":[^,}]*'; }

cd "$WALKBAKE_SOURCE/tests/stored/b89df7f/samples"
for record in slides/*.record.json; do
    replay "${record%.record.json}.png" "${record%.record.json}"
done
replay lakes/lakes.level.json lakes/shore
replay dungeon/dungeon.level.json dungeon/door
replay crowd/crowd.level.json crowd/crowd
# That map has an index, which the first releases let a goto follow.
replay game/meadow.wbk game/play
"$walkbake" path game/meadow.wbk --queries game/meadow.queries.txt | costs | diff - <(costs <game/meadow.answers.jsonl)
accepts ../broken.baseline.json broken/broken.level.json --strict

cd "$WALKBAKE_SOURCE/tests/stored/ff5898a"
for map in yard/yard.level.json yard/yard.wbk; do
    replay $map yard/slide
    replay $map yard/well
done
for map in valley/forest.level.json valley/forest.wbk; do
    replay $map valley/forest
done
replay yard/house.world.json yard/house
replay valley/valley.world.json valley/crown
for body in hero ogre; do
    "$walkbake" path yard/yard.wbk --body $body --queries yard/queries.txt --algorithm index --length-only |
        costs | diff - <(costs <yard/$body.answers.jsonl)
done
info=$("$walkbake" info yard/yard.wbk)
[[ $info == *'"opened_by":["key"]'* ]] || fail "yard.wbk has lost the key of its gate"
[[ $info != *'"index":false'* ]] || fail "yard.wbk has lost an index"
for world in yard/house valley/valley; do
    "$walkbake" check $world.world.json >/dev/null || fail "$world.world.json no longer passes its check"
done
accepts valley-broken/valley.baseline.json valley-broken/valley.world.json
