import { createHash } from "node:crypto";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder, run, toStderr, which } from "./shell.mjs";

export const findConda = () =>
  which(["micromamba", "mamba", "conda"]) ?? process.env.MAMBA_EXE ?? process.env.CONDA_EXE;

/**
 * Fills a folder in the user's cache once. An interrupted install leaves no marker, so it starts again.
 * @param {string} name
 * @param {(folder: string) => void} install
 */
export function cachedFolder(name, install) {
  const folder = join(cacheFolder, name);
  const marker = join(folder, ".complete");
  if (!existsSync(marker)) {
    console.error(`Installing ${name} into ${cacheFolder}; this happens once.`);
    rmSync(folder, { recursive: true, force: true });
    install(folder);
    writeFileSync(marker, "");
  }
  return folder;
}

/**
 * The prefix of a conda-forge environment with these packages. Changing a pin gives a new environment.
 * @param {string} name
 * @param {string[]} packages
 */
export function condaEnvironment(name, packages) {
  const pins = createHash("sha256").update(packages.join()).digest("hex").slice(0, 8);
  return cachedFolder(`${name}-${pins}`, (prefix) => {
    const conda = findConda();
    if (!conda) throw new Error(`Installing ${packages.join(", ")} needs micromamba, mamba or conda on PATH.`);
    const options = ["--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"];
    run(conda, ["create", ...options, ...packages], { stdio: toStderr });
  });
}
