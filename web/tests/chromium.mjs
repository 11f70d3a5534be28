import fs from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";

export const EDITION = new URL("../dist/domesday.html", import.meta.url).href;

export function launch() {
  const onPath = (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file)),
    // Chromium will not start its sandbox as root.
    chromiumSandbox: process.getuid?.() !== 0,
    args: ["--disable-gpu", "--disable-background-networking", "--disable-component-update"],
  });
}
