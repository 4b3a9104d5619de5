// npm run test:native [-- <files under tests/cpp>]: the C++ unit tests under AddressSanitizer and UBSan.
import { basename } from "node:path";
import { buildNative } from "./lib/cmake.mjs";
import { filesUnder, main, run } from "./lib/shell.mjs";

await main(async () => {
  const chosen = process.argv.slice(2);
  const files = chosen.length > 0 ? chosen : filesUnder("tests/cpp", /_test\.cpp$/);
  const programs = files.map((file) => basename(file, ".cpp"));
  buildNative(programs);
  for (const name of programs) await main(() => run(`build/native/tests/${name}`, ["--gtest_brief"]));
});
