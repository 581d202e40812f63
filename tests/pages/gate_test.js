import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { env } from "node:process";
import { after, test } from "node:test";

import { launchBrowser } from "./browser.js";
import { redoubt, scratchFolder, sourcePath } from "./program.js";
import { column, openReport, textOf } from "./report.js";

const kHostileLabel = "<img src=x onerror=alert(1)>";
const kProfile = ["profile", "meadow", "--bot", "greedy", "--ticks", "900", "--runs", "1"];

const browser = await launchBrowser();
after(() => browser.close());

const measured = redoubt(...kProfile);

/**
 * Saves that profile as if it had made another number of searches.
 * @param {string} file
 * @param {number} searches
 * @param {object} members
 */
function saveWith(file, searches, members) {
    const [play] = measured.plays;
    const plays = [{ ...play, counters: { ...play.counters, searches } }];
    writeFileSync(file, JSON.stringify({ ...measured, plays, ...members }));
}

test("a regression is shown with before and after, and the rest is one click away", async (t) => {
    const folder = scratchFolder(t);
    const [baseline, file] = [join(folder, "base.json"), join(folder, "page.html")];
    saveWith(baseline, 1, { label: kHostileLabel, machine: { cpu: "Z80", cores: 1, host: "attic" } });
    const program = env.REDOUBT ?? sourcePath("build/release/bin/redoubt");
    assert.equal(spawnSync(program, [...kProfile, "--baseline", baseline, "-o", file]).status, 1);

    const page = await openReport(t, browser, file);
    const gate = page.getByRole("region", { name: "Before and after" });
    assert.match(await page.locator(".verdict").innerText(), /counter searches/);
    assert.match(await gate.innerText(), /another machine \(Z80, 1 core\)/);
    assert.ok((await gate.innerText()).includes(kHostileLabel));
    const rows = gate.locator("tbody tr:visible");
    assert.match((await rows.allInnerTexts()).join("|"), /^counter searches\s+1\s[^|]*worse$/);
    await gate.locator("summary").click();
    assert.equal(await rows.count(), Object.keys(measured.plays[0].counters).length);
});

test("a comparison that could not be made is the verdict", async (t) => {
    const folder = scratchFolder(t);
    const [baseline, file] = [join(folder, "base.json"), join(folder, "page.html")];
    saveWith(baseline, 1, { plays: [{ ...measured.plays[0], id: "another" }] });
    const program = env.REDOUBT ?? sourcePath("build/release/bin/redoubt");
    assert.equal(spawnSync(program, [...kProfile, "--baseline", baseline, "-o", file]).status, 2);

    const page = await openReport(t, browser, file);
    assert.equal(await page.locator("h1").innerText(), "Not compared");
});

test("times that were left out, and a play that only the baseline has, are the verdict", async (t) => {
    const folder = scratchFolder(t);
    const [baseline, file] = [join(folder, "base.json"), join(folder, "page.html")];
    const [play] = measured.plays;
    const machine = { cpu: "Z80", cores: 1 };
    saveWith(baseline, play.counters.searches, { machine });
    redoubt(...kProfile, "--baseline", baseline, "-o", file);
    const passed = await openReport(t, browser, file);
    assert.match(await textOf(passed, ".verdict.warn"), /Not everything was compared.*No times were compared/);

    saveWith(baseline, 0, { machine, plays: [play, { ...play, id: "another", name: "lost.replay" }] });
    const program = env.REDOUBT ?? sourcePath("build/release/bin/redoubt");
    assert.equal(spawnSync(program, [...kProfile, "--baseline", baseline, "-o", file]).status, 1);
    const failed = await openReport(t, browser, file);
    assert.equal(await textOf(failed, ".verdict.bad h1"), "Not everything was compared");
    assert.match(await textOf(failed, ".gate"), /lost.replay not measured now/);
});

test("a trend that rises by less than the threshold each time shows a drift", async (t) => {
    const folder = scratchFolder(t);
    const file = join(folder, "page.html");
    [100, 104, 108, 112, 116].forEach((searches, index) =>
        saveWith(join(folder, `${index}.json`), searches, { label: `c${index}` }));
    redoubt("report", "--trend", folder, "--threshold", "5", "-o", file);

    const page = await openReport(t, browser, file);
    assert.equal(await textOf(page, ".verdict.warn h1"), "1 drift up and 0 down");
    for (const name of ["Drift", "From first to latest"]) {
        const row = page.getByRole("region", { name }).locator(".row").first();
        assert.match(await textOf(row, "td"), /^c0 to c4 meadow counter searches 100 116 \+16%/);
    }
});

test("a trend lists its steps, and plots what stepped and whatever is chosen", async (t) => {
    const folder = scratchFolder(t);
    const file = join(folder, "page.html");
    [100, 100, 150, 150, 120].forEach((searches, index) =>
        saveWith(join(folder, `${index}.json`), searches, { label: index === 2 ? kHostileLabel : `c${index}` }));
    redoubt("report", "--trend", folder, "-o", file);

    const page = await openReport(t, browser, file);
    assert.equal(await page.locator("h1").innerText(), "1 step up and 1 down");
    const steps = page.getByRole("region", { name: "Steps" });
    assert.deepEqual(await column(steps, "label"), ["c4", kHostileLabel]);
    assert.deepEqual(await column(steps, "change"), ["−20%", "+50%"]);
    await page.getByRole("img", { name: "counter searches of meadow" }).press("End");
    assert.match(await page.locator(".tip:visible").innerText(), /c4[^]*120/);
    await page.getByRole("combobox").selectOption("counter hits");
    assert.equal(await page.getByRole("img", { name: "counter hits of meadow" }).count(), 1);

    const phone = await openReport(t, browser, file, { viewport: { width: 360, height: 700 } });
    assert.equal(await phone.locator("html").evaluate((root) => root.scrollWidth), 360);

    // Focusing a chart scrolls to it, and that scroll is told a frame later, after a quick key.
    const low = await openReport(t, browser, file, { viewport: { width: 800, height: 200 } });
    const plot = low.getByRole("img", { name: "counter searches of meadow" });
    const scrolled = await plot.evaluate((area) => new Promise((resolve) => {
        const view = /** @type {Window & typeof globalThis} */ (area.ownerDocument.defaultView);
        view.addEventListener("scroll", () => resolve(view.scrollY));
        area.focus();
        area.dispatchEvent(new view.KeyboardEvent("keydown", { key: "End" }));
    }));
    assert.ok(scrolled > 0);
    assert.equal(await low.locator(".tip:visible").count(), 1);
    await plot.evaluate((area) => area.ownerDocument.documentElement.scrollBy(0, -20));
    await low.locator(".tip:visible").waitFor({ state: "hidden" });
});
