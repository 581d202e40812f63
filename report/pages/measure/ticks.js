import { chart } from "../kit/chart.js";
import { h } from "../kit/dom.js";
import { gameClock, number, rough } from "../kit/format.js";
import { sumOf } from "../kit/lists.js";
import { panelRow } from "../kit/parts.js";
import { kSeriesColours } from "../kit/theme.js";
import { entitiesIn } from "./result.js";

/** @import { ChartSpec, Mark, Series } from "../kit/chart.js" */
/** @import { Colour } from "../kit/theme.js" */
/** @import { MeasuredPlay } from "./result.js" */
/**
 * @typedef {Omit<ChartSpec, "x"> & {remark?: string, span?: number}} Track A chart over the ticks of a play. `span` is
 *     the ticks to a point, if not those of the play's series.
 */

/** Of more waves than this, only some get a line. */
const kMarkedWaves = 12;

/**
 * @param {MeasuredPlay} play
 * @param {number[]} values One for each `span` ticks.
 */
export function pointsOver(play, values, span = play.series.ticks_per_point) {
    return values.map((y, index) => ({ x: play.first_tick + index * span, y }));
}

/**
 * @param {MeasuredPlay} play
 * @param {number} tick
 */
export function pointAt({ first_tick: first, series }, tick) {
    return Math.floor((tick - first) / series.ticks_per_point);
}

/**
 * @param {number} rank From 0, largest first. Those for which there is no colour left are grey.
 * @returns {Colour}
 */
export function colourOfRank(rank) {
    return rank >= 0 && rank < kSeriesColours - 1 ? rank : "muted";
}

/**
 * Areas to pile up, of which those with no colour of their own make one.
 * @param {MeasuredPlay} play
 * @param {{name: string, values: number[]}[]} parts Largest first.
 * @returns {Series[]}
 */
export function layersOver(play, parts, span = play.series.ticks_per_point) {
    const layers = parts.filter((_, rank) => colourOfRank(rank) !== "muted");
    const rest = parts.slice(layers.length);
    if (rest.length > 0) {
        const values = rest[0].values.map((_, index) => sumOf(rest.map((part) => part.values[index])));
        layers.push({ name: rest.length === 1 ? rest[0].name : `${rest.length} others`, values });
    }
    return layers.map(({ name, values }, rank) =>
        ({ label: name, kind: "area", colour: colourOfRank(rank), points: pointsOver(play, values, span) }));
}

/**
 * @param {MeasuredPlay} play
 * @param {number} tick The first of a point.
 */
function pointTitle({ series, tick: last, wave_starts: waves }, tick, span = series.ticks_per_point) {
    const end = Math.min(tick + span - 1, last);
    const wave = waves.filter((start) => start.tick <= end).at(-1);
    const ticks = end > tick ? `Ticks ${number(tick)}–${number(end)}` : `Tick ${number(tick)}`;
    return `${ticks} · ${gameClock(tick)}${wave ? ` · wave ${wave.wave}` : ""}`;
}

/**
 * @param {MeasuredPlay} play
 * @returns {Track}
 */
function entityTrack(play) {
    /** @type {Colour[]} */
    const colours = ["bad", "info", "warn", "good"];
    const series = entitiesIn(play.series).map(([label, counts], index) =>
        ({ label, colour: colours[index] ?? colourOfRank(index - colours.length), points: pointsOver(play, counts) }));
    const y = { whole: true, format: (/** @type {number} */ count) => (count < 1e6 ? number(count) : rough(count)) };
    return { label: "Entities", remark: "How many of each kind are in the game.", y, series, height: 130 };
}

/**
 * Charts one above another on one axis of ticks, with the waves, and with the entities below.
 * @param {MeasuredPlay} play
 * @param {(Track | false)[]} tracks
 */
export function tracksOver(play, tracks) {
    const all = [...tracks, entitiesIn(play.series).length > 0 && entityTrack(play)].filter((track) => track !== false);
    const max = Math.max(play.first_tick + 1, play.tick - (play.tick - play.first_tick) % play.series.ticks_per_point);
    const stride = Math.ceil(play.wave_starts.length / kMarkedWaves);
    const starts = play.wave_starts.filter((_, index) => index % stride === 0);
    const charts = all.map((track, index) => {
        const isLast = index === all.length - 1;
        /** @type {Mark[]} */
        const waves = starts.map(({ wave, tick }) => ({ x: tick, label: index === 0 ? `wave ${wave}` : "" }));
        return [
            h("h3", {}, track.label, track.remark && h("span", { class: "note" }, track.remark)),
            chart({
                ...track,
                x: { min: play.first_tick, max, whole: true, format: number, title: isLast ? "tick" : undefined },
                marks: [...waves, ...(track.marks ?? [])],
                tip: (tick) => ({ title: pointTitle(play, tick, track.span), ...track.tip?.(tick) }),
            }),
        ];
    });
    return panelRow(h("div", { class: "panel" }, h("div", { class: "aligned" }, charts.flat())));
}
