import { bySeverity, changePhrase, gateLook, limitPhrase } from "../gate/figures.js";

/** @import { Change, Figure, Thresholds } from "../gate/figures.js" */
/**
 * @typedef {{file: string, label: string, date: string | null, command: string, build: string,
 *     machine: {cpu: string} | null, ok: boolean}} TrendPoint
 */
/**
 * @typedef {Change & {from_point: number, point: number, since_point?: number, undone_point?: number}} TrendChange
 *     A step, a drift, a regression, or the change from first to latest.
 */
/**
 * @typedef {Figure & {values: (number | null)[], steps: TrendChange[], drifts?: TrendChange[],
 *     overall?: TrendChange | null, regressions?: TrendChange[]}} TrendFigure
 */
/** @typedef {{name: string, command: string, points: number[], figures: TrendFigure[]}} TrendSubject */
/** @typedef {{compared?: boolean, thresholds: Thresholds, points: TrendPoint[], subjects: TrendSubject[]}} Trend */
/** @typedef {{key: string, subject: TrendSubject, figure: TrendFigure, change: TrendChange}} ChangeRow */

/** @param {TrendChange | null | undefined} change */
export function hasMoved(change) {
    return change?.verdict === "worse" || change?.verdict === "better";
}

/** @param {TrendChange} regression Whether it is still there. */
export function remains({ verdict, undone_point: undone }) {
    return verdict === "worse" && undone === undefined;
}

const kTrendDay = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });

/**
 * Gives "abc123 (14 Mar 2026)".
 * @param {Trend} trend
 * @param {number} index
 */
export function pointName({ points }, index) {
    const { label, date } = points[index];
    const time = Date.parse(date ?? "");
    return Number.isNaN(time) ? label : `${label} (${kTrendDay.format(time).replaceAll(" ", "\u00a0")})`;
}

/**
 * A time can end up worse without a rise that lasted, and an older trend lists no regressions. Then the change from
 * first to latest stands in, and nobody knows when it began.
 * @param {TrendFigure} figure
 * @returns {TrendChange[]}
 */
export function regressionsOf({ regressions = [], overall }) {
    if (overall?.verdict !== "worse" || regressions.some(remains)) return regressions;
    return [...regressions, { ...overall, since_point: undefined }];
}

/** @param {TrendFigure} figure Gives its drifts, and the steps that are no part of one, in order. */
export function marksOf({ steps, drifts = [] }) {
    const isInDrift = (/** @type {TrendChange} */ step) =>
        drifts.some((drift) => drift.from_point === step.from_point && drift.point === step.point);
    return [...steps.filter((step) => !isInDrift(step)), ...drifts].sort((a, b) => a.point - b.point);
}

/**
 * @param {Trend} trend
 * @param {(figure: TrendFigure) => TrendChange[]} changesOf
 * @returns {ChangeRow[]} The worst first.
 */
export function changeRows(trend, changesOf) {
    return trend.subjects
        .flatMap((subject) => subject.figures.map((figure) => ({ subject, figure })))
        .flatMap(({ subject, figure }) => changesOf(figure).map((change) => ({ subject, figure, change })))
        .sort((a, b) => bySeverity(a.change, b.change))
        .map((row, index) => ({ ...row, key: String(index) }));
}

/**
 * Gives "since abc123 (14 Mar 2026)".
 * @param {Trend} trend
 * @param {TrendChange} regression
 */
export function sincePhrase(trend, { since_point: since, from_point: from }) {
    return `since ${since === undefined ? "some point after " : ""}${pointName(trend, since ?? from)}`;
}

/**
 * Says whether a regression was undone, in a few words and in a sentence.
 * @param {Trend} trend
 * @param {TrendFigure} figure
 * @param {TrendChange} regression
 */
export function fateOf(trend, figure, regression) {
    const { undone_point: undone, since_point: since = Infinity, point } = regression;
    const later = marksOf(figure).filter((mark) => mark.from_point >= since && mark.point <= point).at(-1);
    const at = pointName(trend, undone ?? (remains(regression) ? later?.point : point) ?? point);
    if (undone !== undefined) return { brief: `Yes, in ${at}`, sentence: `It was undone in ${at}.` };
    if (!remains(regression)) {
        return { brief: "Too noisy to tell", sentence: `${at} is too noisy to tell whether it was undone.` };
    }
    if (!later) return { brief: "No", sentence: `It has not been undone as of ${at}.` };
    return later.verdict === "better"
        ? { brief: `Partly, in ${at}`, sentence: `It was only partly undone in ${at}.` }
        : { brief: `No, and worse again in ${at}`, sentence: `It has not been undone, and got worse again in ${at}.` };
}

/**
 * Gives "regression" or "gradual improvement".
 * @param {TrendFigure} figure
 * @param {TrendChange} change
 */
export function kindOfChange({ drifts = [] }, change) {
    return (drifts.includes(change) ? "gradual " : "") + gateLook(change.verdict)[0];
}

/**
 * Says why a change has its verdict, and so its colour.
 * @param {Trend} trend
 * @param {TrendFigure} figure
 * @param {TrendChange} change
 */
export function reasonSentence(trend, { unit }, change) {
    const { time_percent: time, exact_percent: exact } = trend.thresholds;
    const between = `Between ${pointName(trend, change.from_point)} and ${pointName(trend, change.point)}`;
    const rule = ` It is red because ${limitPhrase(unit === "ns" ? time : exact)} counts as a regression.`;
    return `${between} it went ${changePhrase(change, unit)}.${change.verdict === "worse" ? rule : ""}`;
}
