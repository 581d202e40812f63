import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { env } from "node:process";
import { after } from "node:test";

import { launchBrowser } from "./browser.js";
import { programPath, sourcePath } from "./program.js";
import { openReport } from "./report.js";

const kToyPath = env.REDOUBT_TOY ?? sourcePath("build/release/tests/redoubt-toy");

/** A scratch folder and a browser, which last until the tests of a file end. */
export async function openWorkshop() {
    const folder = mkdtempSync(join(tmpdir(), "redoubt-"));
    const browser = await launchBrowser();
    after(async () => {
        await browser.close();
        rmSync(folder, { recursive: true });
    });

    /**
     * Runs the program in the folder and returns its result.
     * @param {number} exitCode
     * @param {string | string[]} line Its words, as a list if any holds a space.
     * @param {string} [fault] If there is one, even "", the program is the one with the toy simulation.
     */
    function run(exitCode, line, fault) {
        const program = fault === undefined ? programPath : kToyPath;
        const words = typeof line === "string" ? line.split(" ") : line;
        const { status, stdout, stderr } = spawnSync(program, [...words, "--json"],
            { cwd: folder, encoding: "utf8", maxBuffer: 1e8, env: { ...env, REDOUBT_FAULT: fault } });
        assert.equal(status, exitCode, stderr);
        return JSON.parse(stdout);
    }

    /**
     * Has the program write the page NAME of a result that a test has altered.
     * @param {string} name
     * @param {{ok: boolean}} result
     */
    function render(name, result) {
        writeFileSync(join(folder, `${name}.json`), JSON.stringify(result));
        run(result.ok ? 0 : 1, `report ${name}.json -o ${name}.html`);
    }

    /**
     * @param {import("node:test").TestContext} test
     * @param {string} name
     * @param {Parameters<typeof openReport>[3]} [options]
     */
    async function open(test, name, options) {
        const page = await openReport(test, browser, join(folder, `${name}.html`), options);
        if (options?.javaScriptEnabled !== false) await settle(page);
        return page;
    }

    return { folder, browser, run, render, open };
}

/** @param {import("playwright-core").Page} page Waits until its scrolling is over and its canvases are painted. */
export function settle(page) {
    return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/**
 * How many pixels of a canvas have this red, green and blue, give or take what transparency rounds away.
 * @param {import("playwright-core").Locator} canvas
 * @param {number[]} colour
 */
export async function pixelsOf(canvas, colour) {
    // A canvas is painted once its size is known, which is a frame after the page is built.
    await settle(canvas.page());
    return canvas.evaluate((/** @type {HTMLCanvasElement} */ source, wanted) => {
        const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
            new OffscreenCanvas(source.width, source.height).getContext("2d"));
        pen.drawImage(source, 0, 0);
        const { data } = pen.getImageData(0, 0, source.width, source.height);
        let count = 0;
        for (let at = 0; at < data.length; at += 4) {
            if (wanted.every((value, channel) => Math.abs(data[at + channel] - value) < 4)) count += 1;
        }
        return count;
    }, colour);
}
