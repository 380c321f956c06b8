// A Tiled extension: each save checks the game, and the Issues view lists what walkbake finds.
// Tiled 1.8 knows the JavaScript of 2016.

/**
 * The parts of walkbake's report that are used here.
 * @typedef {object} Finding
 * @property {"error" | "warning"} severity
 * @property {string} rule
 * @property {string} message
 * @property {string} map
 * @property {string} file
 * @property {number | null} line
 * @property {string} [line_file]
 * @property {[number, number]} at
 * @property {[number, number]} [blocked_at]
 *
 * @typedef {object} Report
 * @property {Finding[]} findings
 * @property {{file: string, line: number | null, message: string}[]} bad_input
 * @property {{name: string, file: string}[]} maps
 * @property {object} [world]
 */

/**
 * A line of the Issues view.
 * @typedef {object} Issue
 * @property {boolean} isError
 * @property {string} text
 * @property {string} [file] What a click opens.
 * @property {string} [game] What was checked.
 * @property {Finding} [finding]
 */

// Tiled waits for the program, so a search that runs away must not hold it for good.
const MOST_SECONDS = 60;
const HANDOVER = `${tiled.extensionsPath}/walkbake-issues.json`;
const HANDOVER_SECONDS = 60;

// An editor that is started from the desktop may not have the shell's PATH. So the program that this file was
// installed with comes first.
const prefix = FileInfo.cleanPath(`${FileInfo.path(FileInfo.canonicalPath(__filename))}/../../..`);
const program = [`${prefix}/bin/walkbake`, `${prefix}/bin/walkbake.exe`].find((path) => File.exists(path));

/** @type {Set<string>} */
const listed = new Set();

/** @param {string} path */
function readText(path) {
  const file = new TextFile(path, TextFile.ReadOnly);
  const text = file.readAll();
  file.close();
  return text;
}

/**
 * @param {string} command
 * @param {string} game
 * @param {string[]} flags
 * @returns {string[]} The lines of its report.
 */
function run(command, game, flags) {
  const process = new Process();
  // Outside a repository, this is how far up the program looks for a map's world.
  process.workingDirectory = FileInfo.path(FileInfo.path(FileInfo.path(game)));
  try {
    if (!process.start(program || "walkbake", [command, game].concat(flags)))
      throw new Error("the program cannot be started; put it on the PATH, and start Tiled again");
    if (!process.waitForFinished(MOST_SECONDS * 1000)) {
      process.kill();
      throw new Error(`${game} takes over ${MOST_SECONDS} seconds; use "walkbake check --watch" for it`);
    }
    const report = process.readStdOut().trim();
    if (!report) throw new Error(process.readStdErr().trim() || "the program has stopped without a report");
    return report.split("\n");
  } finally {
    process.close();
  }
}

/**
 * @param {string} game
 * @returns {Report}
 */
function check(game) {
  const baseline = game.replace(/(world|level)\.json$/i, "baseline.json");
  const flags = baseline !== game && File.exists(baseline) ? ["--baseline", baseline] : [];
  return JSON.parse(run("check", game, flags)[0]);
}

/**
 * The world files in the nearest folder above `path` that has any, within its repository.
 * @param {string} path
 * @returns {string[]}
 */
function worldsAbove(path) {
  const folder = FileInfo.path(path);
  if (folder === path) return [];
  const names = File.directoryEntries(folder, File.Files).filter((name) => /(^|\.)world\.json$/i.test(name));
  if (names.length > 0 || File.exists(`${folder}/.git`)) return names.map((name) => `${folder}/${name}`);
  return worldsAbove(folder);
}

/**
 * @param {string} game
 * @param {Report} report
 * @param {boolean} isSetUp Whether a level or world file says how to read the map.
 * @returns {Issue[]}
 */
function issuesOf(game, report, isSetUp) {
  /** @type {Issue[]} */
  const faults = report.bad_input.map(({ file, line, message }) => {
    const text = `${FileInfo.fileName(file)}${line ? `:${line}` : ""}: ${message}`;
    return { isError: isSetUp, text: isSetUp ? text : `${text} (or run "walkbake init" on the game)`, file };
  });
  return faults.concat(
    report.findings.map((finding) => ({
      isError: finding.severity === "error",
      text: `${finding.map}: ${finding.message} [${finding.rule}]`,
      file: finding.file,
      game,
      finding,
    }))
  );
}

/**
 * @param {Asset} asset
 * @returns {Issue[]}
 */
function issuesAfterSaving(asset) {
  const worlds = worldsAbove(asset.fileName);
  if (!asset.isTileMap && worlds.length === 0) {
    const map = tiled.openAssets.find((open) => open.isTileMap && open.fileName !== "");
    return map ? issuesAfterSaving(map) : [];
  }
  const name = FileInfo.completeBaseName(asset.fileName);
  /** @type {Issue[]} */
  let issues = [];
  let isCovered = !asset.isTileMap;
  for (const world of worlds) {
    const report = check(world);
    issues = issues.concat(issuesOf(world, report, true));
    // Of a world that cannot be read, it is not known which maps it has.
    if (!report.world || report.maps.some((map) => FileInfo.baseName(map.file) === FileInfo.baseName(name)))
      isCovered = true;
  }
  if (isCovered) return issues;
  const level = `${FileInfo.path(asset.fileName)}/${name}.level.json`;
  const game = File.exists(level) ? level : asset.fileName;
  const report = check(game);
  return issues.concat(issuesOf(game, report, game === level || report.world !== undefined));
}

/**
 * The Tiled map that `path` is, or that it builds on as a level file.
 * @param {string} path
 */
function mapFileOf(path) {
  if (!File.exists(path)) return undefined;
  const base = /\.level\.json$/i.test(path) && /"map"\s*:\s*"([^"]+\.(tmx|tmj|json))"/i.exec(readText(path));
  const file = base ? FileInfo.cleanPath(`${FileInfo.path(path)}/${base[1]}`) : path;
  return tiled.mapFormatForFile(file) ? file : undefined;
}

/**
 * @param {TileMap | GroupLayer} parent
 * @returns {MapObject[]}
 */
function objectsIn(parent) {
  /** @type {MapObject[]} */
  let objects = [];
  for (let i = 0; i < parent.layerCount; ++i) {
    const layer = parent.layerAt(i);
    if (layer.isGroupLayer) objects = objects.concat(objectsIn(/** @type {GroupLayer} */ (layer)));
    if (layer.isObjectLayer) objects = objects.concat(Array.from(/** @type {ObjectGroup} */ (layer).objects));
  }
  return objects;
}

/** @param {MapObject} object */
function centreOf({ x, y, width, height, tile }) {
  return { x: x + width / 2, y: tile ? y - height / 2 : y + height / 2 };
}

/**
 * The object that starts on that line of the map's file. Of several, as in minified JSON, the nearest.
 * @param {TileMap} map
 * @param {number} line
 * @param {{x: number, y: number}} near
 * @returns {MapObject | undefined}
 */
function objectOnLine(map, line, near) {
  const anyId = /(?:<object\b[^>]*?\sid="|"id"\s*:\s*)\d+/g;
  const lines = readText(map.fileName).split("\n");
  const withIds = lines.slice(line - 1).find((text) => text.search(anyId) >= 0) || "";
  const ids = new Set((withIds.match(anyId) || []).map((text) => Number(text.replace(/.*\D/, ""))));
  /** @param {MapObject} object */
  const distance = (object) => Math.hypot(centreOf(object).x - near.x, centreOf(object).y - near.y);
  const objects = objectsIn(map).filter((object) => ids.has(object.id));
  return objects.sort((a, b) => distance(a) - distance(b))[0];
}

/**
 * Where the fault is, as Tiled counts. A report counts from the top left of an infinite map's tiles.
 * @param {TileMap} map
 * @param {string} game
 * @param {Finding} finding
 */
function pixelOf(map, game, finding) {
  /** @type {{name?: string, origin: [number, number]}[]} */
  const maps = map.infinite ? run("info", game, []).map((line) => JSON.parse(line)) : [];
  const own = maps.find((each) => maps.length === 1 || each.name === finding.map);
  const origin = own ? own.origin : [0, 0];
  const [x, y] = finding.blocked_at || finding.at;
  return { x: x + origin[0], y: y + origin[1] };
}

/**
 * Selects the object to blame, and the cell where the fault is unless the object covers that.
 * @param {Issue} issue
 */
function reveal({ file, game, finding }) {
  const own = file && mapFileOf(file);
  const lineFile = finding && finding.line ? finding.line_file || finding.file : "";
  const isLineOfMap = lineFile !== "" && mapFileOf(lineFile) === lineFile;
  const path = isLineOfMap ? lineFile : own;
  const map = path ? /** @type {TileMap | null} */ (tiled.open(path)) : null;
  if (!map || !game || !finding) return;

  const spot = pixelOf(map, game, finding);
  const object = isLineOfMap ? objectOnLine(map, Number(finding.line), spot) : undefined;
  const centre = object ? centreOf(object) : spot;
  const isCovered =
    object &&
    Math.abs(centre.x - spot.x) * 2 <= Math.max(object.width, 2) &&
    Math.abs(centre.y - spot.y) * 2 <= Math.max(object.height, 2);
  const side = path === own && !isCovered ? 1 : 0;
  const cell = Qt.rect(Math.floor(spot.x / map.tileWidth), Math.floor(spot.y / map.tileHeight), side, side);
  map.selectedArea.set(cell);
  if (object) map.currentLayer = object.layer;
  map.selectedObjects = object ? [object] : [];
  const { x, y } = side ? spot : centre;
  tiled.mapEditor.currentMapView.centerOn(x, y);
}

/** @param {Issue[]} issues */
function list(issues) {
  for (const isError of [true, false]) {
    for (const issue of issues.filter((each) => each.isError === isError)) {
      listed.add(issue.text);
      // Only an issue that has an action goes away with the extension.
      tiled[isError ? "error" : "warn"](`walkbake: ${issue.text}`, () => reveal(issue));
    }
  }
}

/**
 * A script cannot take an issue back. But when a file appears in the folder of extensions, Tiled loads them
 * again and drops their issues. That file hands over those that still hold.
 * @param {Issue[]} issues
 */
function listOnly(issues) {
  File.remove(HANDOVER);
  const file = new TextFile(HANDOVER, TextFile.WriteOnly);
  // Tiled writes text in the system's code page, which may lack a name's letters.
  const escaped = (/** @type {string} */ letter) =>
    `\\u${`000${letter.charCodeAt(0).toString(16)}`.slice(-4)}`;
  file.write(JSON.stringify(issues).replace(/[^ -~]/g, escaped));
  file.commit();
}

/** @param {Asset} asset */
function onSaved(asset) {
  /** @type {Issue[]} */
  let issues;
  try {
    issues = issuesAfterSaving(asset);
  } catch (error) {
    issues = [{ isError: true, text: `nothing was checked: ${/** @type {Error} */ (error).message}` }];
  }
  list(issues);
  if (listed.size > new Set(issues.map((issue) => issue.text)).size) listOnly(issues);
  tiled.log(`walkbake: issues after saving ${FileInfo.fileName(asset.fileName)}: ${issues.length}`);
}

if (File.exists(HANDOVER) && Date.now() - File.lastModified(HANDOVER).getTime() < HANDOVER_SECONDS * 1000)
  list(JSON.parse(readText(HANDOVER)));
tiled.assetSaved.connect(onSaved);
