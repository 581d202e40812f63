import assert from "node:assert/strict";
import { test } from "node:test";

import { closestBot, intervalText, ratePercent } from "../../report/pages/balance/result.js";
import { largestOf } from "../../report/pages/kit/lists.js";
import { cutCells, kPhone } from "./phone.js";
import { buttonNamed, spaced, textOf } from "./report.js";
import { openWorkshop, pixelsOf, settle } from "./workshop.js";

/** @import { Balance, Odds } from "../../report/pages/balance/result.js" */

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
    for (const label of ["Sweep", "Which waves are hard", "One bot's games"]) {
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

test("the first screen of a phone has the difficulty, the hardest wave and the towers", async (t) => {
    const page = await open(t, "one", { viewport: { width: 390, height: 800 } });
    const bot = result.bots[closestBot(result)];
    const hardest = largestOf(bot.waves, (wave) => wave.home_hp_lost / wave.reached);
    const towers = [...result.towers]
        .sort((a, b) => Number(b.levels[0].damage_per_coin) - Number(a.levels[0].damage_per_coin));
    assert.match(await textOf(page, ".verdict p"), /two games in three/);
    assert.deepEqual(await page.locator(".cards .figure").allTextContents(),
        [String(hardest.wave), towers[0].kind, towers.at(-1)?.kind]);
    const bottom = await page.locator(".cards").evaluate((cards) => cards.getBoundingClientRect().bottom);
    assert.ok(bottom < 800, `the answers end at ${bottom}`);
    await buttonNamed(page, "Weakest tower").click();
    assert.match(await page.getByRole("tooltip").innerText(), /divided by its price/);
    const cut = await page.locator(".sheet, .grid")
        .evaluateAll((tables) => tables.filter((table) => table.scrollWidth > table.clientWidth).length);
    assert.equal(cut, 0);
    const plain = await open(t, "one", { javaScriptEnabled: false });
    assert.match(await textOf(plain, "body"), /^Difficulty: /);
});

test("a sweep marks today's value wherever it lies, in its chart and its table", async (t) => {
    assert.deepEqual(result.sweep?.axes[0].current, [280]);
    /** @type {[number[] | undefined, RegExp, string][]} */
    const cases = [
        [[280], /is 280, which is between 200 and 400/, "200 280 today 400"],
        [[400], /is 400\./, "200 400 today"],
        [[100], /is 100, which is below/, "100 today 200 400"],
        [[9000], /is 9000, which is above/, "200 400 9000 today"],
        [[200, 300], /goes from 200 to 300/, "200 400 today"],
        [undefined, /does not say/, "200 400"],
    ];
    for (const [current, sentence, rows] of cases) {
        const altered = { ...result, sweep: { ...result.sweep, axes: [{ ...result.sweep?.axes[0], current }] } };
        render("today", altered);
        const page = await open(t, "today");
        const sweep = page.locator("[aria-label=Sweep]");
        assert.match(await sweep.innerText(), sentence);
        assert.equal((await textOf(sweep, "tbody th")).trim(), rows);
        /** @type {Odds[] | undefined} */
        const played = current?.[0] === 400 ? result.sweep?.points[1].bots : current ? result.bots : [];
        assert.deepEqual(await sweep.locator("td.today > span").allTextContents(),
            played?.map((odds) => ratePercent(odds.win_rate)));
        const mark = await sweep.evaluate((part) => {
            part.style.color = "var(--info)";
            return getComputedStyle(part).color.match(/\d+/g)?.map(Number) ?? [];
        });
        assert.equal(await pixelsOf(sweep.locator("canvas"), mark) > 50, current?.length === 1, sentence.source);
    }
});

test("a bot has the same colour in every chart, whichever bots play", async (t) => {
    run(0, "balance crossroads --bot greedy --runs 2 --sweep enemy.goblin.hp=200,900 -o alone.html");
    const colours = new Set();
    for (const name of ["one", "alone"]) {
        const page = await open(t, name);
        await page.getByRole("group", { name: "Bot" }).getByText("greedy").click();
        const keys = await page.locator(":has(> .swatch)", { hasText: "greedy" }).locator(".swatch")
            .evaluateAll((swatches) => swatches.map((swatch) => getComputedStyle(swatch).backgroundColor));
        for (const key of keys) colours.add(key);
        for (const canvas of await page.locator("[aria-label*='in rate by'] canvas, [aria-label*='hp lost'] canvas, "
            + "[aria-label*='over time'] canvas").all()) {
            assert.ok(await pixelsOf(canvas, (keys[0].match(/\d+/g) ?? []).map(Number)) > 20, name);
        }
    }
    assert.equal(colours.size, 1);
});

test("the map shows the chosen layer of the chosen bot, and tells a tile", async (t) => {
    const page = await open(t, "one");
    await buttonNamed(page, "Best tower spots").click();
    await page.getByRole("group", { name: "Bot" }).getByText("idle").click();
    const board = page.locator(".board");
    const box = /** @type {{width: number, height: number}} */ (await board.boundingBox());
    const [x, y] = result.map.worth.find((cell) => cell[2] === 100) ?? [];
    await board.scrollIntoViewIfNeeded();
    await settle(page);
    const [across, down] = [(Number(x) + 0.5) / result.map.width, (Number(y) + 0.5) / result.map.height];
    await board.hover({ position: { x: across * box.width, y: down * box.height } });
    assert.equal(await textOf(page, ".board + .tip"), `Tile ${x}, ${y} Best tower spots 100%`);
    assert.ok(await pixelsOf(board.locator("canvas"), [255, 240, 130]) > 0);
    await buttonNamed(page, "Kills").click();
    assert.match(await textOf(page, ".key"), /There are none/);
});

test("two keys make a grid, and a failed gate is the verdict", async (t) => {
    /** @type {Balance} */
    const { sweep, bots } = run(1, "balance meadow --bot novice --runs 4 --require novice.wins>4 "
        + "--sweep rules.home_hp=1,20 --sweep enemy.goblin.hp=100,900,2000 -o two.html");
    const page = await open(t, "two", kPhone);
    assert.equal(await textOf(page, ".verdict.bad h1"), "meadow: 1 requirement not met");
    assert.deepEqual(await page.locator(".grid td:not(.today) > span").allTextContents(),
        sweep?.points.map((point) => ratePercent(point.bots[0].win_rate)));
    assert.equal(await textOf(page, ".grid th.today"), `${sweep?.axes[1].current} today 20 today`);
    assert.deepEqual(await page.locator(".grid td.today > span").allTextContents(), [ratePercent(bots[0].win_rate)]);
    assert.deepEqual(await page.locator(".grid td:not(.today) > small:visible").allInnerTexts(),
        sweep?.points.map((point) => intervalText(point.bots[0]).replace("% to ", "–")));
    assert.deepEqual(await cutCells(page), []);
});

test("a simulation with no balance model gets the sections that need none", async (t) => {
    const details = ["waves", "home_hp", "leaks", "towers", "answers", "map", "wave", "course", "heat"];
    render("plain", JSON.parse(JSON.stringify(result, (key, value) => (details.includes(key) ? undefined : value))));
    const page = await open(t, "plain");
    const text = await textOf(page, "main");
    assert.match(text, /Who wins.*Sweep.*Games to watch/);
    assert.doesNotMatch(text, /NaN|undefined|Which waves|Hardest wave|tower/);
});

test("the table of answers marks the best for each enemy, and the enemy that has none", async (t) => {
    const grounded = ["archer", "axeman", "gunner"].map((kind) => `--set tower.${kind}.hits=ground`).join(" ");
    /** @type {Balance} */
    const { answers = [] } = run(0, `balance crossroads --bot idle --runs 1 ${grounded} --set enemy.slime.flying=true `
        + "-o answers.html");
    const page = await open(t, "answers", kPhone);
    const rows = page.locator(".answers tbody tr");
    assert.equal(await rows.count(), 5);
    for (const [index, { enemy, towers }] of answers.entries()) {
        const best = towers.find((answer) => answer.best);
        assert.equal(best === undefined, enemy === "slime");
        assert.ok((await textOf(rows.nth(index), "th")).startsWith(`${enemy}: ${best?.kind ?? "no answer"}`));
        assert.deepEqual(await rows.nth(index).locator(".answer").evaluateAll((cells) =>
            cells.map((cell) => cell.matches(".best"))), towers.map((answer) => answer.best));
    }
    assert.equal(await page.getByRole("img", { name: "cannot hit" }).count(), 3);
    assert.match(await textOf(page, "main"), /Unanswered enemy: nothing answers slime: it flies/);
    assert.deepEqual(await cutCells(page), []);
});

test("an endless level tells how far each bot gets, and towers may differ in their levels", async (t) => {
    /** @type {Balance} */
    const { bots, waves, sweep } = run(0, "balance meadow --bot idle,greedy --runs 2 --set rules.endless.hp_factor=3 "
        + "--set tower.archer.max_level=1 --sweep rules.home_hp=1,5 -o endless.html");
    const page = await open(t, "endless", kPhone);
    const median = Number(bots[1].wave_band?.[1]);
    assert.ok(median > waves);
    assert.equal(await textOf(page, ".verdict h1"), `meadow: greedy reaches wave ${median}`);
    assert.deepEqual(await page.locator(".grid td:not(.today) > span").allTextContents(),
        sweep?.points.flatMap((point) => point.bots.map(({ wave }) => String(wave))));
    assert.doesNotMatch(await textOf(page, "main"), /NaN|undefined|∞|[Ww]in rate|typical win/);
    /** @type {[string, RegExp][]} */
    const lastTips = [
        ["Which waves are hard", new RegExp(`^Wave ${bots[1].waves.length} greedy`)],
        ["How the towers compare", /^Upgrade level 9 axeman/],
    ];
    for (const [label, tip] of lastTips) {
        const part = page.locator(`[aria-label="${label}"]`);
        await part.locator(".plot").first().focus();
        await settle(page);
        await part.locator(".plot").first().press("End");
        assert.match(await textOf(part, ".tip:visible"), tip);
    }
    assert.deepEqual(await cutCells(page), []);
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
        /^These keys are not simulated.*<img src=x> is not simulated config.json:3$/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});
