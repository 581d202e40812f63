import { h } from "../kit/dom.js";
import { counted } from "../kit/format.js";
import { badge, facts, note, notice, section } from "../kit/parts.js";
import { sheet } from "../kit/sheet.js";
import { figureName, figureText, gateLook, percentText } from "./figures.js";

/** @import { Figure, GateFinding } from "./figures.js" */
/**
 * @typedef {Figure & {before: number | null, after: number | null, change_percent: number | null,
 *     low_percent?: number, high_percent?: number, verdict: GateFinding}} GateChange
 */
/** @typedef {{name: string, verdict: GateFinding, figures: GateChange[]}} GateSubject */
/**
 * @typedef {object} Gate
 * @property {GateFinding | "incomplete"} verdict
 * @property {string} summary
 * @property {string[]} notes
 * @property {string[]} [unmatched] What only the side after has.
 * @property {string[]} [missing] What only the side before has.
 * @property {boolean} [unmatched_fails]
 * @property {string | null} [times_not_compared]
 * @property {{name: string, label: string | null, date: string | null, build: string}} before
 * @property {number} rounds
 * @property {{time_percent: number, exact_percent: number}} thresholds
 * @property {GateSubject[]} subjects
 */
/** @typedef {{ok: boolean, gate?: Gate, not_compared?: string}} Gated A result that may have been compared. */

/** A bar reaches the edge at a change of this many percent. */
const kGateReach = 50;

/**
 * The change as a bar from the middle, with a line over the range that noise leaves open.
 * @param {GateChange} figure
 * @param {number} threshold
 */
function gateBar({ change_percent: change, low_percent: low, high_percent: high, verdict }, threshold) {
    if (change === null || verdict === "too_small") return null;
    const place = (/** @type {number} */ percent) => 50 + 50 * Math.max(-1, Math.min(1, percent / kGateReach));
    const stretch = (/** @type {string} */ name, /** @type {number} */ from, /** @type {number} */ to) =>
        h("span", { class: name, style: `left: ${place(from)}%; width: ${place(to) - place(from)}%` });
    return h("div", { class: `gate-bar ${gateLook(verdict)[1]}`, "aria-hidden": true },
        stretch("gate-allowed", 0, threshold),
        change !== 0 && stretch("gate-change", Math.min(0, change), Math.max(0, change)),
        low !== undefined && high !== undefined && stretch("gate-range", low, high));
}

/**
 * @param {GateChange[]} figures
 * @param {Gate} gate
 */
function gateTable(figures, { thresholds }) {
    const row = (/** @type {GateChange} */ figure) => {
        const { change_percent: change, low_percent: low, high_percent: high, unit } = figure;
        const hasRange = low !== undefined && high !== undefined && low !== high && figure.verdict !== "too_small";
        return [
            figureName(figure),
            figureText(figure.before, unit),
            figureText(figure.after, unit),
            change === null ? "" : percentText(change),
            hasRange && note(`${percentText(low)} to ${percentText(high)}`),
            gateBar(figure, unit === "ns" ? thresholds.time_percent : thresholds.exact_percent),
            badge(...gateLook(figure.verdict)),
        ];
    };
    return sheet(["Figure", "Before", "After", "Change", "Range", "", "Verdict"], figures.map(row));
}

/**
 * @param {GateSubject} subject
 * @param {Gate} gate
 */
function gateSubject({ name, verdict, figures }, gate) {
    const isQuiet = (/** @type {GateChange} */ figure) => gateLook(figure.verdict)[1] === "plain";
    const [moved, quiet] = [figures.filter((figure) => !isQuiet(figure)), figures.filter(isQuiet)];
    return h("div", { class: "gate-subject" },
        h("h3", {}, name, " ", badge(...gateLook(verdict))),
        moved.length > 0 && gateTable(moved, gate),
        quiet.length > 0 && h("details", {},
            h("summary", {}, `${counted(quiet.length, "figure")} with no change to speak of`),
            gateTable(quiet, gate)));
}

/** @param {Gate} gate Gives the name of each play or case that only one side has, and which side that is. */
export function unmatchedOf({ unmatched = [], missing = [] }) {
    return [
        ...unmatched.map((name) => ({ name, side: "not measured before" })),
        ...missing.map((name) => ({ name, side: "not measured now" })),
    ];
}

/** @param {Gated} result Gives before and after, or why they could not be compared, or null if nobody asked. */
export function gateSection({ gate, not_compared: obstacle }) {
    if (!gate) return obstacle ? section("Before and after", notice("bad", "Not compared:", `${obstacle}.`)) : null;
    const { before, thresholds } = gate;
    const hasTimes = gate.subjects.some((subject) => subject.figures.some((figure) => figure.unit === "ns"));
    const limit = (/** @type {number} */ percent) => (percent > 0 ? `past ${percentText(percent)}` : "at any increase");
    return section("Before and after", h("div", { class: "gate" },
        facts([
            ["Compared with", before.name],
            ["Its label", before.label],
            ["Its build", before.build],
            ["Measured", before.date],
            ["Rounds", gate.rounds > 1 && String(gate.rounds)],
            ["Times fail", hasTimes && limit(thresholds.time_percent)],
            ["Counters and bytes fail", limit(thresholds.exact_percent)],
        ]),
        gate.notes.map((text) => notice("info", "Note.", text)),
        gate.times_not_compared && notice("warn", "No times were compared:", `${gate.times_not_compared}.`),
        unmatchedOf(gate).map(({ name, side }) => h("div", { class: "gate-subject" },
            h("h3", {}, name, " ", badge(side, gate.unmatched_fails ? "bad" : "warn")))),
        gate.subjects.map((subject) => gateSubject(subject, gate)),
        hasTimes && note("The change of a time allows for the machine's speed. Its range is what noise leaves open.")));
}
