#!/usr/bin/env bash
# Usage: stored_test.sh RELEASED_TREE
# The files in stored/ were written by the released program. Today's must give the same answers with them.
set -euo pipefail
walkbake=$WALKBAKE_BUILD/walkbake
stored=$WALKBAKE_SOURCE/tests/released/stored
cd "$1"

for record in "$stored"/*.record.json; do
  name=$(basename "$record" .record.json)
  case $name in
    shore) map=samples/lakes/lakes.level.json trace=samples/lakes/shore ;;
    dungeon) map=samples/dungeon/dungeon.level.json trace=samples/dungeon/door ;;
    crowd) map=samples/crowd/crowd.level.json trace=samples/crowd/crowd ;;
    play) map=$stored/meadow.wbk trace=samples/game/play ;;
    *) map=samples/slides/$name.png trace=samples/slides/$name ;;
  esac
  "$walkbake" replay "$map" --trace "$trace.trace.json" --against "$record" >/dev/null
done

"$walkbake" path "$stored/meadow.wbk" --queries "$stored/meadow.queries.txt" | diff - "$stored/meadow.answers.jsonl"

# A baseline names its maps relative to itself.
cp "$stored/broken.baseline.json" .
"$walkbake" check samples/broken/broken.level.json --baseline broken.baseline.json --strict | grep -q '"accepted":4'
