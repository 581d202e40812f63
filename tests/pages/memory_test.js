import assert from "node:assert/strict";
import { test } from "node:test";

import { bytes, counted } from "../../report/pages/kit/format.js";
import { cutCells, kPhone } from "./phone.js";
import { buttonNamed, column, spaced, textOf } from "./report.js";
import { openWorkshop, pixelsOf, settle } from "./workshop.js";

/** @import { Memory } from "../../report/pages/memory/result.js" */

const { run, render, open } = await openWorkshop();
const kPlay = "meadow --bot greedy --ticks 900";
/** @type {Memory} */
const memory = run(0, `memory ${kPlay} -o one.html`);
const [play] = memory.plays;
const needsHeap = { skip: !memory.sees_heap && "this build cannot see new and delete" };

test("the page gives the peak by tag, beside the resident size", async (t) => {
    const page = await open(t, "one");
    assert.equal(await textOf(page, ".verdict.good h1"), spaced(`No leaks, and a peak of ${bytes(play.peak_bytes)}`));
    const peak = await textOf(page, "[aria-label='At the peak']");
    for (const tag of play.tags) {
        const amounts = `${bytes(tag.at_peak_bytes)} ${bytes(tag.peak_bytes)}`;
        assert.match(peak, new RegExp(spaced(`${tag.name} [A-Z][^%]+% ${amounts}`)));
    }
    assert.ok(peak.includes(spaced(`Peak resident size ${bytes(play.resident.peak_bytes)}`)));
    const allocators = await textOf(page, "[aria-label=Allocators]");
    for (const { name, kind, reserved_bytes: reserved } of play.allocators) {
        assert.ok(allocators.includes(spaced(`${name} ${kind} ${bytes(reserved)}`)));
    }
    assert.doesNotMatch(await textOf(page, "main"), /NaN|undefined|∞/);
});

test("a play whose details did not fit the page keeps its figures", async (t) => {
    const plays = Array.from({ length: 1 + 14e6 / JSON.stringify(play).length }, () => play);
    const many = { ...memory, plays };
    render("many", many);
    const page = await open(t, "many", { hash: `#play=${plays.length}` });
    assert.match(await textOf(page, ".shown"), /Some details are left out.*Peak memory.*At the peak/);
    assert.equal(await page.locator(".plot").count(), 0);
});

test("live bytes are drawn, and call sites are shown by each measure", needsHeap, async (t) => {
    const page = await open(t, "one");
    const fullest = page.locator("[aria-label='At the peak'] .swatch").first();
    const colour = await fullest.evaluate((swatch) => getComputedStyle(swatch).backgroundColor);
    assert.ok(await pixelsOf(page.locator(".plot canvas").first(), (colour.match(/\d+/g) ?? []).map(Number)) > 100);
    const canvas = page.locator(".flame canvas");
    await canvas.focus();
    await settle(page);
    await canvas.press("Escape");
    assert.equal(await textOf(page, ".flame .tip"), spaced(`all at the peak ${bytes(play.peak_bytes)} (100%)`));
    await buttonNamed(page, "total allocated").click();
    await settle(page);
    await canvas.press("Escape");
    assert.equal(await textOf(page, ".flame .tip"),
        spaced(`all total allocated ${bytes(play.allocated_bytes)} (100%)`));

    const largest = page.locator("[aria-label='Largest allocations'] .site").first();
    await largest.locator("summary").click();
    assert.deepEqual(await largest.locator(".stack code:first-child").allTextContents(),
        play.largest[0].stack.map((frame) => frame.function));
});

test("a planted leak is the verdict, with its line", needsHeap, async (t) => {
    /** @type {Memory} */
    const { plays: [leaky] } = run(1, "memory toy --bot builder -o leak.html", "leak");
    const page = await open(t, "leak");
    assert.equal(await textOf(page, ".verdict.bad h1"), spaced(`${bytes(leaky.leaked_bytes)} leaked`));
    assert.match(await textOf(page, "[aria-label=Leaks] .stack"), /faults\.cpp:\d+/);
    const { file, line } = leaky.leaked[0].stack[0];
    const row = (await column(page, "line")).findIndex((text) => text.startsWith(`${file}:${line} `));
    assert.equal((await column(page, "leaked_bytes"))[row], bytes(96));
    assert.match(await textOf(page, ".verdict"), /Memory does not keep growing/);
});

test("a leak in every tick is growth, and so is memory that is freed in the end", needsHeap, async (t) => {
    /** @type {Memory} */
    const dripping = run(1, "memory toy --bot builder -o drip.html", "drip");
    const gain = spaced(bytes(dripping.plays[0].growing_tags?.play ?? assert.fail()));
    assert.match(await textOf(await open(t, "drip"), ".verdict.bad"),
        new RegExp(`leaked .* Memory keeps growing during the play: “play” gained ${gain}`));

    const hoarding = { ...memory, plays: [{ ...play, growing_tags: { world: 8192 } }] };
    render("hoarding", hoarding);
    assert.match(await textOf(await open(t, "hoarding"), ".verdict.warn"), /keeps growing .*“world” gained 8 KiB/);
});

test("a result from before the check for growth claims nothing about it", async (t) => {
    const old = { ...memory, plays: [{ ...play, growing_tags: undefined }] };
    render("old", old);
    const text = await textOf(await open(t, "old"), "main");
    assert.match(text, /did not check for growth/);
    assert.doesNotMatch(text, /keeps? growing/);
});

test("source lines are listed once each, largest first, and add up to the totals", needsHeap, async (t) => {
    const { peak_bytes: peak, allocated_bytes: allocated, allocations } = play;
    assert.ok((await textOf(await open(t, "one"), "[aria-label='By source line']")).includes(spaced(
        `hold ${bytes(peak)} at the peak, and allocate ${bytes(allocated)} in ${counted(allocations, "allocation")}`)));

    /** @type {[number, string, number][]} Each call's parent, its name and what it holds with its callees. */
    const calls = [[-1, "world", 100], [0, "a", 60], [1, "grow", 25], [0, "b", 30], [3, "grow", 30]];
    const tree = calls.map(([parent, name, held]) => ({
        parent, name, file: `${name}.cpp`, line: 1,
        at_peak_bytes: held, allocations: held, allocated_bytes: held, leaked_bytes: 0,
    }));
    const small = { ...memory, plays: [{ ...play, tree, peak_bytes: 100 }] };
    render("small", small);
    const page = await open(t, "small");
    assert.deepEqual((await column(page, "line")).map((text) => text.trim()),
        ["grow.cpp:1 grow", "a.cpp:1 a", "Other lines"]);
    assert.deepEqual(await column(page, "at_peak_bytes"), [55, 35, 10].map(bytes));
});

test("a double free has its three stacks", needsHeap, async (t) => {
    run(1, "memory toy --bot builder -o twice.html", "double_free");
    const page = await open(t, "twice");
    assert.equal(await textOf(page, ".verdict.bad h1"), "A double free");
    assert.match(await textOf(page, "[aria-label='Bad frees']"),
        /Freed again .*faults\.cpp:\d+.* First freed .*faults\.cpp:\d+.* Allocated .*faults\.cpp:\d+/);
});

test("the verdict of an invalid free says where it is, and no more", needsHeap, async (t) => {
    run(1, "memory toy --bot builder -o invalid.html", "foreign_free");
    const page = await open(t, "invalid", kPhone);
    assert.match(await textOf(page, ".verdict p"), /^Invalid free in tick 100 at [^(]+\(\S+faults\.cpp:\d+\)\.$/);
    assert.match(await textOf(page, ".answer"), /^Memory does not keep growing/);
    assert.match(await textOf(page, ".faults"), /^invalid free .* Freed, but never allocated .*faults\.cpp:\d+/);
    assert.deepEqual(await cutCells(page), []);
});

test("of several plays, a fault is shown first, and else growth", async (t) => {
    const plays = [play, { ...play, growing_tags: { world: 8192 } }, { ...play, problems: ["a check failed"] }];
    for (const count of [2, 3]) {
        const several = { ...memory, plays: plays.slice(0, count) };
        render("several", several);
        const page = await open(t, "several", kPhone);
        assert.equal(await page.locator(".plays a").last().getAttribute("aria-current"), "true");
        assert.deepEqual(await cutCells(page), []);
    }
});

test("plays over the limit fail, and the page fits a narrow screen", needsHeap, async (t) => {
    run(1, "memory meadow crossroads --ticks 100 --max-bytes 1024 -o two.html");
    const page = await open(t, "two", { viewport: { width: 360, height: 740 } });
    assert.match(await textOf(page, ".verdict.bad"), /over the limit of 1 KiB in meadow .* 2 of 2 plays have problems/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("a build that is blind to the heap says so", async (t) => {
    const blind = { ...memory, sees_heap: false };
    render("blind", blind);
    assert.match(await textOf(await open(t, "blind"), "main > .notice"), /cannot see new and delete/);
});
