import { counted } from "../kit/format.js";
import { badge, facts, section } from "../kit/parts.js";
import { readResult, showPage } from "../kit/shell.js";
import { Table } from "../kit/table.js";
import { figureName, figureText } from "../gate/figures.js";
import { stepText, stepTone, subjectSection, trendPlot } from "./plots.js";

/** @import { Verdict } from "../kit/shell.js" */
/** @import { Trend, TrendFigure, TrendStep, TrendSubject } from "./plots.js" */
/** @typedef {{key: string, subject: TrendSubject, figure: TrendFigure, step: TrendStep}} StepRow */

/**
 * @param {Trend} trend
 * @param {StepRow[]} rows
 */
function stepTable(trend, rows) {
    const labelOf = (/** @type {StepRow} */ row) => trend.points[row.step.point].label;
    return new Table({
        id: "steps",
        rows,
        sort: "-label",
        columns: [
            { key: "label", title: "First seen in", value: (row) => row.step.point, cell: labelOf },
            { key: "subject", title: "Subject", value: (row) => row.subject.name, from: "tablet" },
            { key: "figure", title: "Figure", value: (row) => figureName(row.figure) },
            { key: "before", title: "Before", numeric: true, from: "tablet", value: (row) => row.step.before,
                cell: ({ step, figure }) => figureText(step.before, figure.unit) },
            { key: "after", title: "After", numeric: true, from: "tablet", value: (row) => row.step.after,
                cell: ({ step, figure }) => figureText(step.after, figure.unit) },
            { key: "change", title: "Change", numeric: true, value: (row) => row.step.change_percent,
                cell: ({ step }) => badge(stepText(step), stepTone(step)) },
        ],
        key: (row) => row.key,
        text: (row) => `${labelOf(row)} ${row.subject.name} ${figureName(row.figure)}`,
        details: (row) => trendPlot(trend, row.subject, row.figure),
        filters: ["worse", "better"].map((key) => ({ key, label: key, has: (row) => row.step.verdict === key })),
        subsets: [],
    });
}

/**
 * @param {Trend} trend
 * @param {StepRow[]} rows
 * @param {boolean} isOk
 * @returns {Verdict}
 */
function trendVerdict({ points }, rows, isOk) {
    const up = rows.filter(({ step }) => step.verdict === "worse").length;
    const span = `${counted(points.length, "result")}, from ${points[0].label} to ${points[points.length - 1].label}.`;
    return {
        tone: !isOk ? "bad" : up > 0 ? "warn" : "good",
        headline: rows.length === 0 ? "No figure stepped" : `${counted(up, "step")} up and ${rows.length - up} down`,
        detail: isOk ? span : `${span} The latest result failed.`,
    };
}

/** @param {{ok: boolean, build: string, trend: Trend}} result */
function showTrend({ ok, build, trend }) {
    const rows = trend.subjects
        .flatMap((subject) => subject.figures.map((figure) => ({ subject, figure })))
        .flatMap(({ subject, figure }) => figure.steps.map((step) => ({ subject, figure, step })))
        .map((row, index) => ({ ...row, key: String(index) }));
    const footer = facts([["Build", build], ["First", trend.points[0].date], ["Latest", trend.points.at(-1)?.date]]);
    showPage({ kind: "trend", verdict: trendVerdict(trend, rows, ok), footer },
        rows.length > 0 && section("Steps", stepTable(trend, rows).element),
        trend.subjects.map((subject) => subjectSection(trend, subject)));
}

showTrend(/** @type {{ok: boolean, build: string, trend: Trend}} */ (readResult()));
