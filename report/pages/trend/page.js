import { counted, paragraph } from "../kit/format.js";
import { badge, facts, section } from "../kit/parts.js";
import { readResult, showPage } from "../kit/shell.js";
import { Table } from "../kit/table.js";
import { figureName, figureText, gateLook } from "../gate/figures.js";
import { changeText, changeTone, hasMoved, subjectSection, trendPlot } from "./plots.js";

/** @import { Column } from "../kit/rows.js" */
/** @import { Verdict } from "../kit/shell.js" */
/** @import { Trend, TrendChange, TrendFigure, TrendSubject } from "./plots.js" */
/** @typedef {{key: string, subject: TrendSubject, figure: TrendFigure, change: TrendChange}} ChangeRow */

/**
 * @param {Trend} trend
 * @param {(figure: TrendFigure) => TrendChange[]} changesOf
 * @returns {ChangeRow[]}
 */
function changeRows(trend, changesOf) {
    return trend.subjects
        .flatMap((subject) => subject.figures.map((figure) => ({ subject, figure })))
        .flatMap(({ subject, figure }) => changesOf(figure).map((change) => ({ subject, figure, change })))
        .map((row, index) => ({ ...row, key: String(index) }));
}

/**
 * @param {Trend} trend
 * @param {"steps" | "drifts" | "changes"} id
 * @param {ChangeRow[]} rows
 */
function changeTable(trend, id, rows) {
    const isStep = id === "steps";
    const labelOf = (/** @type {ChangeRow} */ { change }) =>
        (isStep ? [change.point] : [change.from_point, change.point]).map((at) => trend.points[at].label).join(" to ");
    /** @type {Column<ChangeRow>[]} */
    const columns = [
        { key: "label", title: isStep ? "First seen in" : "Results", value: (row) => row.change.point, cell: labelOf },
        { key: "subject", title: "Subject", value: (row) => row.subject.name, from: "tablet" },
        { key: "figure", title: "Figure", value: (row) => figureName(row.figure) },
        { key: "before", title: "Before", numeric: true, from: "tablet", value: (row) => row.change.before,
            cell: ({ change, figure }) => figureText(change.before, figure.unit) },
        { key: "after", title: "After", numeric: true, from: "tablet", value: (row) => row.change.after,
            cell: ({ change, figure }) => figureText(change.after, figure.unit) },
        { key: "change", title: "Change", numeric: true, value: (row) => row.change.change_percent,
            cell: ({ change }) => badge(changeText(change), changeTone(change)) },
    ];
    if (id === "changes") {
        const value = (/** @type {ChangeRow} */ row) => gateLook(row.change.verdict)[0];
        columns.push({ key: "verdict", title: "Verdict", from: "tablet", value });
    }
    return new Table({
        id,
        rows,
        sort: id === "changes" ? "-change" : "-label",
        columns,
        key: (row) => row.key,
        text: (row) => `${labelOf(row)} ${row.subject.name} ${figureName(row.figure)}`,
        details: (row) => trendPlot(trend, row.subject, row.figure),
        filters: ["worse", "better"].map((key) => ({ key, label: key, has: (row) => row.change.verdict === key })),
        subsets: [],
    }).element;
}

/**
 * @param {Trend} trend
 * @param {Record<"steps" | "drifts" | "overall", ChangeRow[]>} rows
 * @param {boolean} isOk
 * @returns {Verdict}
 */
function trendVerdict({ points, compared = true }, { steps, drifts, overall }, isOk) {
    const count = (/** @type {ChangeRow[]} */ rows, /** @type {string} */ verdict) =>
        rows.filter(({ change }) => change.verdict === verdict).length;
    const upAndDown = (/** @type {ChangeRow[]} */ rows, /** @type {string} */ noun) =>
        rows.length > 0 && `${counted(count(rows, "worse"), noun)} up and ${count(rows, "better")} down`;
    const along = [upAndDown(drifts, "drift"), upAndDown(steps, "step")].filter(Boolean).join(", and ");
    const inAll = overall.some(({ change }) => hasMoved(change)) &&
        `From first to latest, ${counted(count(overall, "worse"), "figure")} rose and ${count(overall, "better")} fell`;
    return {
        tone: !isOk ? "bad" : !compared || count([...steps, ...drifts, ...overall], "worse") > 0 ? "warn" : "good",
        headline: along || inAll || (compared ? "No figure stepped or drifted" : "Nothing was compared"),
        detail: paragraph([
            `${counted(points.length, "result")}, from ${points[0].label} to ${points[points.length - 1].label}.`,
            !compared && "No two results measured the same thing.",
            along && inAll && `${inAll}.`,
            !isOk && "The latest result failed.",
        ]),
    };
}

/** @param {{ok: boolean, build: string, trend: Trend}} result */
function showTrend({ ok, build, trend }) {
    const steps = changeRows(trend, (figure) => figure.steps);
    const drifts = changeRows(trend, (figure) => figure.drifts ?? []);
    const overall = changeRows(trend, ({ kind, overall: change }) =>
        (change && (kind === "total" || hasMoved(change)) ? [change] : []));
    const footer = facts([["Build", build], ["First", trend.points[0].date], ["Latest", trend.points.at(-1)?.date]]);
    showPage({ kind: "trend", verdict: trendVerdict(trend, { steps, drifts, overall }, ok), footer },
        overall.length > 0 && section("From first to latest", changeTable(trend, "changes", overall)),
        drifts.length > 0 && section("Drift", changeTable(trend, "drifts", drifts)),
        steps.length > 0 && section("Steps", changeTable(trend, "steps", steps)),
        trend.subjects.map((subject) => subjectSection(trend, subject)));
}

showTrend(/** @type {{ok: boolean, build: string, trend: Trend}} */ (readResult()));
