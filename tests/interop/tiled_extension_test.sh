#!/usr/bin/env bash
# The installed extension, in the real editor without a screen.
# shellcheck source=tests/interop/support.sh
source "$(dirname "$0")/support.sh"

export QT_QPA_PLATFORM=offscreen HOME=$work XDG_RUNTIME_DIR=$work XDG_CONFIG_HOME=$work XDG_DATA_HOME=$work
quietly cmake --install "$WALKBAKE_BUILD" --prefix prefix --component tiled
mkdir -p prefix/bin tiled/extensions mapeditor.org .git
ln -s "$WALKBAKE_BUILD/walkbake" prefix/bin
ln -s "$work/prefix/share/walkbake/tiled/walkbake.mjs" tiled/extensions
printf '[Install]\nCheckForUpdates=false\nDisplayNews=false\n' >mapeditor.org/tiled.conf

cp -r "$WALKBAKE_SOURCE/samples/valley" valley
cp -r valley 'my valley'
cp -r valley stray
rm stray/valley.world.json
cp -r "$WALKBAKE_SOURCE/samples/valley-broken" json
for map in json/maps/*.tmx; do
    tiled --export-map json "$map" "${map%.tmx}.tmj"
    rm "$map"
done
jq -c . json/maps/forest.tmj >minified && mv minified json/maps/forest.tmj

# A wall at Tiled's cell -15,-16 parts a corridor.
mkdir endless
cat >endless/endless.tmx <<EOF
<map version="1.8" orientation="orthogonal" width="1" height="1" tilewidth="32" tileheight="32" infinite="1">
 <tileset firstgid="1" source="../stray/tiles.tsx"/>
 <layer name="walls"><data encoding="csv"><chunk x="-16" y="-16" width="4" height="2">0,11,0,11,11,11,11,11</chunk></data></layer>
</map>
EOF
echo '{"map": "endless.tmx", "movement": "tiles", "units": "cells",
  "rules": [{"rule": "reachable", "from": [0, 0], "to": [2, 0]}]}' >endless/endless.level.json

cp "$WALKBAKE_SOURCE/tests/interop/consumers/tiled_designer.js" tiled/extensions/a.js
echo "play('$work');" >tiled/extensions/z.js
quietly timeout 300 tiled --new-instance
diff - seen <<EOF
a sound game: 0
a tileset: 2
error forest [unvisited] -> village.tmx, forest road
error village [reachable] -> village.tmx, forest road, cell 11,6
and back: 0
an infinite map: 1
error endless [reachable] -> endless.tmx, cell -15,-16
JSON maps: 2
error forest [link] -> forest.tmj, keep road
error village [link] -> village.tmj, inn door, cell 4,5
no game: 1
warn inn.tmx input -> inn.tmx
a tree on a landing: 3
error inn [link] -> inn.tmx, front door
error inn [unvisited] -> village.tmx, inn door
error keep [reachable] -> keep.tmx, portcullis
once the mended are dropped: 3
error inn [link] -> inn.tmx, front door
error inn [unvisited] -> village.tmx, inn door
error keep [reachable] -> keep.tmx, portcullis
EOF
