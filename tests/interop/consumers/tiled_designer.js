// A level designer inside Tiled, who edits, saves and clicks on issues. Tiled loads this before the extension, and
// `play` runs after it. What he sees goes to the file `seen`, beside the games.
const editor = tiled;
const issues = [];
const record = (kind) => (text, click) => {
  issues.push({ kind, text, click });
  editor[kind](text, click);
};
tiled = new Proxy({}, { get: (_, key) => (key === "error" || key === "warn" ? record(key) : editor[key]) });

function play(work) {
  const isReloaded = File.exists(`${work}/seen`);
  const see = (line) => {
    const file = new TextFile(`${work}/seen`, TextFile.ReadWrite | TextFile.Append);
    file.writeLine(line);
    file.close();
  };
  const selection = () => {
    const map = editor.activeAsset;
    const { x, y, width } = map.selectedArea.boundingRect;
    const objects = map.selectedObjects.map((object) => object.name);
    return [FileInfo.fileName(map.fileName)].concat(objects, width ? [`cell ${x},${y}`] : []).join(", ");
  };
  const look = (step) => {
    see(`${step}: ${issues.length}`);
    for (const { kind, text, click } of issues.splice(0)) {
      click();
      see(`${kind} ${text.split(": ")[1]} ${(/\[\w+\]$/.exec(text) || ["input"])[0]} -> ${selection()}`);
    }
  };
  const save = (step, file, edit) => {
    const asset = editor.open(`${work}/${file}`);
    if (edit) edit(asset);
    editor.trigger("Save");
    look(step);
  };
  const paint = (x, y, id) => (map) => {
    editor.trigger("SelectNone");
    const edit = map.layerAt(1).edit();
    edit.setTile(x, y, map.tilesets[0].tile(id));
    edit.apply();
  };

  try {
    if (isReloaded) {
      look("once the mended are dropped");
    } else {
      save("a sound game", "my valley/maps/village.tmx");
      save("a tileset", "my valley/tiles.tsx", (tileset) => tileset.tile(15).setProperty("bridge", false));
      save("and back", "my valley/tiles.tsx", (tileset) => tileset.tile(15).setProperty("bridge", true));
      save("an infinite map", "endless/endless.tmx");
      save("JSON maps", "json/maps/inn.tmj");
      save("no game", "stray/maps/inn.tmx");
      save("a tree on a landing", "my valley/maps/village.tmx", paint(4, 5, 10));
      return;
    }
  } catch (error) {
    see(`${error} ${error.stack}`);
  }
  Qt.callLater(() => editor.trigger("Quit"));
}
