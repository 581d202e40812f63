import assert from "node:assert/strict";
import { test } from "node:test";

import { buttonNamed, textOf } from "./report.js";
import { openWorkshop, pixelsOf } from "./workshop.js";

/** @import { Bench, BenchCase, Skip, Timing } from "../../report/pages/bench/result.js" */

const { run, render, open } = await openWorkshop();
const kPeers = new Set(["bullet", "ode", "tcmalloc"]);
const { format, version, build } = run(0, "run meadow --ticks 0");

/**
 * @param {string} name As `--filter` sees it.
 * @param {string} contender
 */
function entrant(name, contender) {
    const [suite, workload, size] = name.split("/");
    const yardstick = contender === "memcpy";
    return { suite, workload, size: Number(size), contender, peer: yardstick || kPeers.has(contender), yardstick };
}

/**
 * A made-up case, whose quartiles are a tenth to each side.
 * @param {string} name
 * @param {Record<string, number>} times
 * @param {Partial<BenchCase>} standing
 * @returns {{contest: BenchCase, timings: Timing[]}}
 */
function race(name, times, standing) {
    const { suite, workload, size } = entrant(name, "");
    const item = { alloc: "allocation", collision: "box" }[suite] ?? "frame";
    const about = `About ${workload}.`;
    const verdict = `Verdict on ${name}.`;
    return {
        contest: { suite, workload, size, item, about, verdict, winner: null, lead: null, goal: null, ...standing },
        timings: Object.entries(times).map(([contender, ns]) => ({
            ...entrant(name, contender),
            ns_per_item: ns, low_ns_per_item: 0.9 * ns, high_ns_per_item: 1.1 * ns, repetitions: 5,
            metrics: Object.fromEntries(
                suite === "alloc" ? [["worst_ns", 1000 * ns], ["held_bytes", 1024 * ns], ["asked_bytes", 1024]] : []),
        })),
    };
}

/**
 * @param {ReturnType<typeof race>[]} races
 * @param {Skip[]} skipped
 * @returns {Bench}
 */
function benchOf(races, skipped = []) {
    const envelope = { format, version, command: "bench", build, ok: !skipped.some((skip) => skip.wrong) };
    return {
        ...envelope, quick: true, play: { name: "<b>mine</b>.replay" }, machine: { cpu: "Abacus", cores: 2 },
        cases: races.map(({ contest }) => contest), results: races.flatMap(({ timings }) => timings), skipped,
    };
}

const kGoal = { contender: "grid", rival: "bullet", ratio: 4, text: "4 times as fast as bullet" };
const kRaces = [
    race("alloc/burst/1000", { tcmalloc: 8, arena: 2 }, { winner: "arena", lead: 4 }),
    race("collision/road/100", { sweep: 10, grid: 20, bullet: 50 }, { winner: "sweep", lead: 5 }),
    race("collision/road/1000", { grid: 20, sweep: 30, bullet: 60 },
        { winner: "grid", lead: 3, goal: { ...kGoal, reached: 3, met: false } }),
    race("collision/road/10000", { grid: 20, bullet: 160, sweep: 9000 },
        { winner: "grid", lead: 8, goal: { ...kGoal, reached: 8, met: true } }),
    race("collision/pile/100", { bullet: 10, grid: 20 }, { winner: "bullet", lead: 0.5 }),
    race("collision/play/40", { tree: 10, bullet: 11 }, { winner: "tree", lead: 1.1 }),
    race("render/frame/300", { memcpy: 10, renderer: 20 }, { winner: "renderer", lead: 0.5 }),
];
const kNoOde = { ...entrant("collision/road/100", "ode"), wrong: false, reason: "libode-dev is not installed" };
render("all", benchOf(kRaces, [kNoOde]));

test("the summary says what to use, where we lose and which goals are missed", async (t) => {
    const page = await open(t, "all");
    assert.equal(await textOf(page, ".verdict.warn > div"),
        "Ours is fastest in 4 of 6 cases against other libraries Level in 1. Behind in 1. 1 of 2 goals met. " +
        "1 contender skipped in some or all cases.");
    assert.equal(await textOf(page, ".pick > :first-child"), "For <b>mine</b>.replay, use tree");
    assert.equal(await textOf(page, "[aria-label^=What] tbody tr"),
        "burst 1,000 arena 4× road 100 sweep 5× road 1,000 to 10,000 grid 3× to 8× pile 100 bullet 0.5×");
    assert.equal(await textOf(page, "[aria-label='Where we lose'] p"),
        "collision/pile/100 Verdict on collision/pile/100.");
    assert.equal(await textOf(page, ".goals > .sheet tbody"),
        "collision/road/1000 missed 3× as fast grid: 4 times as fast as bullet");
    assert.equal(await textOf(page, "[aria-label=Skipped] p"), "ode, in 1 case: libode-dev is not installed.");
    assert.match(await textOf(page, "footer"), /Machine Abacus Cores 2/);
    assert.doesNotMatch(await textOf(page, "main"), /NaN|undefined|∞/);
});

test("a workload opens on its missed goal, and shows the size that is asked for", async (t) => {
    const page = await open(t, "all");
    const road = page.locator("[id='collision/road']");
    assert.equal(await textOf(road, ".timings tbody"), "grid 20 ns 1× sweep 30 ns 1.5× bullet 60 ns 3×");
    await road.getByRole("button", { name: "10,000" }).click();
    const widths = await road.locator(".median").evaluateAll((bars) => bars.map((bar) => bar.style.width));
    assert.deepEqual(widths, ["3.125%", "25%", "100%"]);
    assert.equal(await road.locator(".median.cut").count(), 1);
    await buttonNamed(page, "road").first().click();
    assert.equal(await textOf(road, ".sentence"), "Verdict on collision/road/100.");
    assert.equal(await textOf(page, "[id='alloc/burst'] tbody"), "arena 2 ns 1× 2 µs 2× tcmalloc 8 ns 4× 8 µs 8×");
    assert.equal(await page.locator("[id='render/frame'] .timing.yardstick").count(), 1);
});

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    test(`curves are drawn, and a narrow ${colorScheme} page does not overflow`, async (t) => {
        const page = await open(t, "all", { colorScheme, viewport: { width: 360, height: 700 } });
        assert.equal(await textOf(page, ".legend button"), "grid sweep bullet");
        const colour = await page.locator(".legend .swatch").first()
            .evaluate((swatch) => getComputedStyle(swatch).backgroundColor);
        assert.ok(await pixelsOf(page.locator("canvas"), (colour.match(/\d+/g) ?? []).map(Number)) > 50);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    });
}

test("a wrong answer comes first, even if nothing was timed", async (t) => {
    const wrong = { ...entrant("collision/pile/100", "grid"), wrong: true, reason: "it failed its own check" };
    render("wrong", benchOf([race("collision/pile/100", {}, {})], [wrong]));
    const page = await open(t, "wrong");
    assert.equal(await textOf(page, ".verdict.bad > div"),
        "grid gave a wrong answer On collision/pile/100 it failed its own check.");
});
