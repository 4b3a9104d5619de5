import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { CONTENT_SECURITY_POLICY } from "../offline/policy.ts";

export function contentSecurityPolicy(): Plugin {
  const attrs = { "http-equiv": "Content-Security-Policy", content: CONTENT_SECURITY_POLICY };
  return {
    name: "credence:policy",
    apply: "build",
    transformIndexHtml: () => [{ tag: "meta", attrs, injectTo: "head-prepend" }],
  };
}

/** A service worker that stores the whole site. It checks each file's hash, so a half-published version is refused. */
export function offline(siteFolder: string): Plugin[] {
  const sha256 = (path: string) =>
    createHash("sha256")
      .update(readFileSync(join(siteFolder, path)))
      .digest("base64");
  return VitePWA({
    strategies: "injectManifest",
    srcDir: "offline",
    filename: "service-worker.ts",
    injectRegister: false,
    manifest: false,
    injectManifest: {
      rollupFormat: "iife",
      globPatterns: ["**/*"],
      maximumFileSizeToCacheInBytes: 20_000_000,
      manifestTransforms: [
        (entries) => ({ manifest: entries.map((entry) => ({ ...entry, integrity: `sha256-${sha256(entry.url)}` })) }),
      ],
    },
  });
}
