import { realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { cachedFolder, condaEnvironment, findConda } from "./conda.mjs";
import { capture, run, which } from "./shell.mjs";

const emscriptenVersion = "4.0.9";

/**
 * @typedef {object} Toolchain
 * @property {string} emscripten The folder that holds emcc.
 * @property {NodeJS.ProcessEnv} env For the compiler only: its PATH may hold another Node than the user's.
 * @property {string[]} cmakeOptions
 */

/** @returns {Toolchain | undefined} */
function fromPath() {
  const emcc = which(["emcc"]);
  if (!emcc || !which(["cmake"])) return undefined;
  const version = capture(emcc, ["-dumpversion"]);
  if (version.localeCompare(emscriptenVersion, "en", { numeric: true }) < 0) return undefined;
  const emscripten = capture(join(dirname(realpathSync(emcc)), "em-config"), ["EMSCRIPTEN_ROOT"]);
  // An activated conda-forge environment has an emcc whose own Binaryen is too old to link with.
  const binaryen = capture(join(emscripten, "em-config"), ["BINARYEN_ROOT"]);
  const binaryenVersion = Number(/\d+/.exec(capture(join(binaryen, "bin", "wasm-opt"), ["--version"])));
  return binaryenVersion >= 121 ? { emscripten, env: process.env, cmakeOptions: [] } : undefined;
}

/** @returns {Toolchain & { prefix: string }} */
export function condaToolchain() {
  const libraries = ["eigen=5.0.1", "fast_float=8.1.0"];
  const prefix = condaEnvironment("toolchain", [`emscripten=${emscriptenVersion}`, ...libraries, "cmake=4", "ninja=1"]);
  // The Emscripten package pins Binaryen 117, which lacks options that emcc passes when it optimises.
  const binaryen = condaEnvironment("binaryen", ["binaryen=121"]);
  return {
    prefix,
    emscripten: join(prefix, "lib", `emscripten-${emscriptenVersion}`),
    env: { ...process.env, PATH: [join(prefix, "bin"), process.env.PATH].join(delimiter), EM_BINARYEN_ROOT: binaryen },
    cmakeOptions: [`-DCMAKE_FIND_ROOT_PATH=${prefix}`],
  };
}

/** @returns {Toolchain} */
function fromEmsdk() {
  const missing = ["git", "python3", "cmake"].filter((program) => !which([program]));
  if (missing.length > 0) {
    throw new Error(`Building needs either micromamba, mamba or conda, or else ${missing.join(" and ")} on PATH.`);
  }
  const emsdk = cachedFolder(`emsdk-${emscriptenVersion}`, (folder) => {
    const repository = "https://github.com/emscripten-core/emsdk.git";
    run("git", ["clone", "--depth=1", `--branch=${emscriptenVersion}`, repository, folder]);
    for (const step of ["install", "activate"]) run(join(folder, "emsdk"), [step, emscriptenVersion]);
  });
  return {
    emscripten: join(emsdk, "upstream", "emscripten"),
    env: { ...process.env, EM_CONFIG: join(emsdk, ".emscripten") },
    cmakeOptions: [],
  };
}

export const findToolchain = () => fromPath() ?? (findConda() ? condaToolchain() : fromEmsdk());
