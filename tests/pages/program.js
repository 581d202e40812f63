import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { env } from "node:process";
import { fileURLToPath } from "node:url";

/** @param {string} path A path from the root of the repository. */
export function sourcePath(path) {
    return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

/** The program that REDOUBT names, or else the release build. */
export const programPath = env.REDOUBT ?? sourcePath("build/release/bin/redoubt");

/**
 * Runs the program and returns its result. Throws unless it exits 0.
 * @param {string[]} words
 */
export function redoubt(...words) {
    return JSON.parse(execFileSync(programPath, [...words, "--json"], { encoding: "utf8" }));
}

/**
 * An empty folder that is removed when the test ends.
 * @param {import("node:test").TestContext} test
 */
export function scratchFolder(test) {
    const folder = mkdtempSync(join(tmpdir(), "redoubt-"));
    test.after(() => rmSync(folder, { recursive: true }));
    return folder;
}
