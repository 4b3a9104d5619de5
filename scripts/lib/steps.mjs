import { statSync } from "node:fs";
import { join } from "node:path";
import { buildWasm } from "./cmake.mjs";
import { root, run, runTool } from "./shell.mjs";

/** @param {string} path */
const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Installs the npm dependencies if they are absent or older than the lock file. */
export function install() {
  if (changedAt("node_modules/.package-lock.json") >= changedAt("package-lock.json")) return;
  run("npm", ["install", "--include=dev", "--ignore-scripts", "--no-save"], { stdio: ["ignore", 2, 2] });
}

/** The steps of a build, in order. */
export const steps = {
  wasm: () => buildWasm(["modules"]),
  // Types are checked by `npm run lint`.
  lib: () => runTool("tsc", ["--project", "web/lib", "--noCheck"]),
  site: () => runTool("vite", ["build", "--logLevel", "warn"]),
};

/** @param {string[]} [names] */
export function build(names = Object.keys(steps)) {
  const unknown = names.find((name) => !Object.hasOwn(steps, name));
  if (unknown) throw new Error(`There is no build step "${unknown}". The steps are ${Object.keys(steps).join(", ")}.`);
  install();
  for (const [name, step] of Object.entries(steps)) if (names.includes(name)) step();
}
