// npm run lint [-- <files or folders>]; npm run format [-- <files or folders>]
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { clangFormat, clangTidy } from "./lib/clang.mjs";
import { familiesIn, familyNameProblems } from "./lib/family-names.mjs";
import { layerProblems } from "./lib/layers.mjs";
import { capture, filesUnder, main, root, runTool } from "./lib/shell.mjs";
import { install } from "./lib/steps.mjs";

const { values, positionals } = parseArgs({ options: { fix: { type: "boolean" } }, allowPositionals: true });

const files = capture("git", ["ls-files", "--cached", "--others", "--exclude-standard", "--", ...positionals])
  .split("\n")
  .filter((file) => file && existsSync(join(root, file)));
const cpp = files.filter((file) => /\.[ch]pp$/.test(file));
const typed = files.filter((file) => /\.(tsx?|mjs)$/.test(file));

/** @param {string} option */
const biome = (option) => runTool("biome", ["check", option, "--no-errors-on-unmatched", ...positionals]);

const read = (/** @type {string} */ file) => readFileSync(join(root, file), "utf8");

function checkLayers() {
  const dependencies = Object.keys(JSON.parse(read("package.json")).dependencies);
  const families = filesUnder("wasm/families", /\.cpp$/)
    .map(read)
    .flatMap(familiesIn);
  const problems = [...cpp, ...typed].flatMap((file) => {
    const text = read(file);
    const found = [...layerProblems(file, text, dependencies), ...familyNameProblems(file, text, families)];
    return found.map((problem) => `${file}: ${problem}`);
  });
  if (problems.length > 0) throw new Error(problems.join("\n"));
}

const formatters = [() => biome("--write"), () => clangFormat(["-i"], cpp)];
const checks = [
  () => biome("--error-on-warnings"),
  () => typed.length > 0 && runTool("tsc", []),
  checkLayers,
  () => clangFormat(["--dry-run", "--Werror"], cpp),
  () => clangTidy(cpp),
];

install();
// Each tool runs even if an earlier one failed, so that one run shows everything.
for (const step of values.fix ? formatters : checks) await main(step);
