import { chart } from "../kit/chart.js";
import { fill, h } from "../kit/dom.js";
import { rough } from "../kit/format.js";
import { panel, section } from "../kit/parts.js";
import { figureName, figureText, percentText } from "../gate/figures.js";

/** @import { Figure } from "../gate/figures.js" */
/**
 * @typedef {{file: string, label: string, date: string | null, build: string, machine: {cpu: string} | null,
 *     ok: boolean}} TrendPoint
 */
/**
 * @typedef {{point: number, before: number, after: number, change_percent: number | null,
 *     verdict: "worse" | "better"}} TrendStep
 */
/** @typedef {Figure & {values: (number | null)[], steps: TrendStep[]}} TrendFigure */
/** @typedef {{name: string, command: string, points: number[], figures: TrendFigure[]}} TrendSubject */
/** @typedef {{points: TrendPoint[], subjects: TrendSubject[]}} Trend */

/** The other figures of a subject are one choice away. */
const kMostPlots = 9;
const kLabelLetters = 12;

/** @param {TrendStep} step */
export function stepText({ change_percent: change }) {
    return change === null ? "from 0" : percentText(change);
}

/** @param {TrendStep} step */
export function stepTone(step) {
    return step.verdict === "worse" ? "bad" : "good";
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
    return chart({
        label: `${figureName(figure)} of ${subject.name}`,
        height: 190,
        x: { labels: points.map(({ label }) => shorten(label)) },
        y: { format: figure.unit === "ns" ? exactly : briefly, whole: figure.unit !== "ns" },
        series: linesOf(points, figure),
        marks: figure.steps.map((step) =>
            ({ x: subject.points.indexOf(step.point), label: stepText(step), tone: stepTone(step) })),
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
 * Plots a subject's first figure, its totals and the figures that stepped, and any other on request.
 * @param {Trend} trend
 * @param {TrendSubject} subject
 */
export function subjectSection(trend, subject) {
    const shown = subject.figures
        .filter(({ kind, steps }, index) => index === 0 || kind === "total" || steps.length > 0).slice(0, kMostPlots);
    const others = subject.figures.filter((figure) => !shown.includes(figure));
    return section(`${subject.name}: ${subject.command}`, h("div", { class: "trends" },
        shown.map((figure) => panel(figureName(figure), trendPlot(trend, subject, figure))),
        others.length > 0 && chosenPlot(trend, subject, others)));
}
