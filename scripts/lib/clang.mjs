import { execFile } from "node:child_process";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { capture, root, run } from "./shell.mjs";
import { condaTools, findToolchain } from "./toolchain.mjs";

/** Always the pinned release, because releases format and warn differently. @param {string} name */
const tool = (name) => join(condaTools(), "bin", name);

/** @param {string[]} options @param {string[]} files */
export function clangFormat(options, files) {
  if (files.length > 0) run(tool("clang-format"), [...options, ...files]);
}

/** The flags with which em++ would call Clang. */
function compilerFlags() {
  const { emscripten, env } = findToolchain();
  const wasm = ["-msimd128", "-msse4.1", "-fwasm-exceptions"];
  const system = [
    join(condaTools(), "include", "eigen3"),
    join(condaTools(), "include"),
    "/usr/src/googletest/googletest/include",
  ];
  return [
    ...capture(join(emscripten, "em++"), ["--cflags", ...wasm], { env })
      .split(" ")
      .filter((flag) => !flag.startsWith("-msse")),
    ...["-xc++", "-std=c++20", "-Wall", "-Wextra", "-Iwasm", "-Itests/cpp"],
    ...system.map((folder) => `-idirafter${folder}`),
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
