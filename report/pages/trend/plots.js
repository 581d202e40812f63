import { chart } from "../kit/chart.js";
import { fill, h } from "../kit/dom.js";
import { bytes, capitalised, paragraph, rough } from "../kit/format.js";
import { badge, note, panel, section } from "../kit/parts.js";
import { term } from "../kit/term.js";
import { changeText, figureMeaning, figureName, figureText, gateLook } from "../gate/figures.js";
import { hasMoved, kindOfChange, marksOf, pointName, reasonSentence } from "./changes.js";

/** @import { Trend, TrendFigure, TrendPoint, TrendSubject } from "./changes.js" */

/** The other figures of a subject are one choice away. */
const kMostPlots = 9;
const kLabelLetters = 12;

/** A chart with more marks than this has their reasons folded away. */
const kMostReasons = 3;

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
 * Says in words what each mark on a chart is, the newest first.
 * @param {Trend} trend
 * @param {TrendFigure} figure
 */
function markReasons(trend, figure) {
    const items = marksOf(figure).reverse().map((change) => h("li", {},
        badge(`${changeText(change)} ${kindOfChange(figure, change)}`, gateLook(change.verdict)[1]), " ",
        reasonSentence(trend, figure, change)));
    const list = h("ul", { class: "reasons" }, items);
    if (items.length <= kMostReasons) return items.length > 0 && list;
    return h("details", {}, h("summary", {}, `The reasons for these ${items.length} marks`), list);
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
    const binary = figure.unit === "bytes";
    const marks = marksOf(figure);
    const reasonsAt = (/** @type {number} */ x) => marks.filter(({ point }) => point === subject.points[x])
        .map((change) => reasonSentence(trend, figure, change));
    const plot = chart({
        label: `${figureName(figure)} in ${subject.name}`,
        height: 190,
        x: { labels: points.map(({ label }) => shorten(label)) },
        y: { format: figure.unit === "ns" ? exactly : binary ? bytes : rough, whole: figure.unit !== "ns", binary },
        series: linesOf(points, figure),
        marks: marks.map((change) => ({
            x: subject.points.indexOf(change.point), label: changeText(change), tone: gateLook(change.verdict)[1],
        })),
        tip: (x) => ({
            title: pointName(trend, subject.points[x]),
            rows: [{ label: figureName(figure), value: figureText(figure.values[x], figure.unit) }],
            notes: reasonsAt(x),
        }),
    });
    return h("div", {}, plot, markReasons(trend, figure));
}

/**
 * @param {Trend} trend
 * @param {TrendSubject} subject
 * @param {TrendFigure[]} figures
 */
function chosenPlot(trend, subject, figures) {
    const place = h("div");
    function show() {
        const figure = figures[choice.selectedIndex];
        fill(place, trendPlot(trend, subject, figure), note(figureMeaning(figure)));
    }
    const choice = h("select", { "aria-label": `Other measurements of ${subject.name}`, change: show },
        figures.map((figure) => h("option", {}, figureName(figure))));
    show();
    return h("div", { class: "panel" }, h("h3", {}, h("label", {}, "Another measurement: ", choice)), place);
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
    const title = (/** @type {TrendFigure} */ figure) => {
        const [name, meaning] = [capitalised(figureName(figure)), figureMeaning(figure)];
        return meaning ? term(name, meaning) : name;
    };
    const guide = note(paragraph([
        "Each point is one result, and lower is better. A red line marks a regression, and a green one an improvement.",
        subject.figures.some(({ unit }) => unit === "ns") && "Times are drawn as measured, but a mark allows for the " +
            "machine's speed, so a line can rise without a mark or have a mark without rising.",
    ]));
    return section(`${subject.name}, measured by “${subject.command}”`, guide, h("div", { class: "trends" },
        shown.map((figure) => panel(title(figure), trendPlot(trend, subject, figure))),
        others.length > 0 && chosenPlot(trend, subject, others)));
}
