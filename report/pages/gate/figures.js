import { nanoseconds, number } from "../kit/format.js";

/** @import { Tone } from "../kit/parts.js" */
/** @typedef {"ns" | "bytes" | "count"} FigureUnit */
/** @typedef {{kind: string, name: string, unit: FigureUnit}} Figure */
/** @typedef {"worse" | "too_noisy" | "better" | "new" | "gone" | "same" | "too_small"} GateFinding */

/** @type {Record<GateFinding, [string, Tone]>} */
const kGateFindings = {
    worse: ["worse", "bad"],
    too_noisy: ["too noisy to tell", "warn"],
    better: ["better", "good"],
    new: ["new", "info"],
    gone: ["gone", "info"],
    same: ["same", "plain"],
    too_small: ["too small to time", "plain"],
};

/** @param {GateFinding} finding */
export function gateLook(finding) {
    return kGateFindings[finding] ?? [finding, "plain"];
}

/**
 * Counts and bytes keep every digit, since one more of them is a change.
 * @param {number | null} value
 * @param {FigureUnit} unit
 */
export function figureText(value, unit) {
    if (value === null) return "–";
    if (unit === "ns") return nanoseconds(value);
    return unit === "bytes" ? `${number(value)}\u00a0B` : number(value);
}

/** @param {number} percent Gives "+20.5%", "0%" or "−0.003%". */
export function percentText(percent) {
    const size = Math.abs(percent);
    const digits = size >= 0.1 ? number(Math.round(size * 10) / 10) : String(Number(size.toPrecision(1)));
    return `${percent > 0 ? "+" : percent < 0 ? "−" : ""}${digits}%`;
}

/** @param {Figure} figure Gives "zone walking", or "peak bytes" for a figure of a whole play. */
export function figureName({ kind, name }) {
    return kind === "total" ? name : `${kind} ${name}`;
}
