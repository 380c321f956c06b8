#!/usr/bin/env bash
# The manual's custom command for LDtk, run as LDtk runs one: in the project's folder, and parted at spaces.
# shellcheck source=tests/interop/support.sh
source "$(dirname "$0")/support.sh"

cp "$WALKBAKE_SOURCE"/samples/editors/{vault.ldtk,tiles.png} .
read -ra words < <(recipe editors.md '## In LDtk')
PATH=$WALKBAKE_BUILD:$PATH
quietly walkbake init . -o game.world.json
quietly "${words[@]}"
expect "JSON in LDtk's window" "$(grep -c '^{' log || true)" 0

jq '.levels[0].layerInstances[].intGridCsv |= map(1)' "$WALKBAKE_SOURCE/samples/editors/vault.ldtk" >vault.ldtk
"${words[@]}" >log 2>&1 || status=$?
expect "the verdict on a level full of walls" "${status:-0}" 1
grep -q ': error: ' log || fail "the window shows no finding"
