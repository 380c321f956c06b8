#!/usr/bin/env bash
# Tiled's own example maps against what Tiled draws.
# shellcheck source=tests/interop/tiled_support.sh
source "$(dirname "$0")/tiled_support.sh"

if [ ! -d "${WALKBAKE_DATA:-}/tiled" ]; then
  echo "Skipped: set WALKBAKE_DATA to the folder of public test data."
  exit 77
fi
cp -R "$WALKBAKE_DATA/tiled" public
chmod -R u+w public
for layer in Ground Fringe; do compare public/orthogonal-outside.tmx $layer; done
for layer in Walls "Walls level 2" "Walls level 3"; do
  modes=alpha compare public/perspective_walls.tmx "$layer"
done
[ "$failures" -eq 0 ]
