import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const web = join(process.env.WALKBAKE_SOURCE, "tools/web");
export const wasmFile = join(process.env.WALKBAKE_BUILD, "walkbake.wasm");

/** Everything happens in this folder, which is removed at the end. */
export const folder = mkdtempSync(join(tmpdir(), "walkbake-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

export function read(name) {
  return readFileSync(join(folder, name));
}

/** Anything but text and bytes is written as JSON. */
export function write(name, content) {
  const isRaw = typeof content === "string" || Buffer.isBuffer(content);
  writeFileSync(join(folder, name), isRaw ? content : JSON.stringify(content));
  return name;
}

/** Returns what the program printed, and throws unless it succeeds. */
export function run(program, args, cwd = folder) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd, maxBuffer: 1 << 28 });
  if (status !== 0)
    throw error ?? new Error(`${program} ${args.join(" ")}: exit ${status}\n${stdout}${stderr}`);
  return stdout.toString();
}

/** The lines of the native program's report. */
export function walkbake(...args) {
  const report = run(join(process.env.WALKBAKE_BUILD, "walkbake"), args);
  return report.trim().split("\n").map(JSON.parse);
}

/** Packs the module and installs it in the folder. Returns its version. */
export function installPackage() {
  // Packing fills one folder of the checkout, and tests may run side by side.
  const packing = run("flock", ["prepack.js", "npm", "pack", "--json", "--pack-destination", folder], web);
  const [{ filename, version }] = JSON.parse(packing.slice(packing.indexOf("[")));
  write("package.json", { type: "module", private: true });
  run("npm", ["install", "--offline", `./${filename}`]);
  return version;
}

/** Returns a function that gives whole numbers from `low` to `high`, by Marsaglia's xorshift. */
export function seeded(seed) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  return (low, high) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return low + ((state >>> 0) % (high - low + 1));
  };
}

/** Writes a PBM of shapes `[x, y, w, h, isEllipse]`, and returns it as a level's layer. */
export function paint(name, width, height, shapes) {
  const stride = Math.ceil(width / 8);
  const bits = Buffer.alloc(stride * height);
  for (const [left, top, w, h, isEllipse] of shapes) {
    for (let y = top; y < Math.min(height, top + h); y++) {
      for (let x = left; x < Math.min(width, left + w); x++) {
        const isOutside = isEllipse && Math.hypot((x - left) / w - 0.5, (y - top) / h - 0.5) > 0.5;
        if (!isOutside) bits[y * stride + (x >> 3)] |= 0x80 >> (x & 7);
      }
    }
  }
  return {
    image: write(name, Buffer.concat([Buffer.from(`P4\n${width} ${height}\n`), bits])),
    solid: "dark",
  };
}

/** A layer of seeded boxes and ellipses. */
export function scatter(name, side, count, random) {
  const shape = () => [random(0, side), random(0, side), random(2, 70), random(2, 70), random(0, 1)];
  return paint(name, side, side, Array.from({ length: count }, shape));
}
