#!/usr/bin/env bash
# Maps with every feature that walkbake reads, against what Tiled draws.
# shellcheck source=tests/interop/tiled_support.sh
source "$(dirname "$0")/tiled_support.sh"

cp -R "$WALKBAKE_SOURCE/tests/import/fixtures" "$WALKBAKE_SOURCE/samples/editors" .
for layer in csv xml base64 zlib gzip zstd keyed animated image "keyed image" "repeated image" "tile objects"; do
  compare fixtures/features.tmx "$layer"
done
for layer in tall collection; do modes=alpha compare fixtures/features.tmx $layer; done
# The rasterizer does not read templates, but the editor can fill them in.
tiled --export-map tmx --detach-templates fixtures/features.tmx fixtures/detached.tmx
drawn=fixtures/detached.tmx compare fixtures/features.tmx templates
for layer in moved hidden picture; do compare fixtures/groups.tmx $layer; done
modes=alpha compare fixtures/groups.tmx outer --hide-layer none
for layer in walls south; do compare fixtures/infinite.tmx $layer; done
compare editors/courtyard.tmx Obstacles

[ "$failures" -eq 0 ]
