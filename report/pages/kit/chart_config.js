import { visible } from "./dom.js";
import { rough } from "./format.js";
import { ink, kCanvasFont } from "./theme.js";

/** @import { Axis, ChartSpec, Mark, Plot, Series } from "./chart.js" */

// The same for every chart, so that those with one x axis line up when one stands above another.
const kAxisWidth = 66;

/**
 * @param {Series} series
 * @param {number} index
 */
export function seriesColour(series, index) {
    return series.colour ?? index;
}

/**
 * The powers of ten between two values, with 2 and 5 times each where they are few.
 * @param {number} min
 * @param {number} max
 */
function logSteps(min, max) {
    const values = [];
    for (let power = Math.floor(Math.log10(min)); power <= Math.log10(max); power += 1) {
        values.push(...(max / min > 30 ? [1] : [1, 2, 5]).map((factor) => factor * 10 ** power));
    }
    return values.filter((value) => value >= min && value <= max);
}

/**
 * The multiples of a power of two between two values, so that sizes in bytes are round.
 * @param {number} min
 * @param {number} max
 */
function binarySteps(min, max) {
    const step = 2 ** Math.max(0, Math.ceil(Math.log2((max - min) / 6)));
    const first = Math.ceil(min / step);
    return Array.from({ length: Math.floor(max / step) - first + 1 }, (_, index) => (first + index) * step);
}

/** @param {Axis} axis */
function scaleOf({ title, format = rough, log, binary, whole, labels, min, max }) {
    const steps = log ? logSteps : binary ? binarySteps : null;
    return {
        type: labels ? "category" : log ? "logarithmic" : "linear",
        labels: labels?.map(visible),
        offset: Boolean(labels),
        min,
        max,
        title: { display: Boolean(title), text: visible(title ?? ""), color: ink("plain"), padding: 0 },
        grid: { color: ink("line", 0.7), borderColor: ink("line"), drawTicks: false, offset: false },
        ticks: {
            color: ink("plain"),
            font: { family: kCanvasFont, size: 11 },
            padding: 6,
            maxRotation: 0,
            autoSkipPadding: 12,
            includeBounds: false,
            precision: whole ? 0 : undefined,
            ...(!labels && { callback: (/** @type {number} */ value) => visible(format(value)) }),
        },
        afterBuildTicks(/** @type {{min: number, max: number, ticks: {value: number}[]}} */ scale) {
            const values = steps?.(scale.min, scale.max) ?? [];
            if (values.length > 1) scale.ticks = values.map((value) => ({ value }));
        },
    };
}

/**
 * A band is two datasets, its lower edge and its upper one. Any other series is one.
 * @param {ChartSpec} spec
 * @param {Series} series
 * @param {number} index
 * @returns {object[]}
 */
function datasetsOf(spec, series, index) {
    const { kind = "line", points, dashed, dots } = series;
    const colour = seriesColour(series, index);
    const piles = spec.stacked && (kind === "area" || kind === "bar");
    const line = {
        type: "line",
        data: points,
        stack: spec.stacked ? (piles ? "pile" : `own ${index}`) : undefined,
        order: kind === "line" || kind === "dots" ? 0 : 1,
        borderColor: ink(colour),
        backgroundColor: ink(colour),
        // A hairline is clearer where points are dense, and much quicker to draw without a GPU.
        borderWidth: points.length > 300 ? 1 : 1.5,
        borderJoinStyle: "round",
        borderDash: dashed ? [5, 4] : [],
        pointRadius: dots || kind === "dots" || points.length === 1 ? (points.length > 60 ? 1 : 3) : 0,
        showLine: kind !== "dots",
    };
    if (kind === "bar") {
        const backgroundColor = points.map((point) => ink(point.colour ?? colour));
        const categoryPercentage = spec.x.labels ? 0.8 : 1;
        return [{ ...line, type: "bar", backgroundColor, borderWidth: 0, categoryPercentage, maxBarThickness: 64 }];
    }
    if (kind === "area") {
        const backgroundColor = ink(colour, piles ? 0.85 : 0.25);
        const fill = piles && index > 0 ? "-1" : "start";
        return [{ ...line, backgroundColor, borderWidth: piles ? 0 : line.borderWidth, fill }];
    }
    if (series.band) {
        return [...datasetsOf(spec, { ...series, kind: "band", points: series.band, band: undefined }, index), line];
    }
    if (kind !== "band") return [line];
    const edge = { ...line, borderWidth: 0, pointRadius: 0, backgroundColor: ink(colour, 0.18) };
    return [{ ...edge, data: points.map(({ x, y, low }) => ({ x, y: low ?? y })) }, { ...edge, fill: "-1" }];
}

/**
 * Rules a line for each mark. Where labels would collide, one with a tone wins, and else the earlier.
 * @param {Plot} plot
 * @param {Mark[]} marks
 */
function drawMarks({ ctx, chartArea: { left, right, top, bottom }, scales }, marks) {
    ctx.save();
    ctx.font = `11px ${kCanvasFont}`;
    ctx.setLineDash([3, 3]);
    /** @type {{from: number, to: number}[]} */
    const taken = [];
    for (const { x, y = 0, label = "", tone = "plain" } of [...marks].sort((a, b) => +!a.tone - +!b.tone)) {
        const isLevel = x === undefined;
        const at = Math.round(isLevel ? scales.y.getPixelForValue(y) : scales.x.getPixelForValue(x)) + 0.5;
        if (isLevel ? at < top - 1 || at > bottom : at < left - 1 || at > right + 1) continue;
        ctx.strokeStyle = ink(tone, tone === "plain" ? 0.5 : 1);
        ctx.stroke(new Path2D(isLevel ? `M${left} ${at}H${right}` : `M${at} ${top}V${bottom}`));

        const { width } = ctx.measureText(visible(label));
        const from = isLevel ? right - width : Math.max(left, Math.min(at - width / 2, right - width));
        const baseline = (isLevel ? at : top) - 5;
        if (baseline < top + 8) {
            if (taken.some((other) => from < other.to + 6 && other.from < from + width + 6)) continue;
            taken.push({ from, to: from + width });
        }
        ctx.fillStyle = ink(tone);
        ctx.fillText(visible(label), from, baseline);
    }
    ctx.restore();
}

/**
 * What Chart.js needs to draw a chart in the present theme.
 * @param {ChartSpec} spec
 * @param {Set<Series>} hidden
 */
export function configOf(spec, hidden) {
    const { marks = [], stacked } = spec;
    const shown = spec.series.map((series, index) => ({ ...series, colour: seriesColour(series, index) }))
        .filter((_, index) => !hidden.has(spec.series[index]));
    const x = scaleOf(spec.x);
    const y = scaleOf(spec.y);
    return {
        type: "line",
        data: { datasets: shown.flatMap((series, index) => datasetsOf(spec, series, index)) },
        options: {
            animation: false,
            events: [],
            responsive: false,
            parsing: false,
            layout: { autoPadding: false, padding: { top: marks.some(({ label }) => label) ? 18 : 8 } },
            plugins: { legend: false, tooltip: false },
            scales: {
                x: {
                    ...x,
                    stacked,
                    grid: { ...x.grid, drawOnChartArea: false },
                    afterFit: (/** @type {object} */ scale) =>
                        Object.assign(scale, { paddingLeft: 0, paddingRight: 18 }),
                },
                y: {
                    ...y,
                    stacked,
                    beginAtZero: !spec.y.log,
                    ticks: { ...y.ticks, maxTicksLimit: 7, autoSkipPadding: 4 },
                    afterFit: (/** @type {object} */ scale) =>
                        Object.assign(scale, { width: kAxisWidth + (spec.y.title ? 14 : 0) }),
                },
            },
        },
        plugins: [{ id: "marks", afterDatasetsDraw: (/** @type {Plot} */ plot) => drawMarks(plot, marks) }],
    };
}
