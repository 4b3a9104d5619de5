import { readdirSync, readFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import type { Plugin } from "vite";

const PACKAGE_FOLDER = /^.*\/node_modules\/(@[^/]+\/)?[^/]+/;
const NOT_FROM_NPM = `The WebAssembly modules contain Eigen (MPL-2.0, source at https://gitlab.com/libeigen/eigen),
fast_float (MIT), ReadStat (MIT, copyright Evan Miller) and Emscripten's runtime (MIT). The service worker contains Workbox (MIT).`;

function notice(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  return [`## ${name} ${version} (${license})`, ...files.map((file) => readFileSync(join(folder, file), "utf8"))].join(
    "\n\n",
  );
}

/** Writes licences.txt. Vite's own list leaves out what only a worker uses, so `collect` goes in both builds. */
export function licences(): { collect: Plugin; write: Plugin } {
  const folders = new Set<string>();
  return {
    collect: {
      name: "credence:collect-licences",
      renderChunk(_, { moduleIds }) {
        for (const id of moduleIds.filter((path) => isAbsolute(path))) {
          const folder = PACKAGE_FOLDER.exec(id)?.[0];
          if (folder) folders.add(folder);
        }
      },
    },
    write: {
      name: "credence:write-licences",
      generateBundle() {
        const source = [NOT_FROM_NPM, ...[...folders].sort().map(notice)].join("\n\n");
        this.emitFile({ type: "asset", fileName: "licences.txt", source });
      },
    },
  };
}
