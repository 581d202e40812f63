import { largestOf } from "../kit/lists.js";
import { pointAt } from "../measure/ticks.js";

/** @import { TimedPlay } from "./result.js" */

/**
 * The point of the play's series that a reader means by choosing the `span` ticks from `tick`. It is the slowest of
 * those, unless one within `reach` ticks is over twice as slow. Then it is the nearest such spike.
 * @param {TimedPlay} play
 * @param {number} tick
 * @param {number} span
 * @param {number} reach
 */
export function spikeNear(play, tick, span, reach) {
    const { max_ns: times, ticks_per_point: each } = play.series;
    const [first, last] = [pointAt(play, tick), pointAt(play, tick + span - 1)];
    const within = (/** @type {number} */ margin) =>
        [...times.keys()].filter((point) => point >= first - margin && point <= last + margin);
    const slowestOf = (/** @type {number[]} */ points) => largestOf(points, (point) => times[point]);
    // A click is first rounded to the nearest multiple of `span`, which may lie on either side of it.
    const widest = Math.floor((reach + span / 2) / each);
    const tallest = times[slowestOf(within(widest))];
    let margin = 0;
    while (2 * times[slowestOf(within(margin))] < tallest) margin += 1;
    return slowestOf(within(margin));
}
