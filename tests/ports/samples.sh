#!/usr/bin/env bash
# usage: samples.sh FOLDER
# Fills FOLDER with all that the walkbake on the PATH makes of the samples. It is the same on every system.
set -euo pipefail

mkdir -p "$1/out"
cp -R "$(dirname "$0")/../../samples" "$1"
cd "$1"
unset GITHUB_ACTIONS

# record NAME ARGUMENT...: keeps what a run prints, and its verdict.
record() {
    local name=out/$1 status=0
    shift
    walkbake "$@" >"$name.stdout" 2>"$name.stderr" || status=$?
    echo "$status" >"$name.status"
    ((status < 2)) || { cat "$name.stderr" >&2 && exit 1; }
}

for file in samples/*/*.level.json samples/*/*.world.json; do
    name=$(tr / - <<<"${file#samples/}")
    outputs=()
    for ending in wbk json csv map h npy png tmx svg outlines.json; do
        outputs+=(-o "out/$name/{name}.$ending")
    done
    record "$name.bake" bake "$file" --index "${outputs[@]}" --depfile "out/$name.d"
    record "$name.check" check "$file" --pictures "out/$name.pictures" --sarif "out/$name.sarif" \
        --junit "out/$name.xml" --markdown "out/$name.md"
done
record slides bake samples/slides --each -o 'out/slides/{name}.wbk'
record ldtk bake samples/editors/vault.ldtk -o 'out/{name}.wbk'
record ros bake samples/editors/office.yaml -o out/office.json
record path path samples/lakes/lakes.level.json --from camp --to shrine --smooth --picture out/path.png
record field field samples/lakes/lakes.level.json --to shrine
record way path samples/valley/valley.world.json --from village:spawn --to keep:hall
record diff diff samples/valley/valley.world.json samples/valley-broken/valley.world.json --picture out/diff.png
record init init samples/valley/maps -o out/valley.world.json

for trace in samples/*/*.trace.json; do
    folder=$(dirname "$trace")
    name=$(basename "$trace" .trace.json)
    # Its map is the level that lists it, or else the first of these.
    for map in $(grep -ls "$name.trace.json" "$folder"/*.level.json) "$folder"/{"$name.png",*.level.json,curve.png}; do
        [[ ! -f $map ]] || break
    done
    name=${folder#samples/}-$name
    record "$name.replay" replay "$map" --trace "$trace" --record "out/$name.record.json"
done
rm -rf samples
