// What every kind of page owes to a reader with a phone, a keyboard or a printer.
import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { cutCells, kPhone } from "./phone.js";
import { sourcePath } from "./program.js";
import { spaced, textOf } from "./report.js";
import { openWorkshop, settle } from "./workshop.js";

/** @import { Locator, Page } from "playwright-core" */

const { folder, run, open } = await openWorkshop();
const kProfile = "profile meadow crossroads --bot greedy --ticks 900 --runs 1 --worst 1";

const profile = run(0, `${kProfile} -o profile.html`);
for (const [index, searches] of [1, 1, 1234567].entries()) {
    const plays = profile.plays.map((/** @type {{counters: object}} */ play) =>
        ({ ...play, counters: { ...play.counters, searches } }));
    const saved = { ...profile, plays, label: `build-${index}`, date: `2026-01-0${index + 1}T12:00:00Z` };
    writeFileSync(join(folder, `${index}.json`), JSON.stringify(saved));
}
run(1, `${kProfile} --baseline 0.json -o comparison.html`);
run(0, "report --trend 0.json 1.json 2.json -o trend.html");
copyFileSync(sourcePath("data/replays/meadow.replay"), join(folder, "a-replay-with-quite-a-long-name.replay"));
run(1, "batch a-replay-with-quite-a-long-name.replay --set tower.archer.cost=90 -o batch.html");
run(0, "balance meadow --bot greedy --bot novice --runs 2 --sweep rules.home_hp=1,20 -o balance.html");
run(0, "memory meadow --bot greedy --ticks 900 -o memory.html");
copyFileSync(sourcePath("tests/frozen/version-1/bench.json"), join(folder, "bench.json"));
run(0, "report bench.json -o bench.html");

/** @param {Page} page Opens what is folded away, and the first row of each table. */
async function unfold(page) {
    await page.locator("details").evaluateAll((all) => all.forEach((each) => each.setAttribute("open", "")));
    for (const opener of await page.locator(".row:first-child .opener").all()) await opener.tap();
}

/**
 * Checks that the page shows a term's explanation, all of it on the screen and above everything else.
 * @param {Locator} term
 */
async function assertExplained(term) {
    const box = term.page().getByRole("tooltip");
    assert.equal(await box.textContent(), await term.getAttribute("aria-description"));
    assert.match(await box.innerText(), / .*\.$/);
    assert.ok(await box.evaluate((element) => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        return [[left + 5, top + 5], [right - 5, bottom - 5]]
            .every(([x, y]) => document.elementFromPoint(x, y) === element);
    }));
}

/** @param {Page} page Gives the name of the part that has the focus, if its top is on the screen. */
function focusedPart(page) {
    return page.evaluate(() => {
        const top = document.activeElement?.getBoundingClientRect().top ?? -1;
        return top >= 0 && top < innerHeight && document.activeElement?.ariaLabel;
    });
}

for (const name of ["batch", "comparison", "trend", "balance", "profile", "memory", "bench"]) {
    test(`${name}: no cell is cut on a phone, and an opened row shows the hidden columns`, async (t) => {
        const page = await open(t, name, kPhone);
        await unfold(page);
        assert.deepEqual(await cutCells(page), []);
        for (const row of await page.locator(".row:has(+ .details)").all()) {
            const shown = await textOf(row, "xpath=following-sibling::tr[1]");
            for (const cell of await row.locator("> td").filter({ visible: false }).allTextContents())
                assert.ok(shown.replaceAll(" ", "").includes(cell.replace(/\s/g, "")), `${cell} is not in ${shown}`);
        }
    });

    test(`${name}: a term is explained by touch and by keyboard`, async (t) => {
        const page = await open(t, name, kPhone);
        const terms = page.locator(".term:visible");
        assert.ok(await terms.count() > 0);
        const explanation = page.getByRole("tooltip");
        for (const term of [terms.first(), terms.last()]) {
            await term.tap();
            await assertExplained(term);
            await term.tap();
            assert.equal(await explanation.count(), 0);

            await page.keyboard.press("Shift+Tab");
            await page.keyboard.press("Tab");
            await assertExplained(term);
            await page.keyboard.press("Escape");
            assert.equal(await explanation.count(), 0);
            await page.keyboard.press("Enter");
            await assertExplained(term);
            await page.locator("h1").tap();
            assert.equal(await explanation.count(), 0);
        }
    });

    test(`${name}: a jump link moves the focus and the address, and keeps the rest of it`, async (t) => {
        const page = await open(t, name, kPhone);
        await page.evaluate(() => history.replaceState(null, "", "#kept=1"));
        const links = page.getByRole("navigation", { name: "Sections" }).getByRole("link");
        const [first, last] = [await links.first().innerText(), await links.last().innerText()];
        await links.first().press("Enter");
        assert.equal(await focusedPart(page), first);
        await links.last().tap();
        assert.equal(await focusedPart(page), last);
        assert.match(page.url(), /#kept=1&section=[\w-]+$/);

        const linked = await open(t, name, { ...kPhone, hash: new URL(page.url()).hash });
        await settle(linked);
        assert.equal(await focusedPart(linked), last);
        await page.goBack();
        await settle(page);
        assert.equal(await focusedPart(page), first);
    });
}

test("a link to another play moves the focus to it, and keeps the rest of the address", async (t) => {
    const page = await open(t, "profile", kPhone);
    const firstZone = page.locator(".row .opener").first();
    await page.locator("th button:not(.term)").first().tap();
    await page.getByRole("link", { name: "Timeline" }).tap();
    const link = page.locator(".plays").getByRole("link", { name: "crossroads" });
    for (const time of ["first", "second"]) {
        await link.press("Enter");
        await settle(page);
        assert.equal(await textOf(page, ":focus .play h2"), "crossroads", time);
    }
    const { hash } = new URL(page.url());
    assert.match(hash, /^#zones\.sort=\w+&section=play&play=2$/);
    const linked = await open(t, "profile", { ...kPhone, hash });
    await settle(linked);
    assert.equal(await textOf(linked, ":focus .play h2"), "crossroads");
    assert.equal(await page.locator("th").filter({ hasText: "Zone" }).first().getAttribute("aria-sort"), "ascending");

    await firstZone.tap();
    await page.evaluate(() => history.replaceState(null, "", `${location.hash}&kept=1`));
    await page.getByRole("link", { name: "Link to this row" }).tap();
    assert.match(page.url(), /play=2.*&kept=1$/);
    await page.goBack();
    await page.goBack();
    await page.locator(".play h2", { hasText: "meadow" }).waitFor();
});

test("the list of plays does not call a regression passed", async (t) => {
    assert.equal(await textOf(await open(t, "comparison"), ".plays .badge.bad"), "regression regression");
});

test("the check for cut cells finds each kind of cut", async (t) => {
    const page = await open(t, "bench", kPhone);
    for (const [style, fault] of /** @type {[string, RegExp][]} */ ([
        [".timings table { min-width: 600px }", /is clipped$/],
        [".timings b { display: block; width: 1em; overflow: hidden }", /^"2.26.ns" is clipped$/],
        [".timings b { display: block; width: 1em; white-space: normal; word-break: break-all }", /is broken/],
        [".timings td:last-child { display: none }", /is hidden$/],
        ["h1 { width: 500px }", /^the page is \d+ px wide$/],
    ])) {
        const tag = await page.addStyleTag({ content: style });
        assert.match((await cutCells(page))[0] ?? "", fault);
        await tag.evaluate((element) => element.parentNode?.removeChild(element));
    }
});

test("a Table hides the columns that do not fit, and brings them back when there is room", async (t) => {
    const page = await open(t, "profile", { viewport: { width: 1300, height: 800 } });
    const table = page.locator(".table").first();
    const titles = () => table.locator("> table > thead th:visible").count();
    const all = await titles();
    await table.locator(".opener").first().click();
    assert.equal(await textOf(table, ".overflow"), "");
    await table.evaluate((element) => (element.style.width = "300px"));
    assert.deepEqual(await cutCells(page), []);
    assert.ok(await titles() < all);
    assert.equal(await table.locator(".overflow dt").count(), all - await titles());
    await table.evaluate((element) => (element.style.width = ""));
    await settle(page);
    assert.equal(await titles(), all);
});

test("a printed page ends with the explanations of its terms", async (t) => {
    const page = await open(t, "bench");
    const meaning = await page.getByRole("button", { name: "Spread" }).getAttribute("aria-description");
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    assert.ok((await textOf(page, ".glossary")).includes(spaced(`Spread: ${meaning}`)));
    await page.evaluate(() => dispatchEvent(new Event("afterprint")));
    assert.equal(await page.locator(".glossary").count(), 0);
});
