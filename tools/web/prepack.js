// Fills dist/ for `npm pack`: the module, its declarations, and walkbake.wasm from the CMake build.

import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, existsSync, rmSync } from "node:fs";
import { resolve } from "node:path";

/** @type {(path: string, remedy: string) => string} */
function need(path, remedy) {
  if (existsSync(path)) return path;
  console.error(`${path} is missing; ${remedy}`);
  process.exit(2);
}

const build = process.env.WALKBAKE_BUILD ?? "../../build";
const wasm = need(resolve(build, "walkbake.wasm"), "run make, or set WALKBAKE_BUILD to your build folder");
const tsc = need("node_modules/typescript/bin/tsc", "run npm ci");

rmSync("dist", { recursive: true, force: true });
cpSync("runtime", "dist", { recursive: true });
copyFileSync(wasm, "dist/walkbake.wasm");
execFileSync(process.execPath, [tsc, "--project", "tsconfig.pack.json"], { stdio: "inherit" });
