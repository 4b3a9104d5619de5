import { spawnSync } from "node:child_process";
import { accessSync, constants, existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

export const cacheFolder = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "credence");

/** For progress, which keeps standard output for results. @type {import("node:child_process").StdioOptions} */
export const toStderr = ["ignore", 2, 2];

/**
 * Runs a program to its end, by default in the project's root, and throws if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 * @returns {string} What it printed, if `stdio` is a pipe.
 */
export function run(program, args, options = {}) {
  const result = spawnSync(program, args, { cwd: root, stdio: "inherit", maxBuffer: 2 ** 28, ...options });
  if (result.status === 0) return String(result.stdout ?? "");
  const reason = result.error?.message ?? `exit ${result.status ?? result.signal}`;
  throw new Error(`${program} failed (${reason}).\n${result.stdout ?? ""}${result.stderr ?? ""}`.trim());
}

/** Like `run`, but returns the output instead of showing it. @type {typeof run} */
export const capture = (program, args, options) => run(program, args, { stdio: "pipe", ...options }).trim();

/** Runs a program of an npm dependency. @type {typeof run} */
export const runTool = (name, args, options) => run(join(root, "node_modules", ".bin", name), args, options);

/** The first of these programs that is on PATH. @param {string[]} names */
export function which(names, env = process.env) {
  const folders = (env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isExecutable);
}

/** @param {string} path */
function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * Matching paths below a folder of the project, relative to the project's root.
 * @param {string} folder
 * @param {RegExp} pattern
 */
export function filesUnder(folder, pattern) {
  if (!existsSync(join(root, folder))) return [];
  const paths = readdirSync(join(root, folder), { recursive: true, encoding: "utf8" });
  return paths
    .map((path) => join(folder, path))
    .filter((path) => pattern.test(path))
    .sort();
}

/** Runs a script's body; a failure prints its message, not a stack. @param {() => unknown} body */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
}
