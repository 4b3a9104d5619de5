// npm runs this to pack the package, to install it from git, and after an install inside this checkout.
// The last needs no build.
import { resolve } from "node:path";
import { main, root } from "./lib/shell.mjs";
import { build } from "./lib/steps.mjs";

const { npm_command: command = "", npm_config_local_prefix: project = "" } = process.env;
const installingHere = !["pack", "publish"].includes(command) && resolve(project) === resolve(root);
if (!installingHere) await main(() => build());
