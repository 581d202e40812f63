import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertChangesAgree, retimed } from "./changes.js";
import { cutCells, kPhone } from "./phone.js";
import { column, textOf } from "./report.js";
import { openWorkshop } from "./workshop.js";

const kHostileLabel = "<img src=x onerror=alert(1)>";

const { folder, run, render, open } = await openWorkshop();
const measured = run(0, "profile meadow --bot greedy --ticks 900 --runs 1");

/** @param {number} searches Gives that profile as if it had made this many. */
function withSearches(searches) {
    const [play] = measured.plays;
    return { ...measured, label: undefined, plays: [{ ...play, counters: { ...play.counters, searches } }] };
}

/**
 * Writes the page "trend" of results that are a day apart, and returns its result.
 * @param {{ok: boolean, label?: string | null}[]} results
 * @param {string} flags
 */
function follow(results, flags = "") {
    const files = results.map((result, index) => {
        const stamp = { label: result.label ?? `c${index}`, date: `2026-03-${10 + index}T09:00:00.000Z` };
        writeFileSync(join(folder, `${index}.json`), JSON.stringify({ ...result, ...stamp }));
        return `${index}.json`;
    });
    return run(results.at(-1)?.ok ? 0 : 1, `report --trend ${files.join(" ")} -o trend.html ${flags}`.trim());
}

test("the page begins with what is worse now, by how much, since when, and whether it was undone", async (t) => {
    const result = follow([100, 100, 150, 150, 120].map(withSearches));
    const page = await open(t, "trend");
    assert.equal(await textOf(page, ".verdict.warn h1"),
        "Worse now in meadow: count of 'searches' is up 20% since c2 (12 Mar 2026)");
    assert.match(await textOf(page, ".verdict p"), /^It went from 100 to 120 .* partly undone in c4 \(14 Mar 2026\)/);
    assert.equal(await textOf(page, "h2 >> nth=0"), "Worse now");

    // An older release wrote none of these keys.
    const isNew = (/** @type {string} */ key) => ["regressions", "since_point", "undone_point"].includes(key);
    render("old", JSON.parse(JSON.stringify(result, (key, value) => (isNew(key) ? undefined : value))));
    assert.match(await textOf(await open(t, "old"), "h1"), /is up 20% since some point after c0 \(10 Mar 2026\)$/);
});

test("a regression that was undone is not worse now", async (t) => {
    const results = [100, 150, 150, 100].map(withSearches);
    follow(results);
    const page = await open(t, "trend");
    assert.match(await textOf(page, ".verdict.good"), /Nothing is clearly worse now.*worse in c1 .*undone in c3 /);
    const earlier = page.getByRole("region", { name: "Earlier regressions" });
    assert.deepEqual(await column(earlier, "fate"), ["Yes, in c3 (13\u00a0Mar\u00a02026)"]);

    follow([...results, { ...results[0], ok: false }]);
    assert.match(await textOf(await open(t, "trend"), ".verdict.bad"), /The latest run failed.*report 4\.json/);
    follow([...results, { ...results[1], ok: false }]);
    assert.match(await textOf(await open(t, "trend"), ".verdict.bad"), /Worse now in .*failed.*report 4\.json/);
});

test("a rise by less than the threshold each time is a gradual regression", async (t) => {
    follow([100, 104, 108, 112, 116].map(withSearches), "--threshold 5");
    const page = await open(t, "trend");
    assert.match(await textOf(page, ".verdict.warn h1"), /is up 16% since c1 /);
    const row = (/** @type {string} */ name) =>
        textOf(page.getByRole("region", { name }).locator(".row").first(), "td");
    assert.equal(await row("Every change"), "count of 'searches' meadow 100 116 +16% c0 to c4 gradual regression");
    assert.match(await row("From the first result"), /^count of 'searches' meadow 100 116 \+16% c0 to c4/);
});

test("before, after and change agree in every row and sentence, whatever the machine did", async (t) => {
    follow([1, 1, 1, 2, 2, 2, 3, 3, 3, 4].map((seed) => retimed(measured, seed)));
    const page = await open(t, "trend");
    assert.ok(assertChangesAgree(await textOf(page, ".row")) > 10);
    assert.match(await textOf(page, ".row"), /measured as/);
    assert.ok(assertChangesAgree(await textOf(page, ".reasons")) > 3);
    assert.equal(assertChangesAgree(await textOf(page, ".verdict")), 1);
    assert.deepEqual(await cutCells(await open(t, "trend", kPhone)), []);
});

test("a red mark says why it is red, to a finger and to the keyboard", async (t) => {
    follow([100, 100, 150].map(withSearches));
    const why = /Between c1 \(11 Mar 2026\) and c2 \(12 Mar 2026\) it went from 100 to 150 \(\+50%\)\. .*any increase/;
    const page = await open(t, "trend", kPhone);
    assert.match(await textOf(page, ".trends .reasons li:has(.bad):visible"), why);
    await page.getByRole("img", { name: "count of 'searches' in meadow" }).press("End");
    assert.match(await textOf(page, ".tip:visible"), why);
    await page.locator(".row .badge.bad").first().tap();
    assert.match(await textOf(page, ".details p >> nth=0"), why);
});

test("a trend lists its changes, and plots what changed and whatever is chosen", async (t) => {
    follow([100, 100, 150, 150, 120].map((searches, index) =>
        ({ ...withSearches(searches), label: index === 2 ? kHostileLabel : null })));
    const page = await open(t, "trend");
    const changes = page.getByRole("region", { name: "Every change" });
    assert.deepEqual(await column(changes, "when"), ["c3 to c4", `c1 to ${kHostileLabel}`]);
    assert.deepEqual(await column(changes, "change"), ["−20%", "+50%"]);
    await page.getByRole("img", { name: "count of 'searches' in meadow" }).press("End");
    assert.match(await page.locator(".tip:visible").innerText(), /c4[^]*120/);
    await page.getByRole("combobox").selectOption("count of 'hits'");
    assert.equal(await page.getByRole("img", { name: "count of 'hits' in meadow" }).count(), 1);

    const phone = await open(t, "trend", { viewport: { width: 360, height: 700 } });
    assert.equal(await phone.locator("html").evaluate((root) => root.scrollWidth), 360);

    // Focusing a chart scrolls to it, and that scroll is told a frame later, after a quick key.
    const low = await open(t, "trend", { viewport: { width: 800, height: 200 } });
    const plot = low.getByRole("img", { name: "count of 'searches' in meadow" });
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
