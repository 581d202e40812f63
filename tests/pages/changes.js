import assert from "node:assert/strict";

import { spaced } from "./report.js";

/** @import { Profile } from "../../report/pages/profile/result.js" */

/** @type {Record<string, number>} */
const kUnitNs = { ns: 1, µs: 1e3, ms: 1e6, s: 1e9 };
const kShownTime = String.raw`([\d.]+) (ns|µs|ms|s)`;
const kShownChange =
    new RegExp(String.raw`${kShownTime} (?:to )?${kShownTime} (?:measured as \S+ \S+ )?\(?([+−]?[\d.,]+)%`, "g");

/**
 * Checks that each before, after and change of a time in some rows or sentences add up, and gives their number.
 * @param {string} text
 */
export function assertChangesAgree(text) {
    const found = [...spaced(text).matchAll(kShownChange)];
    for (const [whole, before, beforeUnit, after, afterUnit, percent] of found) {
        const ratio = Number(after) * kUnitNs[afterUnit] / (Number(before) * kUnitNs[beforeUnit]);
        const said = 1 + Number(percent.replace("−", "-").replaceAll(",", "")) / 100;
        // Each time is rounded to three digits, and the percentage to one decimal.
        assert.ok(Math.abs(ratio - said) <= ratio * 0.0101 + 0.0006, whole);
    }
    return found.length;
}

/**
 * A profile as if each zone and the machine had run at another speed, which the seed picks.
 * @param {Profile} profile
 * @param {number} seed
 */
export function retimed(profile, seed) {
    const factor = (/** @type {number} */ index) => 2 ** Math.sin(1000 * seed + 77 * index);
    const plays = profile.plays.map((play) => ({
        ...play,
        yardstick_ns: [2e6 * factor(-1) ** 0.5],
        zones: play.zones.map((zone, index) => ({ ...zone, self_ns: 1e7 * factor(index) * factor(-1) ** 0.5 })),
    }));
    return { ...profile, plays };
}
