// npm run build [-- wasm lib site]
import { main } from "./lib/shell.mjs";
import { build } from "./lib/steps.mjs";

const names = process.argv.slice(2);
await main(() => build(names.length > 0 ? names : undefined));
