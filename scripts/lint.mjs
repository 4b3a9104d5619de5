// npm run lint [-- <files or folders>]; npm run format [-- <files or folders>]
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { clangFormat, clangTidy } from "./lib/clang.mjs";
import { capture, main, root, runTool } from "./lib/shell.mjs";
import { install } from "./lib/steps.mjs";

const { values, positionals } = parseArgs({ options: { fix: { type: "boolean" } }, allowPositionals: true });

const files = capture("git", ["ls-files", "--cached", "--others", "--exclude-standard", "--", ...positionals])
  .split("\n")
  .filter((file) => file && existsSync(join(root, file)));
const cpp = files.filter((file) => /\.[ch]pp$/.test(file));
const typed = files.filter((file) => /\.(tsx?|mjs)$/.test(file));

/** @param {string} option */
const biome = (option) => runTool("biome", ["check", option, "--no-errors-on-unmatched", ...positionals]);

const formatters = [() => biome("--write"), () => clangFormat(["-i"], cpp)];
const checks = [
  () => biome("--error-on-warnings"),
  () => typed.length > 0 && runTool("tsc", []),
  () => clangFormat(["--dry-run", "--Werror"], cpp),
  () => clangTidy(cpp),
];

install();
// Each tool runs even if an earlier one failed, so that one run shows everything.
for (const step of values.fix ? formatters : checks) await main(step);
