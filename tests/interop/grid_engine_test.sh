#!/usr/bin/env bash
# The manual's grid-engine recipe, as written, against that package on seeded maps.
# shellcheck source=tests/interop/support.sh
source "$(dirname "$0")/support.sh"
PATH=$WALKBAKE_BUILD:$PATH

cp "$WALKBAKE_SOURCE"/tests/interop/consumers/grid-engine/* .
if ! npm install --prefer-offline --ignore-scripts --no-audit --no-fund --legacy-peer-deps >npm.log 2>&1; then
  echo "skipped: npm cannot install grid-engine: $(head -n 3 npm.log)"
  exit 77
fi
# The package imports Phaser, which loads only in a browser. Its headless engine uses none of it.
mkdir node_modules/phaser
touch node_modules/phaser/index.js

recipe tile-games.md '## grid-engine' >recipe.json
node compare.cjs
