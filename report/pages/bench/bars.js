import { h } from "../kit/dom.js";
import { bytes, capitalised, nanoseconds, number, percent, rough } from "../kit/format.js";
import { badge, note } from "../kit/parts.js";
import { sheet } from "../kit/sheet.js";
import { term } from "../kit/term.js";
import { colourOf, cssColour } from "../kit/theme.js";
import { entrantName } from "./names.js";
import { bestOf, leadersOf, roleOf, timesText } from "./result.js";

/** @import { Race, Timing } from "./result.js" */
/** @typedef {{title: string, meaning?: string, format: (value: number) => string}} Metric */

/** A bar is cut off at this many times the time of the slowest that matters, so that those stay readable. */
const kBarReach = 4;

/** @type {Map<string, Metric>} */
const kMetrics = new Map(Object.entries({
    worst_ns: {
        title: "Slowest", format: nanoseconds,
        meaning: "The slowest single call to an allocator, or the slowest tick of a simulation.",
    },
    held_bytes: {
        title: "Memory used", format: bytes,
        meaning: "The size of the 4 KiB pages that held any block. The closer to what was requested, the less waste.",
    },
    resident_bytes: {
        title: "Peak memory", format: bytes,
        meaning: "The peak resident size of the largest process.",
    },
    slow_frame_ns: {
        title: "Slow frame", format: nanoseconds,
        meaning: "The 95th percentile of the time for a whole frame: one frame in 20 takes this long or longer.",
    },
    error_levels: {
        title: "Colour error", format: number,
        meaning: "The most that any colour channel differs from an exact blend, in steps of 1/255.",
    },
    painted_percent: {
        title: "Redrawn", format: (value) => percent(value, 100),
        meaning: "The share of the pixels that had to be drawn again in a frame.",
    },
}));

/** @type {Map<string, (value: number) => string>} Metrics that are the same in every row, as sentences. */
const kSharedMetrics = new Map([
    ["asked_bytes", (value) => `The workload requests at most ${bytes(value)} at a time.`],
    ["pairs", (value) => `Up to ${number(value)} pairs of boxes overlap in a frame.`],
]);

/** @param {Timing[]} timings */
function metricColumns(timings) {
    const keys = new Set(timings.flatMap(({ metrics }) => Object.keys(metrics)));
    return [...keys].filter((key) => !kSharedMetrics.has(key)).map((key) => {
        /** @type {Metric} */
        const { title, meaning, format } = kMetrics.get(key) ??
            { title: capitalised(key.replaceAll("_", " ")), format: rough };
        return {
            title: meaning ? term(title, meaning) : title,
            cell: (/** @type {Timing} */ { metrics }) => key in metrics && format(metrics[key]),
        };
    });
}

/**
 * The median as a bar, with a line between the quartiles.
 * @param {Timing} timing
 * @param {number} reach The time at the right edge.
 */
function timingBar(timing, reach) {
    const { ns_per_item: median, low_ns_per_item: low, high_ns_per_item: high, repetitions } = timing;
    const place = (/** @type {number} */ ns) => 100 * Math.min(1, ns / reach);
    return h("div", { class: "timing", style: `--side: ${cssColour(colourOf(timing.contender))}` },
        h("span", { class: median > reach ? "median cut" : "median", style: `width: ${place(median)}%` }),
        repetitions > 1 && median <= reach &&
            h("span", { class: "spread", style: `left: ${place(low)}%; width: ${place(high) - place(low)}%` }));
}

/** @param {Timing} timing */
function spreadCell({ ns_per_item: median, low_ns_per_item: low, high_ns_per_item: high, repetitions }) {
    if (repetitions <= 1) return h("span", { class: "once" }, "timed once");
    return `±${(median > 0 ? 50 * (high - low) / median : 0).toFixed(1)}%`;
}

/**
 * @param {Timing} timing
 * @param {Timing[]} leaders
 */
function relativeCell(timing, leaders) {
    if (leaders.includes(timing)) return leaders.length > 1 ? badge("tie", "info") : "1×";
    return leaders.length > 0 && timesText(timing.ns_per_item / leaders[0].ns_per_item);
}

/** @param {Timing} timing */
function nameCell(timing) {
    const role = { ours: "Redoubt", peer: "", reference: "for scale" }[roleOf(timing)];
    return h("span", {}, entrantName(timing), role && [" ", h("small", { class: roleOf(timing) }, role)]);
}

/** @param {Race} race A row for everything that was timed, the fastest first. */
export function raceBars(race) {
    const { timings, item } = race;
    const rivals = [bestOf(race, "ours"), bestOf(race, "peer") ?? bestOf(race, "reference")];
    const reach = Math.min(Math.max(...timings.map((timing) => timing.high_ns_per_item)),
        kBarReach * Math.max(...rivals.map((timing) => timing?.ns_per_item ?? 0)));
    const columns = metricColumns(timings);
    const leaders = leadersOf(race);
    const titles = [
        "Name",
        term(`Time per ${item}`, "The median of the repetitions. Lower is better. The bar shows the same time, " +
            "and fades out if it is too long to fit."),
        term("Spread", "The middle half of the repetitions lay within about this much of the median. Something " +
            "that is too slow to repeat is timed once, so its spread is unknown."),
        term("Relative time", "How many times as long it takes as the fastest. Two tie if the middle halves of " +
            "their repetitions (the lines on the bars) overlap, or if their times are within 2%."),
        ...columns.map(({ title }) => title),
    ];
    const rows = timings.map((timing) => [
        h("div", { class: "entrant" }, nameCell(timing), timingBar(timing, reach)),
        h("b", {}, nanoseconds(timing.ns_per_item)),
        spreadCell(timing),
        relativeCell(timing, leaders),
        ...columns.map(({ cell }) => cell(timing)),
    ]);
    return h("div", { class: "timings" }, sheet(titles, rows),
        Object.entries(timings[0].metrics).map(([key, value]) =>
            kSharedMetrics.has(key) && note(kSharedMetrics.get(key)?.(value))));
}
