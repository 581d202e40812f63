// The build supplies this file from the system's package. It defines the global `Chart`.
import "../packages/chart.min.js";
import { configOf, seriesColour } from "./chart_config.js";
import { h } from "./dom.js";
import { number } from "./format.js";
import { keepPainted, swatch } from "./theme.js";
import { tipBox } from "./tip.js";

/** @import { Tone } from "./parts.js" */
/** @import { Colour } from "./theme.js" */
/** @import { Tip } from "./tip.js" */

/** @typedef {{x: number, y: number, low?: number, colour?: Colour}} Point A band has `low`; a bar may have `colour`. */
/** @typedef {{x?: number, y?: number, label?: string, tone?: Tone}} Mark A line across the chart at `x` or at `y`. */

/**
 * @typedef {object} Series
 * @property {string} label
 * @property {Point[]} points In the order of `x`.
 * @property {"line" | "dots" | "area" | "bar" | "band"} [kind] A line by default.
 * @property {Colour} [colour] By default that of its place in the list.
 * @property {boolean} [dashed]
 * @property {boolean} [dots] Whether a line shows its points.
 * @property {Point[]} [band] Shaded behind a line, and hidden with it.
 */

/**
 * @typedef {object} Axis
 * @property {string} [title]
 * @property {(value: number) => string} [format]
 * @property {string[]} [labels] For x only: names, of which each point's `x` is an index.
 * @property {boolean} [log]
 * @property {boolean} [binary] Whether its steps are powers of two, as for bytes.
 * @property {boolean} [whole] Whether its steps are whole numbers.
 * @property {number} [min]
 * @property {number} [max]
 */

/**
 * @typedef {object} ChartSpec
 * @property {string} label What it shows, for those who cannot see it.
 * @property {Axis} x
 * @property {Axis} y
 * @property {Series[]} series Areas that pile up come first.
 * @property {boolean} [stacked] Whether areas and bars pile up.
 * @property {Mark[]} [marks]
 * @property {number} [height] In pixels.
 * @property {boolean} [legend] By default there is one if there are several series.
 * @property {(x: number) => Partial<Tip>} [tip] Replaces parts of what is told about the points at `x`.
 * @property {(x: number) => void} [choose] Called on a click, or on Enter.
 */

/**
 * @typedef {object} Plot The part of Chart.js's own chart that is used here.
 * @property {CanvasRenderingContext2D} ctx
 * @property {{left: number, right: number, top: number, bottom: number}} chartArea
 * @property {Record<"x" | "y", {getPixelForValue: (value: number) => number}>} scales
 * @property {() => void} destroy
 */

const kTipRows = 12;

/**
 * @param {ChartSpec} spec
 * @param {Set<Series>} hidden
 * @param {number} x
 * @returns {Tip}
 */
function chartTip(spec, hidden, x) {
    const format = spec.y.format ?? number;
    const found = spec.series.flatMap((series, index) => {
        const point = series.points.find((candidate) => candidate.x === x);
        if (!point || hidden.has(series) || (spec.stacked && point.y === 0)) return [];
        const value = point.low === undefined ? format(point.y) : `${format(point.low)} to ${format(point.y)}`;
        return [{ label: series.label, colour: seriesColour(series, index), value, y: point.y }];
    });
    const rows = found.sort((a, b) => b.y - a.y).slice(0, kTipRows);
    return { title: spec.x.labels?.[x] ?? (spec.x.format ?? number)(x), rows, ...spec.tip?.(x) };
}

/**
 * @param {ChartSpec} spec
 * @param {Set<Series>} hidden
 * @param {() => void} redraw
 */
function chartLegend(spec, hidden, redraw) {
    return h("div", { class: "legend" }, spec.series.map((series, index) => {
        const toggle = () => {
            if (!hidden.delete(series)) hidden.add(series);
            key.ariaPressed = String(!hidden.has(series));
            redraw();
        };
        const key = h("button", { type: "button", "aria-pressed": true, click: toggle },
            swatch(seriesColour(series, index)), series.label);
        return key;
    }));
}

/**
 * Lets the pointer and the arrow keys move a cursor from one `x` to another.
 * @param {ChartSpec} spec
 * @param {HTMLElement} area
 * @param {(x: number) => number} pixelOf
 * @param {(x: number) => Tip} describe
 */
function chartCursor(spec, area, pixelOf, describe) {
    const stops = [...new Set(spec.series.flatMap(({ points }) => points.map(({ x }) => x)))].sort((a, b) => a - b);
    const rule = h("div", { class: "cursor", hidden: true });
    const tip = tipBox();
    let at = -1;
    const moveTo = (/** @type {number} */ index, /** @type {number} */ y) => {
        at = Math.max(0, Math.min(index, stops.length - 1));
        rule.hidden = false;
        rule.style.left = `${pixelOf(stops[at])}px`;
        tip.show(describe(stops[at]), area.getBoundingClientRect().left + pixelOf(stops[at]), y);
    };
    const follow = (/** @type {MouseEvent} */ event) => {
        const distances = stops.map((x) => Math.abs(area.getBoundingClientRect().left + pixelOf(x) - event.clientX));
        moveTo(distances.indexOf(Math.min(...distances)), event.clientY);
    };
    const leave = () => {
        rule.hidden = true;
        tip.hide();
    };
    if (stops.length === 0) return [];
    area.addEventListener("pointermove", follow);
    area.addEventListener("pointerleave", leave);
    area.addEventListener("blur", leave);
    area.addEventListener("click", (event) => {
        follow(event);
        spec.choose?.(stops[at]);
    });
    area.addEventListener("keydown", (event) => {
        const step = event.shiftKey ? Math.ceil(stops.length / 20) : 1;
        const next = { ArrowLeft: at - step, ArrowRight: at + step, Home: 0, End: stops.length }[event.key];
        if (event.key === "Enter" && at >= 0) spec.choose?.(stops[at]);
        if (event.key === "Escape") leave();
        if (next === undefined) return;
        event.preventDefault();
        moveTo(next, area.getBoundingClientRect().top);
    });
    return [rule, tip.element];
}

/** @param {ChartSpec} spec A chart that follows the theme and the width of what holds it. */
export function chart(spec) {
    const Library = /** @type {new (canvas: Element, config: object) => Plot} */ (Reflect.get(globalThis, "Chart"));
    const { label, height = 240, legend = spec.series.length > 1 } = spec;
    const canvas = h("canvas");
    const area = h("div", {
        class: spec.choose ? "plot choosable" : "plot", style: `height: ${height}px`, tabindex: 0, role: "img",
        "aria-label": label,
    }, canvas);
    /** @type {Set<Series>} */
    const hidden = new Set();
    /** @type {Plot | undefined} */
    let plot;
    function redraw() {
        plot?.destroy();
        Object.assign(canvas, { width: area.clientWidth, height });
        plot = new Library(canvas, configOf(spec, hidden));
    }
    keepPainted(area, redraw);
    return h("div", { class: "chart" }, area,
        chartCursor(spec, area, (x) => plot?.scales.x.getPixelForValue(x) ?? 0, (x) => chartTip(spec, hidden, x)),
        legend && chartLegend(spec, hidden, redraw));
}
