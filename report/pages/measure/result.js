/** @import { Gated } from "../gate/gate.js" */
/** @typedef {Record<"enemies" | "towers" | "bullets" | "drops", number[]> & {ticks_per_point: number}} TickSeries */

/**
 * @typedef {object} MeasuredPlay What the plays of `profile` and of `memory` have in common.
 * @property {string} id
 * @property {string} name
 * @property {string} title
 * @property {number} first_tick
 * @property {number} tick The last.
 * @property {number} ticks
 * @property {string | null} render
 * @property {string} outcome
 * @property {string} status
 * @property {{tick: number, message: string} | null} [failure]
 * @property {boolean} [abridged] Whether the page had no room for its series and other bulky members.
 * @property {TickSeries} series
 * @property {{wave: number, tick: number}[]} wave_starts
 */

/** @typedef {Gated & {build: string, label?: string | null, date?: string, machine?: {cpu?: string}}} Measurement */

/** @param {MeasuredPlay} play */
export function nameOfPlay(play) {
    return play.name || play.title || "saved game";
}

/** @param {{file: string, line: number}} source Gives "file:line", or "" if it is not known. */
export function placeOf({ file, line }) {
    return file && line ? `${file}:${line}` : file;
}
