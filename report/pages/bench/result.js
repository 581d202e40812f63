import { number } from "../kit/format.js";

/** @import { Measurement } from "../measure/result.js" */
/** @typedef {{suite: string, workload: string, size: number}} CaseKey */
/** @typedef {CaseKey & {contender: string, peer: boolean, yardstick: boolean}} Entrant */
/** @typedef {Entrant & {wrong: boolean, reason: string}} Skip */
/** @typedef {{contender: string, rival: string, ratio: number, reached: number, met: boolean, text: string}} Goal */
/**
 * @typedef {Entrant & {ns_per_item: number, low_ns_per_item: number, high_ns_per_item: number, repetitions: number,
 *     metrics: Record<string, number>}} Timing
 */
/**
 * @typedef {CaseKey & {item: string, about: string, winner: string | null, lead: number | null, verdict: string,
 *     goal: Goal | null}} BenchCase
 */
/**
 * @typedef {Measurement & {quick: boolean, play: {name: string} | null, machine?: {cores?: number},
 *     cases: BenchCase[], results: Timing[], skipped: Skip[]}} Bench
 */
/** @typedef {BenchCase & {timings: Timing[], skips: Skip[]}} Race A case with its rows, the fastest first. */

/**
 * @param {Bench} bench
 * @returns {Race[]}
 */
export function racesOf({ cases, results, skipped }) {
    return cases.map((contest) => {
        const belongs = (/** @type {CaseKey} */ row) => nameOfCase(row) === nameOfCase(contest);
        const timings = results.filter(belongs)
            .sort((a, b) => a.ns_per_item - b.ns_per_item || (a.contender < b.contender ? -1 : 1));
        return { ...contest, timings, skips: skipped.filter(belongs) };
    });
}

/** @param {CaseKey} key Gives the name that `--filter` matches. */
export function nameOfCase({ suite, workload, size }) {
    return `${suite}/${workload}/${size}`;
}

/** @param {Entrant} entrant */
export function roleOf({ peer, yardstick }) {
    return yardstick ? "reference" : peer ? "peer" : "ours";
}

/**
 * @param {Race} race
 * @param {ReturnType<typeof roleOf>} role
 */
export function bestOf(race, role) {
    return race.timings.find((timing) => roleOf(timing) === role);
}

/**
 * Whether their middle halves overlap or their medians are within 2%. sim/tools/bench/ranking.cpp agrees.
 * @param {Timing} a
 * @param {Timing} b
 */
function isTie(a, b) {
    return (a.low_ns_per_item <= b.high_ns_per_item && b.low_ns_per_item <= a.high_ns_per_item) ||
        Math.max(a.ns_per_item / b.ns_per_item, b.ns_per_item / a.ns_per_item) < 1.02;
}

/** @param {Race} race Gives the fastest and those that tie with it. An older result names a `winner` even in a tie. */
export function leadersOf(race) {
    const rivals = race.timings.filter((timing) => roleOf(timing) !== "reference");
    return rivals.filter((timing) => isTie(rivals[0], timing));
}

/** @param {Race} race Gives how Redoubt did against the other libraries. */
export function standingOf(race) {
    if (!bestOf(race, "ours") || !bestOf(race, "peer")) return "unopposed";
    const roles = leadersOf(race).map(roleOf);
    return !roles.includes("peer") ? "won" : roles.includes("ours") ? "tied" : "lost";
}

/** @param {number} ratio Gives "1.25×", "6.3×" or "1,200×". */
export function timesText(ratio) {
    const digits = ratio < 0.1 ? ratio.toPrecision(2) : ratio.toFixed(Number(ratio < 20) + Number(ratio < 2));
    return `${number(Number(digits))}×`;
}
