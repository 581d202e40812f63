import assert from "node:assert/strict";
import { test } from "node:test";

import { intervalText, ratePercent } from "../../report/pages/balance/result.js";
import { buttonNamed, spaced, textOf } from "./report.js";
import { openWorkshop, pixelsOf, settle } from "./workshop.js";

/** @import { Balance } from "../../report/pages/balance/result.js" */

const { run, render, open } = await openWorkshop();
/** @type {Balance} */
const result = run(0, "balance crossroads --runs 6 --sweep enemy.goblin.hp=200:400:200 -o one.html");

test("the page gives each bot's win rate with its interval", async (t) => {
    const page = await open(t, "one");
    assert.equal(await textOf(page, ".verdict h1"), `crossroads is ${result.difficulty}`);
    const odds = await textOf(page, ".odds");
    for (const bot of result.bots) {
        assert.ok(odds.includes(spaced(`${bot.name} ${ratePercent(bot.win_rate)} ${intervalText(bot)}`)), bot.name);
    }
    assert.ok((await textOf(page, "[aria-label='Games to watch']")).includes("one-win.replay"));
    assert.doesNotMatch(await textOf(page, "main"), /NaN|undefined|∞/);
});

test("the charts are drawn, and the sweep tells its points", async (t) => {
    const page = await open(t, "one");
    const colour = await page.locator(".odds .swatch").last()
        .evaluate((swatch) => getComputedStyle(swatch).backgroundColor);
    await page.getByRole("group", { name: "Bot" }).getByText("expert").click();
    for (const label of ["Sweep", "Where home is hurt", "One bot's games"]) {
        const canvas = page.locator(`[aria-label="${label}"] .plot canvas`).first();
        assert.ok(await pixelsOf(canvas, (colour.match(/\d+/g) ?? []).map(Number)) > 50, label);
    }
    const plot = page.locator("[aria-label=Sweep] .plot");
    await plot.focus();
    await settle(page);
    await plot.press("End");
    const odds = result.sweep?.points[1].bots[4];
    assert.ok(odds && (await textOf(page, "[aria-label=Sweep] .tip"))
        .startsWith(`enemy.goblin.hp = 400 expert ${ratePercent(odds.win_rate)} (${intervalText(odds)})`));
});

test("the map shows the chosen layer of the chosen bot, and tells a tile", async (t) => {
    const page = await open(t, "one");
    await buttonNamed(page, "Spot worth").click();
    await page.getByRole("group", { name: "Bot" }).getByText("idle").click();
    const board = page.locator(".board");
    const box = /** @type {{width: number, height: number}} */ (await board.boundingBox());
    const [x, y] = result.map.worth.find((cell) => cell[2] === 100) ?? [];
    await board.scrollIntoViewIfNeeded();
    await settle(page);
    const [across, down] = [(Number(x) + 0.5) / result.map.width, (Number(y) + 0.5) / result.map.height];
    await board.hover({ position: { x: across * box.width, y: down * box.height } });
    assert.equal(await textOf(page, ".board + .tip"), `Tile ${x}, ${y} Spot worth 100%`);
    assert.ok(await pixelsOf(board.locator("canvas"), [255, 240, 130]) > 0);
    await buttonNamed(page, "Kills").click();
    assert.match(await textOf(page, ".key"), /There are none/);
});

test("two keys make a grid, and a failed gate is the verdict", async (t) => {
    /** @type {Balance} */
    const { sweep } = run(1, "balance meadow --bot novice --runs 4 --require novice.wins>4 --sweep rules.home_hp=1,20 "
        + "--sweep enemy.goblin.hp=100,900,2000 -o two.html");
    const page = await open(t, "two");
    assert.equal(await textOf(page, ".verdict.bad h1"), "meadow: 1 requirement not met");
    assert.deepEqual(await page.locator(".grid td").allTextContents(),
        sweep?.points.map(({ bots }) => ratePercent(bots[0].win_rate)));
});

test("a simulation with no balance model gets the sections that need none", async (t) => {
    const details = ["waves", "home_hp", "leaks", "towers", "map", "wave", "course", "heat"];
    render("plain", JSON.parse(JSON.stringify(result, (key, value) => (details.includes(key) ? undefined : value))));
    const page = await open(t, "plain");
    const text = await textOf(page, "main");
    assert.match(text, /Who wins.*Sweep.*Games to watch/);
    assert.doesNotMatch(text, /NaN|undefined|Where home is hurt/);
});

test("overrides and ignored keys follow the verdict, as text", async (t) => {
    const changed = { ...result, overrides: ["--set", "enemy.slime.hp=1"], ignored_keys: ["<b>count</b>"] };
    render("changed", changed);
    const page = await open(t, "changed");
    assert.equal(await textOf(page, ".verdict + .notice"), "Played with changed settings: --set enemy.slime.hp=1");
    assert.match(await textOf(page, ".verdict + .notice + .notice"), /^Ignored settings: <b>count<\/b>/);
});

test("what is not simulated comes first, as text, and the page fits a phone", async (t) => {
    const message = "<img src=x> is not simulated";
    /** @type {Balance} */
    const odd = {
        ...result,
        unsimulated: [{ file: "config.json", line: 3, message }],
        findings: [{ code: "spike", message: "wave 2", wave: 2 }],
    };
    render("odd", odd);
    const page = await open(t, "odd", { viewport: { width: 390, height: 800 } });
    assert.match(await textOf(page, ".verdict + .notice"),
        /^Not simulated.*<img src=x> is not simulated config.json:3$/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});
