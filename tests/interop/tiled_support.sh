# shellcheck shell=bash
# Each layer's mask equals that of what Tiled's own tmxrasterizer draws, both for the map as it is saved and
# after Tiled has converted it to JSON. `--solid dark` shows that the pixels' colours agree too, except where
# tiles overlap: a mask keeps a dark pixel that another tile paints over.
# shellcheck source=tests/interop/support.sh
source "$(dirname "$0")/support.sh"

walkbake=$WALKBAKE_BUILD/walkbake
export QT_QPA_PLATFORM=offscreen HOME=$work XDG_RUNTIME_DIR=$work XDG_CONFIG_HOME=$work
failures=0

# compare MAP "LAYER" [tmxrasterizer's options]
compare() {
  local map=$1 layer=$2 size solid source
  shift 2
  [ -f "${map%.tmx}.json" ] || tiled --export-map json "$map" "${map%.tmx}.json"
  [ $# -gt 0 ] || set -- --ignore-visibility --show-layer "$layer"
  tmxrasterizer --no-smoothing "$@" "${drawn:-$map}" drawn.png
  # The rasterizer adds a margin for layers that are moved right or down, which the map does not have.
  "$walkbake" mask "$map" --layer "$layer" -o ours.pbm >/dev/null
  size=$(sed -n 2p ours.pbm)
  echo "{\"layers\": [\"drawn.png\"], \"size\": [${size/ /,}]}" >drawn.level.json
  for solid in ${modes:-alpha dark}; do
    "$walkbake" mask drawn.level.json --solid "$solid" --tolerance 0 -o theirs.pbm >report.json
    if grep -Eq '"solid_pixels": ?0\b' report.json; then
      echo "FAILED: tmxrasterizer drew nothing $solid for $layer of $map"
      failures=$((failures + 1))
    fi
    for source in "$map" "${map%.tmx}.json"; do
      "$walkbake" mask "$source" --layer "$layer" --tiles alpha --solid "$solid" --tolerance 0 -o ours.pbm >/dev/null
      if ! cmp -s ours.pbm theirs.pbm; then
        echo "FAILED: $layer of $source differs from tmxrasterizer under --solid $solid"
        failures=$((failures + 1))
      fi
    done
  done
  echo "compared $layer of $map"
}
