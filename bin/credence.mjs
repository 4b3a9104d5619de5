#!/usr/bin/env node
import { parseArgs } from "node:util";
import { serveSite } from "./server.mjs";

const defaultPort = "4173";

const usage = `Usage: credence [--port <number>]

Serves Credence, Bayesian regression in a browser tab, to this computer only.

  -p, --port <number>  The port; 0 takes any free one. Default: $PORT, or ${defaultPort}.
  -h, --help           Show this text.`;

/** @param {string} text */
async function serve(text) {
  const port = Number(text);
  if (!/^\d+$/.test(text) || port > 65535) {
    throw new Error(`The port must be a whole number from 0 to 65535, not "${text}".`);
  }
  const { url } = await serveSite({ port }).catch((error) => {
    const problem = error.code === "EADDRINUSE" ? "is already in use" : `cannot be opened (${error.code})`;
    throw new Error(
      `Port ${port} ${problem}. Choose another with --port. A browser stores projects separately for each port.`,
    );
  });
  console.log(`Credence is at ${url} (Ctrl+C stops it)`);
}

try {
  const { values } = parseArgs({
    options: { port: { type: "string", short: "p" }, help: { type: "boolean", short: "h" } },
  });
  if (values.help) console.log(usage);
  else await serve(values.port ?? (process.env.PORT || defaultPort));
} catch (error) {
  console.error(`credence: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 1;
}
