import { main } from "./lib/shell.mjs";
import { build } from "./lib/steps.mjs";

await main(async () => {
  build();
  // Imported late, because its dependencies may only just have been installed.
  await import("../bin/credence.mjs");
});
