#!/bin/bash
# Real consumers read each export, and find what walkbake does.

# shellcheck source=tests/interop/support.sh
source "$(dirname "$0")/support.sh"
PATH=$WALKBAKE_BUILD:$PATH
consumers=$WALKBAKE_SOURCE/tests/interop/consumers
export QT_QPA_PLATFORM=offscreen XDG_{CONFIG_HOME,DATA_HOME,CACHE_HOME,RUNTIME_DIR}="$work"

verify() {
    quietly /usr/bin/python3 "$consumers/exports.py" "$1"
    echo "ok: $1"
}

# Two meadows that overlap, so that there are several regions, with mud.
cp "$game/meadow.png" .
layers='{"image": "meadow.png", "scale": 2}, {"image": "meadow.png", "offset": [420, 101]}'
echo "{\"layers\": [$layers], \"cell\": 8, \"bodies\": {\"hero\": \"12x16\"}}" >plain.level.json
echo "{\"layers\": [$layers, {\"image\": \"meadow.png\", \"offset\": [150, 60], \"op\": \"cost\", \"cost\": 2.5}],
       \"cell\": 8, \"bodies\": {\"hero\": \"12x16\"}}" >mud.level.json
quietly walkbake bake mud.level.json --regions --clearance -o map.json -o map.h -o map.png -o map.tmx \
    --simplify 2.5 -o map.svg -o map.outlines.json --output=map{,.costs,.regions,.clearance}.{npy,csv}
quietly walkbake bake mud.level.json --simplify 0 -o exact.outlines.json
quietly walkbake mask mud.level.json --report mask.json
/usr/bin/python3 "$consumers/exports.py" queries >queries.txt
quietly walkbake path plain.level.json --queries queries.txt --units cells --length-only --report answers.jsonl

cp "$consumers"/{package.json,routes.cjs,routes.gd} .
quietly npm install --prefer-offline --ignore-scripts --no-audit --no-fund
recipe engines.md '## Phaser' >recipe.js
quietly node routes.cjs recipe.js map.json answers.jsonl
echo "ok: pathfinding"

recipe engines.md '### Godot 3' >>routes.gd
quietly timeout 60 godot3-server -s routes.gd
cp log godot.txt
verify godot

quietly tiled --export-map json map.tmx saved.json
quietly tmxrasterizer --show-layer collision map.tmx drawn.png
verify tiled

verify arrays
verify outlines

cat >print.c <<'END'
#include "map.h"
#include "map.h"

#include <stdio.h>

int main(void) {
    for (int y = 0; y < MAP_ROWS; ++y)
        for (int x = 0; x < MAP_COLUMNS; ++x)
            printf("%d %g %u %d\n", map_grid[y][x], map_costs[y][x], (unsigned)map_regions[y][x], map_clearance[y][x]);
    return MAP_CELL == 8 && MAP_STAND_X == 4 && MAP_ORIGIN_Y == 0 ? 0 : 1;
}
END
quietly c++ -x c++ -fsyntax-only -Wall -Wextra -pedantic -Werror print.c
quietly cc -std=c99 -Wall -Wextra -pedantic -Werror print.c -o print
./print >header.txt
verify header
