import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { env } from "node:process";

import { chromium } from "playwright-core";

// The shell is the same engine without the browser around it, whose every window costs more than a test.
const PROGRAMS = ["chromium-headless-shell", "chromium"];

function findChromium() {
    const folders = (env.PATH ?? "").split(delimiter);
    const paths = PROGRAMS.flatMap((program) => folders.map((folder) => join(folder, program)));
    const found = env.CHROMIUM || paths.find(existsSync);
    if (!found) throw new Error("chromium is not on the PATH: install it, or name it in CHROMIUM");
    return found;
}

/** Starts the system's Chromium, with no window and no traffic of its own. The caller closes it. */
export function launchBrowser() {
    return chromium.launch({
        executablePath: findChromium(),
        args: [
            "--autoplay-policy=no-user-gesture-required",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-gpu",
            "--disable-quic",
            "--disable-sync",
            "--no-first-run",
        ],
    });
}
