import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { env } from "node:process";
import { test } from "node:test";

import { assertChangesAgree, retimed } from "./changes.js";
import { cutCells, kPhone } from "./phone.js";
import { sourcePath } from "./program.js";
import { buttonNamed, textOf } from "./report.js";
import { openWorkshop } from "./workshop.js";

const kHostileLabel = "<img src=x onerror=alert(1)>";
const kProfile = "profile meadow --bot greedy --ticks 900 --runs 1";
const kOtherMachine = { cpu: "Z80", cores: 1 };

const { folder, run, render, open } = await openWorkshop();
const measured = run(0, kProfile);
const [play] = measured.plays;

/** @param {object} members Saves that profile, with these changes, as base.json. */
function saveBaseline(members) {
    writeFileSync(join(folder, "base.json"), JSON.stringify({ ...measured, ...members }));
}

/** @param {number} searches */
function playWith(searches) {
    return { ...play, counters: { ...play.counters, searches } };
}

test("a regression is shown with before and after, and the rest is one click away", async (t) => {
    saveBaseline({ plays: [playWith(1)], label: kHostileLabel, machine: { ...kOtherMachine, host: "attic" } });
    run(1, `${kProfile} --baseline base.json -o counted.html`);

    const page = await open(t, "counted");
    const gate = page.getByRole("region", { name: "Before and after" });
    assert.match(await textOf(page, ".verdict.bad h1"), /^Regression in meadow: count of 'searches' is up [\d,]+%$/);
    assert.match(await gate.innerText(), /another machine \(Z80, 1 core\)/);
    assert.ok((await gate.innerText()).includes(kHostileLabel));
    assert.match(await textOf(gate, "tbody tr:visible"), /^count of 'searches' 1 \S+ \S+ regression$/);
    await gate.locator("summary").click();
    assert.equal(await gate.locator("tbody tr:visible").count(), Object.keys(play.counters).length);
});

test("a build that is really slower is a regression in the zone that burns the time", async (t) => {
    const toy = env.REDOUBT_TOY ?? sourcePath("build/release/tests/redoubt-toy");
    writeFileSync(join(folder, "old"), `#!/bin/sh\nREDOUBT_FAULT=none exec "${toy}" "$@"\n`, { mode: 0o755 });
    // The fault makes a step a hundred times slower or more, which no noise hides in seven rounds.
    run(1, "profile toy --bot builder --ticks 200 --runs 3 --worst 0 --against ./old --rounds 7 -o slow.html", "slow");

    const page = await open(t, "slow", kPhone);
    assert.match(await textOf(page, ".verdict.bad h1"), /^Regression in toy: time in 'step' is up [\d,.]+%$/);
    const gate = page.locator(".gate").first();
    assert.match(await textOf(gate, "tbody tr:visible >> nth=0"), /^time in 'step' .* regression$/);
    assert.ok(assertChangesAgree(await textOf(gate, "tbody tr:visible")) >= 2);
    assert.equal(assertChangesAgree(await textOf(page, ".verdict")), 1);
    assert.deepEqual(await cutCells(page), []);
    await buttonNamed(page, "After").first().tap();
    assert.match(await textOf(page, "[role=tooltip]"), /corrected/);
});

test("before, after and change agree in every row, whatever the machine did", async (t) => {
    for (const seed of [1, 2, 3]) {
        saveBaseline(retimed(measured, seed));
        // The baseline's times are made up, so nothing may fail on them.
        run(0, `${kProfile} --baseline base.json --time-threshold 1e12 --rounds 2 -o agree.html`);
        const page = await open(t, "agree");
        await page.locator(".gate summary").first().click();
        const rows = await page.locator(".gate tbody tr").evaluateAll((all) =>
            all.map((row) => [...row.children].map((cell) => cell.textContent).join(" ")));
        assert.ok(assertChangesAgree(rows.join("|")) > 3);
        assert.match(rows.join(), /measured as/);
    }
});

test("the worst play is first, and those that did not change are folded away", async (t) => {
    saveBaseline({ machine: kOtherMachine });
    const result = run(0, `${kProfile} --baseline base.json`);
    const subject = (/** @type {string} */ name, /** @type {string} */ verdict, /** @type {number} */ percent) => {
        const [before, after] = [4e9, 4e7 * (100 + percent)];
        const figure = { kind: "tag", name: "commands peak bytes", unit: "bytes", before, after, verdict };
        return { name, verdict, figures: [{ ...figure, change_percent: percent }] };
    };
    const subjects = [
        subject("calm", "same", 0), subject("lean", "better", -90), subject("bad", "worse", 5),
        subject("worst", "worse", 50), subject("still", "same", 0),
    ];
    render("many", { ...result, ok: false, gate: { ...result.gate, verdict: "worse", subjects } });

    const page = await open(t, "many", kPhone);
    assert.equal(await textOf(page, "h1"), "Regression in worst: peak memory for 'commands' is up 50%");
    assert.equal(await textOf(page, ".gate h3:visible"), "worst regression bad regression lean improvement");
    await page.getByText("2 plays with no clear change").tap();
    assert.equal(await textOf(page, ".gate-unchanged h3:visible"), "calm no regression still no regression");
    assert.deepEqual(await cutCells(page), []);
});

test("a play that fails by itself is the verdict, although it got no worse", async (t) => {
    copyFileSync(sourcePath("tests/frozen/version-1/commands.replay"), join(folder, "failing.replay"));
    run(1, "memory failing.replay -o failing.json");
    assert.equal(run(1, "memory failing.replay --baseline failing.json -o own.html").gate.verdict, "same");
    assert.doesNotMatch(await textOf(await open(t, "own"), ".verdict.bad h1"), /^$|Nothing is worse/);
});

test("a comparison that could not be made is the verdict", async (t) => {
    saveBaseline({ plays: [{ ...play, id: "another" }] });
    run(2, `${kProfile} --baseline base.json -o other.html`);
    assert.equal(await textOf(await open(t, "other"), ".verdict.bad h1"), "The comparison could not be made");
});

test("times that were left out, and a play that only the baseline has, are the verdict", async (t) => {
    saveBaseline({ machine: kOtherMachine });
    run(0, `${kProfile} --baseline base.json -o part.html`);
    assert.match(await textOf(await open(t, "part"), ".verdict.warn"),
        /Not everything was compared.*No times were compared/);

    saveBaseline({ machine: kOtherMachine, plays: [play, { ...play, id: "another", name: "lost.replay" }] });
    run(1, `${kProfile} --baseline base.json -o part.html`);
    const failed = await open(t, "part");
    assert.equal(await textOf(failed, ".verdict.bad h1"), "Not everything was compared");
    assert.match(await textOf(failed, ".gate"), /lost.replay not measured now/);
});
