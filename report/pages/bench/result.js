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
/** @typedef {(race: Race, label: string) => HTMLElement} RaceLink Makes a link to a race's bars. */

/**
 * @param {Bench} bench
 * @returns {Race[]}
 */
export function racesOf({ cases, results, skipped }) {
    return cases.map((contest) => {
        const belongs = (/** @type {CaseKey} */ row) => nameOfCase(row) === nameOfCase(contest);
        const timings = results.filter(belongs).sort((a, b) => a.ns_per_item - b.ns_per_item);
        return { ...contest, timings, skips: skipped.filter(belongs) };
    });
}

/** @param {CaseKey} key Gives the name that `--filter` matches. */
export function nameOfCase({ suite, workload, size }) {
    return `${suite}/${workload}/${size}`;
}

/** @param {Entrant} entrant */
export function roleOf({ peer, yardstick }) {
    return yardstick ? "yardstick" : peer ? "peer" : "ours";
}

/**
 * @param {Race} race
 * @param {ReturnType<typeof roleOf>} role
 */
export function bestOf(race, role) {
    return race.timings.find((timing) => roleOf(timing) === role);
}

/**
 * How our best did against the best peer. Two whose quartiles overlap are level.
 * @param {Race} race
 */
export function standingOf(race) {
    const [ours, peer] = [bestOf(race, "ours"), bestOf(race, "peer")];
    if (!ours || !peer) return "unopposed";
    if (ours.high_ns_per_item < peer.low_ns_per_item) return "won";
    return peer.high_ns_per_item < ours.low_ns_per_item ? "lost" : "level";
}

/** @param {number} ratio Gives "1.25×", "6.3×" or "1,200×". */
export function timesText(ratio) {
    return `${number(Number(ratio.toFixed(Number(ratio < 20) + Number(ratio < 2))))}×`;
}
