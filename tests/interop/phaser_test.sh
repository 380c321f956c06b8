#!/usr/bin/env bash
# The manual's Phaser recipe, as written, in headless Chromium. CHROMIUM names another than the one on the PATH.
# shellcheck source=tests/interop/support.sh
source "$(dirname "$0")/support.sh"
PATH=$WALKBAKE_BUILD:$PATH

cp "$WALKBAKE_SOURCE"/tests/interop/consumers/phaser/* "$game/meadow.png" .
quietly npm install --prefer-offline --ignore-scripts --no-audit --no-fund
{ recipe engines.md '## Phaser' && recipe engines.md '### The scene'; } >recipe.js
# The package's own bundle for browsers is not published, so its modules are joined here.
node - >pathfinding.js <<'END'
const fs = require("node:fs");
require(require.resolve("pathfinding", { paths: ["."] }));
const modules = Object.values(require.cache).map(({ filename }) => {
  const resolve = (name) => require.resolve(name, { paths: [require("node:path").dirname(filename)] });
  const text = fs.readFileSync(filename, "utf8");
  const linked = text.replace(/require\(['"](.*?)['"]\)/g, (_, name) => `load(${JSON.stringify(resolve(name))})`);
  return `${JSON.stringify(filename)}: function (module, exports) {${linked}\n}`;
});
console.log(`const modules = {${modules}}, loaded = {};
  function load(name) {
    if (!loaded[name]) modules[name].call(undefined, (loaded[name] = { exports: {} }), loaded[name].exports);
    return loaded[name].exports;
  }
  const PF = load(${JSON.stringify(require.resolve("pathfinding", { paths: ["."] }))});`);
END
cat >index.html <<'END'
<body style="margin: 0">
<script src="node_modules/phaser/dist/phaser.min.js"></script>
<script src="pathfinding.js"></script>
<script src="recipe.js"></script>
<script>const game = new Phaser.Game({ type: Phaser.CANVAS, width: 320, height: 240, scene: Meadow });</script>
END

quietly walkbake bake "$game/meadow.level.json" -o meadow.json
quietly walkbake path "$game/meadow.level.json" --from spawn --to well --report walk.json
cat >corridor.tmx <<'END'
<map orientation="orthogonal" width="6" height="4" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1">
  <image source="meadow.png" width="16" height="16"/>
 </tileset>
 <layer name="walls" width="6" height="4">
  <data encoding="csv">1,1,1,1,1,1, 0,0,0,0,0,0, 0,0,0,0,0,0, 1,1,1,1,1,1</data>
 </layer>
</map>
END
quietly walkbake bake corridor.tmx --tiles full --body 16x32 -o tall.json
quietly walkbake path corridor.tmx --tiles full --body 16x32 --from 8,32 --to 72,32 --report tall.path.json

CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v chromium-browser)} node play.mjs
echo "ok: Phaser"
