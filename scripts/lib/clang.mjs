import { execFile } from "node:child_process";
import { mkdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { cachedFolder, condaEnvironment } from "./conda.mjs";
import { capture, root, run } from "./shell.mjs";
import { condaToolchain } from "./toolchain.mjs";

// Pinned, because releases format and warn differently. From 22 on, clang-tidy skips Eigen's code: four times faster.
const lintPrefix = () => condaEnvironment("lint", ["clang-tools=22", "gtest=1"]);

/** @param {string} name */
const tool = (name) => join(lintPrefix(), "bin", name);

/** @param {string[]} options @param {string[]} files */
export function clangFormat(options, files) {
  if (files.length > 0) run(tool("clang-format"), [...options, ...files]);
}

/** Lint runs before any build, so it unpacks ReadStat for itself. */
function readStatHeaders() {
  const release = "readstat-1.1.9";
  const unpacked = cachedFolder(release, (folder) => {
    mkdirSync(folder, { recursive: true });
    run("tar", ["-xzf", join(root, "third_party", `${release}.tar.gz`), "--strip-components=1", "-C", folder]);
  });
  return join(unpacked, "src");
}

/** The flags with which em++ would call Clang. */
function compilerFlags() {
  const toolchain = condaToolchain();
  const env = { ...toolchain.env, EM_COMPILER_WRAPPER: undefined };
  const features = ["-msimd128", "-msse4.1", "-fwasm-exceptions"];
  const headers = [
    join(toolchain.prefix, "include", "eigen3"),
    join(toolchain.prefix, "include"),
    join(lintPrefix(), "include"),
    readStatHeaders(),
  ];
  return [
    ...capture("em++", ["--cflags", ...features], { env }).split(" "),
    `-resource-dir=${capture("clang", ["-print-resource-dir"], { env })}`,
    ...["-std=c++20", "-Wall", "-Wextra", "-Wno-missing-field-initializers", "-Iwasm", "-Itests/cpp"],
    ...headers.map((folder) => `-idirafter${folder}`),
  ];
}

/** @param {string[]} files */
export async function clangTidy(files) {
  const queue = files.filter((file) => file.endsWith(".cpp"));
  if (queue.length === 0) return;
  const flags = compilerFlags();
  let failures = 0;
  const work = async () => {
    for (let file = queue.pop(); file; file = queue.pop()) {
      await promisify(execFile)(tool("clang-tidy"), ["--quiet", file, "--", ...flags], { cwd: root }).catch((error) => {
        console.error(error.stdout || error.message);
        failures += 1;
      });
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failures > 0) throw new Error(`clang-tidy found problems in ${failures} files.`);
}
