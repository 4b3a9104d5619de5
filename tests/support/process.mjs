import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

/** Starts a server program, stops it after the test, and returns the first address that it prints. */
export async function startServer(t, program, args, options) {
  // Its own process group, so that stopping it also stops what npx starts.
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "inherit"], detached: true, ...options });
  t.after(() => child.exitCode ?? process.kill(-child.pid));
  for await (const line of createInterface(child.stdout)) {
    const address = /http:\/\/\S+/.exec(line);
    if (address) return address[0];
  }
  throw new Error(`${program} ended without printing an address.`);
}
