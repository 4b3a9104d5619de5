import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";

/** Imports one of the page's TypeScript modules, which Node 20 cannot do by itself. */
export async function importSource(path) {
  return (await runnerImport(fileURLToPath(new URL(`../../web/app/${path}`, import.meta.url)))).module;
}
