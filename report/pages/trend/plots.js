import { chart } from "../kit/chart.js";
import { fill, h } from "../kit/dom.js";
import { rough } from "../kit/format.js";
import { panel, section } from "../kit/parts.js";
import { figureName, figureText, gateLook, percentText } from "../gate/figures.js";

/** @import { Figure, GateFinding } from "../gate/figures.js" */
/**
 * @typedef {{file: string, label: string, date: string | null, build: string, machine: {cpu: string} | null,
 *     ok: boolean}} TrendPoint
 */
/**
 * @typedef {{from_point: number, point: number, before: number, after: number, change_percent: number | null,
 *     verdict: GateFinding}} TrendChange A step, a drift, or the change from first to latest.
 */
/**
 * @typedef {Figure & {values: (number | null)[], steps: TrendChange[], drifts?: TrendChange[],
 *     overall?: TrendChange | null}} TrendFigure
 */
/** @typedef {{name: string, command: string, points: number[], figures: TrendFigure[]}} TrendSubject */
/** @typedef {{compared?: boolean, points: TrendPoint[], subjects: TrendSubject[]}} Trend */

/** The other figures of a subject are one choice away. */
const kMostPlots = 9;
const kLabelLetters = 12;

/** @param {TrendChange} change */
export function changeText({ change_percent: percent, before, after }) {
    if (percent !== null) return percentText(percent);
    return before === after ? "0%" : "from 0";
}

/** @param {TrendChange} change */
export function changeTone({ verdict }) {
    return gateLook(verdict)[1];
}

/** @param {TrendChange | null | undefined} change */
export function hasMoved(change) {
    return change?.verdict === "worse" || change?.verdict === "better";
}

/**
 * Times from different processors do not compare, so each has a line of its own.
 * @param {TrendPoint[]} points
 * @param {TrendFigure} figure
 */
function linesOf(points, figure) {
    const lineOf = (/** @type {number} */ x) =>
        (figure.unit === "ns" ? points[x].machine?.cpu ?? "unknown processor" : figureName(figure));
    const known = figure.values.flatMap((y, x) => (y === null ? [] : [{ x, y }]));
    return [...new Set(known.map(({ x }) => lineOf(x)))].map((label) =>
        ({ label, points: known.filter(({ x }) => lineOf(x) === label), dots: known.length <= 60 }));
}

/**
 * @param {Trend} trend
 * @param {TrendSubject} subject
 * @param {TrendFigure} figure
 */
export function trendPlot(trend, subject, figure) {
    const points = subject.points.map((index) => trend.points[index]);
    const shorten = (/** @type {string} */ label) =>
        (label.length > kLabelLetters ? `${label.slice(0, kLabelLetters - 1)}…` : label);
    const exactly = (/** @type {number} */ value) => figureText(value, figure.unit);
    const briefly = (/** @type {number} */ value) => rough(value) + (figure.unit === "bytes" ? "\u00a0B" : "");
    const markOf = (/** @type {string} */ prefix) => (/** @type {TrendChange} */ change) =>
        ({ x: subject.points.indexOf(change.point), label: prefix + changeText(change), tone: changeTone(change) });
    const { drifts = [] } = figure;
    return chart({
        label: `${figureName(figure)} of ${subject.name}`,
        height: 190,
        x: { labels: points.map(({ label }) => shorten(label)) },
        y: { format: figure.unit === "ns" ? exactly : briefly, whole: figure.unit !== "ns" },
        series: linesOf(points, figure),
        marks: [
            ...figure.steps.filter((step) => !drifts.some(({ point }) => point === step.point)).map(markOf("")),
            ...drifts.map(markOf("drift ")),
        ],
        tip: (x) => ({
            title: points[x].label,
            rows: [{ label: figureName(figure), value: figureText(figure.values[x], figure.unit) }],
        }),
    });
}

/**
 * @param {Trend} trend
 * @param {TrendSubject} subject
 * @param {TrendFigure[]} figures
 */
function chosenPlot(trend, subject, figures) {
    const place = h("div");
    const show = () => fill(place, trendPlot(trend, subject, figures[choice.selectedIndex]));
    const choice = h("select", { "aria-label": `Other figures of ${subject.name}`, change: show },
        figures.map((figure) => h("option", {}, figureName(figure))));
    show();
    return h("div", { class: "panel" }, h("h3", {}, choice), place);
}

/**
 * Plots a subject's first figure, its totals and the figures that rose or fell, and any other on request.
 * @param {Trend} trend
 * @param {TrendSubject} subject
 */
export function subjectSection(trend, subject) {
    const hasChanged = (/** @type {TrendFigure} */ { steps, drifts = [], overall }) =>
        [...steps, ...drifts, overall].some(hasMoved);
    const shown = subject.figures
        .filter((figure, index) => index === 0 || figure.kind === "total" || hasChanged(figure)).slice(0, kMostPlots);
    const others = subject.figures.filter((figure) => !shown.includes(figure));
    return section(`${subject.name}: ${subject.command}`, h("div", { class: "trends" },
        shown.map((figure) => panel(figureName(figure), trendPlot(trend, subject, figure))),
        others.length > 0 && chosenPlot(trend, subject, others)));
}
