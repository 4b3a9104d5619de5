import { chromium } from "playwright-core";
import { which } from "./shell.mjs";

export const chromiumPath =
  process.env.CHROMIUM_PATH || which(["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]);

export const noChromium = "Chromium was not found: put it on PATH or set CHROMIUM_PATH.";

export function launchChromium() {
  if (!chromiumPath) throw new Error(noChromium);
  return chromium.launch({ executablePath: chromiumPath, args: ["--disable-gpu", "--disable-quic"] });
}
