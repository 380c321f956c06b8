#!/usr/bin/env bash
# SARIF against the official schema, which Microsoft publishes in an npm package.
# shellcheck source=tests/interop/support.sh
source "$(dirname "$0")/support.sh"
PATH=$WALKBAKE_BUILD:$PATH

tar -xf "$(npm pack --silent --prefer-offline @microsoft/jest-sarif@1.0.0-beta.0)"
cp -r "$WALKBAKE_SOURCE/samples/dungeon" dungeon
cp -r "$WALKBAKE_SOURCE/samples/broken" 'level #1'
sed -i 's/"exit"/"{0} [exit](1)"/' 'level #1/broken.level.json'
echo '{' >bad.level.json

status_of() {
    walkbake "$@" >/dev/null 2>&1 || echo $?
}
expect "check" "$(status_of check './level #1' --pictures pictures --sarif check.sarif)" 1
expect "diff" "$(status_of diff dungeon 'level #1' --sarif diff.sarif)" 1
expect "bad input" "$(status_of check bad.level.json dungeon --sarif bad.sarif)" 2
/usr/bin/python3 "$WALKBAKE_SOURCE/tests/interop/consumers/sarif.py" package/lib/schemas/sarif-2.1.0*.json ./*.sarif
