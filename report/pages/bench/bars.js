import { h } from "../kit/dom.js";
import { bytes, capitalised, counted, nanoseconds, percent, rough } from "../kit/format.js";
import { sheet } from "../kit/sheet.js";
import { bestOf, roleOf, timesText } from "./result.js";

/** @import { Race, Timing } from "./result.js" */

/** A bar is cut off at this many times the time of the slowest that matters, so that those stay readable. */
const kBarReach = 4;

/** @type {Record<string, (value: number) => string>} By the last word of a metric's name. */
const kMetricUnits = { ns: nanoseconds, bytes, percent: (value) => percent(value, 100) };

/** @param {string} key Gives a metric's title, and how to write its values. */
function metricColumn(key) {
    const words = key.split("_");
    const format = Object.hasOwn(kMetricUnits, words[words.length - 1]) ? kMetricUnits[words.pop() ?? ""] : rough;
    const title = capitalised(words.join(" "));
    return { title, cell: (/** @type {Timing} */ { metrics }) => key in metrics && format(metrics[key]) };
}

/** @param {Timing[]} timings */
function metricColumns(timings) {
    const keys = new Set(timings.flatMap(({ metrics }) => Object.keys(metrics)));
    const pair = ["held_bytes", "asked_bytes"];
    if (!pair.every((key) => keys.has(key))) return [...keys].map(metricColumn);
    const cell = (/** @type {Timing} */ { metrics: { held_bytes: held, asked_bytes: asked } }) =>
        held >= 0 && asked > 0 && h("span", { title: `${bytes(held)} for ${bytes(asked)}` }, timesText(held / asked));
    return [...[...keys].filter((key) => !pair.includes(key)).map(metricColumn), { title: "Held / asked", cell }];
}

/**
 * The median as a bar, with a line between the quartiles.
 * @param {Timing} timing
 * @param {number} reach The time at the right edge.
 */
function timingBar(timing, reach) {
    const { ns_per_item: median, low_ns_per_item: low, high_ns_per_item: high, repetitions } = timing;
    const place = (/** @type {number} */ ns) => 100 * Math.min(1, ns / reach);
    const title = `${nanoseconds(low)} to ${nanoseconds(high)}, in ${counted(repetitions, "repetition")}`;
    return h("div", { class: `timing ${roleOf(timing)}`, title },
        h("span", { class: median > reach ? "median cut" : "median", style: `width: ${place(median)}%` }),
        repetitions > 1 && median <= reach &&
            h("span", { class: "spread", style: `left: ${place(low)}%; width: ${place(high) - place(low)}%` }));
}

/** @param {Race} race A row for each contender, the fastest first. */
export function raceBars(race) {
    const { timings } = race;
    const leaders = [bestOf(race, "ours"), bestOf(race, "peer") ?? bestOf(race, "yardstick")];
    const reach = Math.min(Math.max(...timings.map((timing) => timing.high_ns_per_item)),
        kBarReach * Math.max(...leaders.map((timing) => timing?.ns_per_item ?? 0)));
    const columns = metricColumns(timings);
    return h("div", { class: "timings" }, sheet(
        ["Contender", "", `Per ${race.item}`, "Ratio", ...columns.map(({ title }) => title)],
        timings.map((timing) => [
            h("span", { title: roleOf(timing) }, timing.contender),
            timingBar(timing, reach),
            h("b", {}, nanoseconds(timing.ns_per_item)),
            timesText(timing.ns_per_item / timings[0].ns_per_item),
            ...columns.map(({ cell }) => cell(timing)),
        ])));
}

/** What the colours and the marks of the bars mean. */
export function barsKey() {
    const key = (/** @type {string} */ role, /** @type {string} */ text) =>
        h("span", {}, h("i", { class: `swatch ${role}` }), text);
    return h("p", { class: "key note" },
        key("ours", "ours"), key("peer", "another library"), key("yardstick", "a yardstick"),
        h("span", {}, "A bar is the median time, and its line the quartiles. One that fades is cut short."));
}
