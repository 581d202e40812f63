import { h } from "../kit/dom.js";
import { capitalised, counted, paragraph } from "../kit/format.js";
import { badge, facts, note, section } from "../kit/parts.js";
import { readResult, showPage } from "../kit/shell.js";
import { Table } from "../kit/table.js";
import { afterCell, changePhrase, changeText, correctedAfter, directionPhrase } from "../gate/figures.js";
import { figureMeaning, figureName, figureText, gateLook, kAfterMeaning, noiseSentence } from "../gate/figures.js";
import { changeRows, fateOf, hasMoved, kindOfChange, pointName, reasonSentence } from "./changes.js";
import { regressionsOf, remains, sincePhrase } from "./changes.js";
import { subjectSection, trendPlot } from "./plots.js";

/** @import { Column } from "../kit/rows.js" */
/** @import { Verdict } from "../kit/shell.js" */
/** @import { ChangeRow, Trend } from "./changes.js" */

/** @type {Column<ChangeRow>[]} Every table of changes begins with these. */
const kChangeColumns = [
    { key: "figure", title: "Measurement", value: (row) => figureName(row.figure),
        cell: ({ figure, subject }) => [figureName(figure), h("small", {}, ` ${subject.name}`)] },
    { key: "before", title: "Before", numeric: true, from: "tablet", value: (row) => row.change.before,
        meaning: "The value in the last result before the change, as measured.",
        cell: ({ change, figure }) => figureText(change.before, figure.unit) },
    { key: "after", title: "After", numeric: true, from: "tablet", meaning: kAfterMeaning,
        value: ({ change, figure }) => correctedAfter(change, figure.unit),
        cell: ({ change, figure }) => afterCell(change, figure.unit) },
    { key: "change", title: "Change", numeric: true, value: (row) => row.change.change_percent ?? Number.MAX_VALUE,
        meaning: "How much After differs from Before. Less is always better: red is a regression, green is an " +
            "improvement, amber is too noisy to tell, and grey is within the limit. Open a row for the reason.",
        cell: ({ change }) => badge(changeText(change), gateLook(change.verdict)[1]) },
];

/**
 * @param {Trend} trend
 * @param {"regressions" | "earlier regressions" | "changes" | "overall changes"} id
 * @param {ChangeRow[]} rows
 * @param {Column<ChangeRow>[]} more
 */
function changeTable(trend, id, rows, more) {
    const isRegression = id === "regressions" || id === "earlier regressions";
    const details = (/** @type {ChangeRow} */ { subject, figure, change }) => [
        h("p", {}, paragraph([
            reasonSentence(trend, figure, change),
            noiseSentence(change),
            isRegression && fateOf(trend, figure, change).sentence,
        ])),
        note(figureMeaning(figure)),
        trendPlot(trend, subject, figure),
    ];
    return new Table({
        id,
        rows,
        sort: id === "changes" ? "-when" : "-change",
        columns: [...kChangeColumns, ...more],
        key: (row) => row.key,
        text: ({ subject, figure, change }) => [
            subject.name, figureName(figure), pointName(trend, change.since_point ?? change.from_point),
            pointName(trend, change.point),
        ].join(" "),
        details,
        filters: isRegression ? [] : [
            { key: "worse", label: "regressions", has: (row) => row.change.verdict === "worse" },
            { key: "better", label: "improvements", has: (row) => row.change.verdict === "better" },
        ],
        subsets: [],
    }).element;
}

/**
 * @param {Trend} trend
 * @returns {Column<ChangeRow>[]}
 */
function regressionColumns(trend) {
    const fate = (/** @type {ChangeRow} */ { figure, change }) => fateOf(trend, figure, change).brief;
    return [
        { key: "since", title: "Since", value: ({ change }) => change.since_point ?? change.from_point,
            meaning: "The label and date of the first result that showed the regression.",
            cell: ({ change }) => sincePhrase(trend, change).replace(/^since /, "") },
        { key: "fate", title: "Was it undone?", from: "tablet", value: fate },
    ];
}

/**
 * @param {Trend} trend
 * @returns {Column<ChangeRow>[]}
 */
function historyColumns({ points }) {
    return [
        { key: "when", title: "Results", value: ({ change }) => change.point,
            meaning: "The labels of the two results that are compared.",
            cell: ({ change }) => `${points[change.from_point].label} to ${points[change.point].label}` },
        { key: "verdict", title: "Verdict", from: "tablet", value: ({ figure, change }) => kindOfChange(figure, change),
            meaning: "A gradual change built up over several results. A change of a time counts only if it lasts " +
                "for three results, or up to the latest." },
    ];
}

/**
 * The worst regression that remains, or else the latest of those that do not.
 * @param {Trend} trend
 * @param {ChangeRow[]} now
 * @param {ChangeRow[]} earlier
 * @returns {Verdict}
 */
function regressionVerdict(trend, now, earlier) {
    if (trend.compared === false) {
        return { tone: "warn", headline: "Nothing was compared", detail: "No two results measured the same thing." };
    }
    const unclear = earlier.find(({ change }) => change.undone_point === undefined);
    const row = now[0] ?? unclear ?? [...earlier].sort((a, b) => b.change.point - a.change.point)[0];
    if (!row) return { tone: "good", headline: "Nothing is clearly worse now", detail: "No regression was found." };
    const { subject, figure, change } = row;
    const [name, since, fate] = [figureName(figure), sincePhrase(trend, change), fateOf(trend, figure, change)];
    if (now.length === 0) {
        const first = pointName(trend, change.since_point ?? change.point);
        const detail = paragraph([
            `${capitalised(name)} in ${subject.name} got worse in ${first}.`, fate.sentence,
            earlier.length > 1 && `All ${earlier.length} earlier regressions are listed below.`,
        ]);
        return { tone: unclear ? "warn" : "good", headline: "Nothing is clearly worse now", detail };
    }
    return {
        tone: "warn",
        headline: `Worse now in ${subject.name}: ${directionPhrase(change, figure)} ${since}`,
        detail: paragraph([
            `It went ${changePhrase(change, figure.unit)}.`, fate.sentence,
            now.length > 1 && `It is the largest of ${now.length} regressions that remain.`,
        ]),
    };
}

/**
 * @param {Trend} trend
 * @param {Verdict} found
 * @param {boolean} isOk
 * @param {boolean} isWorse Whether a regression remains, which then stays the headline.
 * @returns {Verdict}
 */
function trendVerdict({ points }, found, isOk, isWorse) {
    const latest = new Map(points.map((point) => [point.command, point]));
    const failed = [...latest.values()].filter((point) => !point.ok).map(({ command, label, file }) =>
        `The latest ${command} run, ${label}, failed: “redoubt report ${file}” says why.`);
    const span = `This covers ${counted(points.length, "result")}, from ${points[0].label} to ${points.at(-1)?.label}.`;
    if (isOk) return { ...found, detail: paragraph([found.detail, span]) };
    if (isWorse) return { ...found, tone: "bad", detail: paragraph([found.detail, ...failed]) };
    const detail = paragraph([...failed, `${found.headline}.`, found.detail, span]);
    return { tone: "bad", headline: "The latest run failed", detail };
}

/** @param {{ok: boolean, build: string, trend: Trend}} result */
function showTrend({ ok, build, trend }) {
    const now = changeRows(trend, (figure) => regressionsOf(figure).filter(remains));
    const earlier = changeRows(trend, (figure) => regressionsOf(figure).filter((each) => !remains(each)));
    const changes = changeRows(trend, ({ steps, drifts = [] }) => [...steps, ...drifts]);
    const overall = changeRows(trend, ({ kind, overall: change }) =>
        (change && (kind === "total" || hasMoved(change)) ? [change] : []));
    const footer = facts([
        ["Build", build],
        ["First result", pointName(trend, 0)],
        ["Latest result", pointName(trend, trend.points.length - 1)],
    ]);
    const [fates, history] = [regressionColumns(trend), historyColumns(trend)];
    const verdict = trendVerdict(trend, regressionVerdict(trend, now, earlier), ok, now.length > 0);
    showPage({ kind: "trend", verdict, footer },
        now.length > 0 && section("Worse now", changeTable(trend, "regressions", now, fates)),
        earlier.length > 0 &&
            section("Earlier regressions", changeTable(trend, "earlier regressions", earlier, fates)),
        changes.length > 0 && section("Every change", changeTable(trend, "changes", changes, history)),
        overall.length > 0 &&
            section("From the first result to the latest", changeTable(trend, "overall changes", overall, history)),
        trend.subjects.map((subject) => subjectSection(trend, subject)));
}

showTrend(/** @type {{ok: boolean, build: string, trend: Trend}} */ (readResult()));
