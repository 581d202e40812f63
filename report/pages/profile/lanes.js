import { nanoseconds, number } from "../kit/format.js";
import { placeOf } from "../measure/result.js";
import { zoneColours } from "./result.js";

/** @import { Colour } from "../kit/theme.js" */
/** @import { Tip } from "../kit/tip.js" */
/** @import { TimedPlay } from "./result.js" */

/**
 * @typedef {object} Span
 * @property {"tick" | "gap" | "zone"} kind A gap is a stretch of ticks whose detail was not kept.
 * @property {number} start In nanoseconds.
 * @property {number} end
 * @property {number} tick
 * @property {number} last The last tick that it covers.
 * @property {string} name
 * @property {Colour} colour
 * @property {number} [calls]
 */

/** @typedef {{title?: string, spans: Span[]}} Lane A row of the timeline: a thread's title, or spans in order. */

/**
 * @param {"tick" | "gap"} kind
 * @param {[number, number]} ticks
 * @param {[number, number]} times
 * @returns {Span}
 */
function spanOfTicks(kind, [tick, last], [start, end]) {
    const name = last > tick ? `ticks ${number(tick)}–${number(last)}` : `tick ${number(tick)}`;
    return { kind, start, end, tick, last, name, colour: "muted" };
}

/**
 * Every tick of the play, alone or within a gap.
 * @param {TimedPlay} play
 */
function tickSpans({ timeline: [first], first_tick: firstTick, ticks }) {
    /** @type {Span[]} */
    const spans = [];
    let [next, end] = [firstTick, 0];
    for (const [tick, start, ...rest] of first?.frames ?? []) {
        if (tick > next) spans.push(spanOfTicks("gap", [next, tick - 1], [end, start]));
        [next, end] = [tick + 1, start];
        for (let at = 0; at < rest.length; at += 4) end = Math.max(end, start + rest[at + 1] + rest[at + 2]);
        spans.push(spanOfTicks("tick", [tick, tick], [start, end]));
    }
    const last = firstTick + ticks - 1;
    if (next <= last) spans.push(spanOfTicks("gap", [next, last], [end, first?.end_ns ?? 0]));
    return spans;
}

/**
 * The ticks, and then for each thread its title and a lane for each depth of zones.
 * @param {TimedPlay} play
 * @returns {Lane[]}
 */
export function lanesOf(play) {
    const colourOf = zoneColours(play);
    /** @type {number[]} */
    const depths = [];
    for (const { parent } of play.tree) depths.push(parent < 0 ? 0 : depths[parent] + 1);
    const threads = play.timeline.flatMap(({ thread, frames }) => {
        /** @type {Lane[]} */
        const lanes = [];
        for (const [tick, frameStart, ...rest] of frames) {
            for (let at = 0; at < rest.length; at += 4) {
                const [node, offset, ns, calls] = rest.slice(at, at + 4);
                const { name } = play.tree[node];
                const [start, end] = [frameStart + offset, frameStart + offset + ns];
                (lanes[depths[node]] ??= { spans: [] }).spans
                    .push({ kind: "zone", start, end, tick, last: tick, name, colour: colourOf(name), calls });
            }
        }
        return [{ title: `${play.threads[thread].name} thread`, spans: [] }, ...lanes.filter(Boolean)];
    });
    return [{ spans: tickSpans(play) }, ...threads];
}

/**
 * @param {TimedPlay} play
 * @param {Span} span
 * @returns {Tip}
 */
export function spanTip(play, { kind, name, start, end, tick, calls = 1 }) {
    const rows = [{ label: "time", value: nanoseconds(end - start) }];
    const why = "A long play keeps the zones of its slowest ticks only. --detail keeps more.";
    if (kind === "gap") return { title: `${name}: no detail`, rows, notes: [why] };
    if (kind === "tick") return { title: name, rows };
    rows.push({ label: "tick", value: number(tick) });
    if (calls > 1) rows.push({ label: "calls shown as one", value: number(calls) });
    return { title: name, rows, notes: play.zones.filter((zone) => zone.name === name).map(placeOf) };
}
