import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { cutCells } from "./phone.js";
import { buttonNamed, column, textOf } from "./report.js";
import { openWorkshop } from "./workshop.js";

const kHostileName = "<img src=x onerror=alert(1)><!--<script>{{script}}\x1b[31m\u202e\u2028.replay";
const kHostileShown = "<img src=x onerror=alert(1)><!--<script>{{script}}\\x1b[31m\\u202e\\u2028.replay";

const { folder, browser, run, open } = await openWorkshop();

/**
 * Runs on the toy simulation in the scratch folder, with the fault of any game that names one.
 * @param {number} exitCode
 * @param {string} line
 * @param {string[]} more Words that hold spaces.
 * @returns {import("../../report/pages/batch/result.js").Batch}
 */
function faulty(exitCode, line, ...more) {
    return run(exitCode, [...line.split(" "), ...more], "");
}

/** @type {typeof faulty} */
function sound(exitCode, line, ...more) {
    return run(exitCode, [...line.split(" "), ...more]);
}

/**
 * A result for `report`, which counts and groups its replays afresh.
 * @param {typeof mixed} batch
 * @param {object[]} results
 */
function withResults(batch, results) {
    return { ...batch, total: results.length, corpus: { ...batch.corpus, total: results.length }, results };
}

for (const name of ["good", "bad", "ours"]) mkdirSync(join(folder, name));
for (const seed of [1, 2, 10]) {
    const won = ["--expect", "end outcome == won"];
    faulty(0, `run toy --bot builder --seed ${seed} --record good/win-${seed}.replay`, ...won);
    sound(0, `run meadow --bot greedy --seed ${seed} --record ours/win-${seed}.replay`, ...won);
}
for (const [name, fault, ticks] of [["long", "assert", 900], ["short", "assert", 300], ["coin", "coin", 900]]) {
    const line = `run toy --bot builder --ticks ${ticks} --set fault=${fault} --set creeps=40`;
    run(0, `${line} --record bad/${name}.replay`, "none");
}
writeFileSync(join(folder, "bad", kHostileName), "junk\n");
const mixed = faulty(1, "batch good bad --max-pictures 2 -o mixed.html");

test("a game's last output keeps its lines, as text", async (t) => {
    const crash = mixed.results.find((replay) => replay.status === "crash");
    const failure = { ...crash?.failure, output: "Traceback:\n  <b>ValueError</b>\n" };
    writeFileSync(join(folder, "output.json"), JSON.stringify(withResults(mixed, [{ ...crash, index: 0, failure }])));
    run(1, "report output.json -o output.html");
    const page = await open(t, "output");
    await page.locator("tbody tr").last().click();
    assert.deepEqual(await page.locator(".output div").allTextContents(), ["Traceback:", "  <b>ValueError</b>"]);
});

test("the verdict, the figures and the groups are those of the result", async (t) => {
    const page = await open(t, "mixed", { permissions: ["clipboard-read", "clipboard-write"] });
    assert.equal(await page.title(), "4 of 7 replays failed · Redoubt batch");
    assert.match(await textOf(page, ".verdict"),
        /4 of 7 replays failed There are 3 causes to look into\. 3 replays passed\./);
    assert.deepEqual((await page.locator(".figure").allTextContents()).slice(0, 3),
        [mixed.ticks, mixed.checked, mixed.without_expectations].map((count) => count.toLocaleString("en-US")));
    assert.deepEqual(await page.locator(".count b").allTextContents(), ["2", "1", "1"]);

    const group = page.locator(".group").first();
    assert.match(await group.innerText(), /crash assertion.*Shortest replay: bad\/short\.replay at tick 100/s);
    await group.getByRole("button", { name: "Copy" }).click();
    await group.getByText("Copied").waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), mixed.groups[0].rerun);

    await buttonNamed(page, "2 replays").click();
    assert.deepEqual(await column(page, "file"), ["bad/long.replay", "bad/short.replay"]);
    await page.goBack();
    await page.getByText("Rows 1–7 of 7").waitFor();
    await page.goForward();
    await buttonNamed(page, "Clear").click();
    assert.equal((await column(page, "file")).length, 7);
});

test("the counts of the filters follow the chosen group", async (t) => {
    const page = await open(t, "mixed");
    const counts = async () => (await page.locator(".toolbar .chip:visible").allInnerTexts())
        .filter((text) => /^(all|failed|passed|crash) [1-9]/.test(text));
    await buttonNamed(page, "2 replays").click();
    assert.deepEqual(await counts(), ["all 2", "failed 2", "crash 2"]);
    await buttonNamed(page, "Clear").click();
    assert.deepEqual(await counts(), ["all 7", "failed 4", "passed 3", "crash 2"]);
    await buttonNamed(page, "2 replays").click();
    await page.reload();
    assert.deepEqual(await counts(), ["all 2", "failed 2", "crash 2"]);
});

test("a desync whose recorded states agree says that they were compared", async (t) => {
    const text = readFileSync(join(folder, "ours/win-1.replay"), "utf8");
    const spoiled = text.replace(/("tick":120,"hashes".*?"enemies":")\w+/, "$1fedcba9876543210");
    writeFileSync(join(folder, "hash.replay"), spoiled);
    sound(1, "batch hash.replay -o hash.html");
    const page = await open(t, "hash");
    await page.locator(".row > .column-file").first().click();
    assert.match(await textOf(page, "main"), /Fields compared at tick 600 No field differs/);
});

test("a batch that could not run has a failing page that says why", async (t) => {
    sound(2, "batch <b>absent -o error.html");
    const page = await open(t, "error", { viewport: { width: 360, height: 640 } });
    assert.equal(await page.title(), "The command could not run · Redoubt batch");
    assert.match(await textOf(page, ".verdict p"), /^“redoubt batch” has no result/);
    assert.match(await textOf(page, ".notice.bad"), /^\S+: .*'<b>absent' does not exist/);
    assert.deepEqual(await cutCells(page), []);
});

test("an open row has the evidence for its kind of failure", async (t) => {
    const page = await open(t, "mixed");
    /** @type {[string, RegExp][]} */
    const cases = [
        ["coin", /Picture at tick 120 .*Parts of the state game Last matching checkpoint tick 60/],
        ["coin", /Field Recorded Played gold \d+ \d+ Last commands Tick Command 0 build/],
        ["short", /Picture at tick 99, the last that finished.*Call stack.*faults\.cpp:\d+/],
        ["long", /There is no picture: the limit of --max-pictures/],
        ["onerror", /Position bad\/<img.*\.replay:1:1 Error code json-syntax/],
        ["win-10", /Game toy Seed 10 Outcome won Last tick \d+ Checkpoints/],
    ];
    for (const [name, evidence] of cases) {
        const opener = page.locator(".row button", { hasText: name });
        await opener.click();
        assert.match(await textOf(page, ".details"), evidence);
        await opener.click();
        assert.equal(await page.locator(".details").count(), 0);
    }
    await page.locator(".picture").first().click();
    const width = await page.locator("dialog img").evaluate(async (/** @type {HTMLImageElement} */ image) => {
        await image.decode();
        return image.naturalWidth;
    });
    assert.equal(width, mixed.results[mixed.groups[0].example_index].picture?.width);
});

test("rows sort and filter, and the address keeps the view", async (t) => {
    const page = await open(t, "mixed");
    const wins = ["good/win-1.replay", "good/win-2.replay", "good/win-10.replay"];
    assert.deepEqual(await column(page, "status"),
        ["crash", "crash", "desync", "unreadable", "passed", "passed", "passed"]);

    await buttonNamed(page, "Tick").click();
    assert.deepEqual((await column(page, "tick")).slice(3), ["120", "100", "100", ""]);
    await buttonNamed(page, "Tick").click();
    assert.deepEqual((await column(page, "tick")).filter((_, row) => row < 3 || row === 6), ["100", "100", "120", ""]);

    await page.getByRole("searchbox").fill("ASSERTION long");
    assert.deepEqual(await column(page, "file"), ["bad/long.replay"]);
    await buttonNamed(page, "passed 3").click();
    assert.equal(await page.getByRole("status").innerText(), "No replays match");
    await page.getByRole("searchbox").fill("win");
    await buttonNamed(page, "Replay").click();
    assert.deepEqual(await column(page, "file"), wins);
    await buttonNamed(page, "Replay").click();
    await buttonNamed(page, wins[1]).click();

    const linked = await open(t, "mixed", { hash: new URL(page.url()).hash });
    assert.deepEqual(await column(linked, "file"), [...wins].reverse());
    assert.equal(await linked.locator("[aria-sort=descending]").innerText(), "Replay");
    assert.equal(await linked.getByRole("searchbox").inputValue(), "win");
    assert.equal(await linked.locator("[aria-pressed=true]").innerText(), "passed 3");
    assert.match(await textOf(linked, ".details"), /Seed 2 /);

    const garbled = await open(t, "mixed", { hash: "#replays.sort=-%&replays.page=-9&replays.only=x&replays.open=," });
    assert.equal((await column(garbled, "file")).length, 7);
});

test("the keyboard reaches the filter, the headings and the rows", async (t) => {
    const page = await open(t, "mixed");
    const focused = () => textOf(page, ":focus-visible");
    await page.keyboard.type("/bad/co");
    assert.deepEqual(await column(page, "file"), ["bad/coin.replay"]);
    for (const [name, key] of [["Replay", "Enter"], ["bad/coin.replay", "Space"]]) {
        for (let presses = 0; presses < 20 && (await focused()) !== name; ++presses) await page.keyboard.press("Tab");
        await page.keyboard.press(key);
        assert.equal(await focused(), name);
    }
    assert.equal(await page.locator("[aria-sort=ascending]").innerText(), "Replay");
    assert.equal(await page.locator(":focus").getAttribute("aria-expanded"), "true");
});

test("hostile names and messages stay text", async (t) => {
    assert.ok((await column(await open(t, "mixed"), "file")).includes(`bad/${kHostileShown}`));

    const attack = "</script><script>alert(1)</script><u>\u2066";
    const texts = ["message", "do", "path", "function", "rerun", "place", "game"];
    const saved = JSON.stringify(mixed, (key, value) => (texts.includes(key) && value ? value + attack : value));
    writeFileSync(join(folder, "hostile.json"), saved);
    sound(1, "report hostile.json -o hostile.html");
    const page = await open(t, "hostile", { hash: "#replays.open=0,1,2,3,4" });
    assert.match(await textOf(page, ".stack"), /<\/script><script>alert\(1\)<\/script><u>\\u2066/);
    assert.equal(await page.locator("u, script, img:not([src^='data:image/png'])").count(), 0);
    assert.doesNotMatch((await page.locator("body").textContent()) ?? "", /[\p{Cc}\p{Bidi_Control}\u2028]/u);
});

test("the page's policy refuses a request for the file beside it", async (t) => {
    const page = await browser.newPage();
    t.after(() => page.close());
    await page.goto(`file://${join(folder, "mixed.html")}`);
    const directive = await page.evaluate(() => new Promise((resolve) => {
        document.addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        new Image().src = "beside.png";
    }));
    assert.equal(directive, "img-src");
});

test("the theme follows the system until it is switched, and paper is light", async (t) => {
    const page = await open(t, "mixed", { colorScheme: "dark" });
    const isDark = () => page.evaluate(() => Number(getComputedStyle(document.body).color.match(/\d+/)?.[0]) > 128);
    assert.equal(await isDark(), true);
    await buttonNamed(page, "Light theme").click();
    assert.equal(await isDark(), false);
    await buttonNamed(page, "Dark theme").click();
    assert.equal(await isDark(), true);
    await page.emulateMedia({ media: "print" });
    assert.equal(await isDark(), false);
});

test("without JavaScript the verdict is still there", async (t) => {
    const page = await open(t, "mixed", { javaScriptEnabled: false });
    assert.match(await textOf(page, "body"), /^Failed: 3 of 7 replays passed, 4 failed\./);
});

test("a result that has no page is refused", () => {
    writeFileSync(join(folder, "run.json"), JSON.stringify(sound(0, "run meadow --ticks 1")));
    assert.match(JSON.stringify(sound(2, "report run.json -o run.html")), /a result of 'run' has no HTML page/);
});

test("a changed game shows what the change did", async (t) => {
    const result = sound(1, "batch ours --set tower.archer.cost=9999 --set tower.gunner.cost=9999 -o changed.html");
    const page = await open(t, "changed");
    await page.locator(".row button", { hasText: "win-10" }).click();
    assert.match(await textOf(page, ".details"), /Game meadow Seed 10 .* Wave \d of \d Home hp/);
    await page.locator(".row button", { hasText: "win-10" }).click();
    const lost = result.results.filter((replay) => replay.outcome === "lost");
    const moves = result.results.map((replay) => (replay.home_hp ?? 0) - (replay.previous?.home_hp ?? 0));
    assert.match(await textOf(page, ".panels"), new RegExp(`won → lost ${lost.length} `));
    assert.match(await textOf(page, ".panels"), /there are not enough coins (place \w+ \d )*place archer 3\b/);
    assert.deepEqual((await column(page, "move")).sort(), moves.map((move) => `${move}`.replace("-", "−")).sort());

    // Each play is behind the one bar whose label covers it.
    let plays = 0;
    for (const bar of await page.locator(".panel", { hasText: "Home hp" }).locator(".bars button").all()) {
        const [near, far = near] = (await bar.locator("span").first().innerText()).match(/\d+/g)?.map(Number) ?? [0];
        await bar.click();
        const sizes = (await column(page, "move")).map((move) => Number(move.replace("−", "")));
        assert.ok(sizes.every((size) => size >= near && size <= far), `${sizes} lie from ${near} to ${far}`);
        assert.equal(await bar.locator("b").innerText(), String(sizes.length));
        plays += sizes.length;
    }
    assert.equal(plays, 3);
});

test("flips are the headline, and each has its picture and its command, failed or not", async (t) => {
    mkdirSync(join(folder, "flips"));
    sound(0, "run meadow --bot greedy --record win.replay");
    for (const [code, flag] of /** @type {const} */ ([[1, ""], [0, " --allow-changed-outcome"], [0, " --update"]])) {
        for (const name of "abc") copyFileSync(join(folder, "win.replay"), join(folder, `flips/${name}.replay`));
        const { results } = sound(code, `batch flips --set enemy.slime.hp=9999 --max-pictures 2 -o flips.html${flag}`);
        const page = await open(t, "flips");
        assert.equal(await textOf(page, "h1"), "3 of 3 outcomes flipped");
        assert.equal(/No flip counts as a failure/.test(await textOf(page, ".verdict")), code === 0);
        assert.deepEqual((await page.locator(".flip .command code").allTextContents()).sort(),
            results.map(({ watch }) => watch).sort());
        assert.equal(await page.locator(".flip img").count(), 2);
        assert.match(await textOf(page, "[aria-label='Flipped outcomes'] > .note"), /no picture for 1 of them/);
        await page.locator(".flip .link").first().click();
        assert.match(await textOf(page, ".details"), /redoubt video flips.* Picture at tick/);
        const plain = await open(t, "flips", { javaScriptEnabled: false });
        assert.match(await textOf(plain, "body"), /^3 of 3 outcomes flipped\./);
    }
});

test("a failure that is no flip is in the headline too", async (t) => {
    sound(1, "batch ours bad/coin.replay --set tower.archer.cost[9]=1 -o both.html");
    assert.equal(await textOf(await open(t, "both"), "h1"), "0 of 3 outcomes flipped, but 1 replay failed");
});

test("a move of part of a home hp is not called a whole one", async (t) => {
    const batch = sound(0, "batch ours --set tower.archer.cost[9]=1");
    const results = batch.results.map((replay) => ({ ...replay, home_hp: (replay.previous?.home_hp ?? 0) - 0.5 }));
    writeFileSync(join(folder, "half.json"), JSON.stringify(withResults(batch, results)));
    sound(0, "report half.json -o half.html");
    assert.match(await textOf(await open(t, "half"), ".panels"), /up to −1 3\b/);
});

test("nothing scrolls sideways on a phone or a tablet", async (t) => {
    for (const name of ["mixed", "changed"]) {
        const page = await open(t, name, { hash: "#replays.open=0,1,2,3,4" });
        for (const width of [360, 720, 1100]) {
            await page.setViewportSize({ width, height: 740 });
            assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, name);
        }
    }
});

test("notices tell of a shard, known failures, updates and an interruption", async (t) => {
    writeFileSync(join(folder, "known.txt"), "bad/short.replay | crash\ngood/win-1.replay | desync\n");
    faulty(0, "batch good bad/short.replay --known-failures known.txt -o known.html");
    sound(0, "batch ours --shard 1/2 -o shard.html");
    copyFileSync(join(folder, "ours/win-1.replay"), join(folder, "stale.replay"));
    sound(0, "batch stale.replay --set basic.window_title=new --update -o updated.html");
    writeFileSync(join(folder, "cut.json"), JSON.stringify({ ...mixed, interrupted: true }));
    sound(1, "report cut.json -o cut.html");

    /** @type {[string, RegExp][]} */
    const cases = [
        ["known", /No new failures in 4 replays.*1 known failure now passes/],
        ["shard", /passed.*This is shard 1 of 2\. It holds \d of 3 replays/],
        ["updated", /0 of 1 outcome flipped.*1 file was updated/],
        ["cut", /Interrupted after.*This batch was interrupted/],
    ];
    for (const [name, words] of cases) assert.match(await textOf(await open(t, name), ".verdict, .notice"), words);
});

test("10,000 rows make a small document, and each can be linked", async (t) => {
    sound(0, "run meadow --ticks 1 --record one.replay");
    const one = sound(0, "batch one.replay");
    const results = Array.from({ length: 1e4 }, (_, index) => ({ ...one.results[0], index, file: `${index}.replay` }));
    writeFileSync(join(folder, "many.json"), JSON.stringify(withResults(one, results)));
    sound(0, "report many.json -o many.html");

    const page = await open(t, "many", { hash: "#replays.open=9876" });
    assert.equal(await page.getByRole("status").innerText(), "Rows 9,851–9,900 of 10,000");
    assert.equal(await page.locator("[aria-expanded=true]").innerText(), "9876.replay");
    await buttonNamed(page, "Next").click();
    assert.equal((await column(page, "file"))[0], "9900.replay");
    assert.ok((await page.locator("*").count()) < 1000);
    await page.getByRole("searchbox").fill("999");
    assert.equal(await page.getByRole("status").innerText(), "Rows 1–19 of 19, filtered from 10,000");
});

test("many causes are listed a dozen at a time", async (t) => {
    const results = [..."abcdefghijklmno"].map((cause, index) => ({ ...mixed.results[0], index, cause }));
    writeFileSync(join(folder, "causes.json"), JSON.stringify(withResults(mixed, results)));
    sound(1, "report causes.json -o causes.html");
    const page = await open(t, "causes");
    assert.equal(await page.locator(".group").count(), 12);
    await buttonNamed(page, "Show 3 more").click();
    assert.equal(await page.locator(".group").count(), 15);
});
