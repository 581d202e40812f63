import { chart } from "../kit/chart.js";
import { h } from "../kit/dom.js";
import { paragraph, rough } from "../kit/format.js";
import { note, panel, panelRow, section } from "../kit/parts.js";
import { colourOf } from "../kit/theme.js";
import { choice } from "./choice.js";
import { closestBot, intervalText, ratePercent, waveRangeText } from "./result.js";
import { botLabel } from "./summary.js";

/** @import { Child } from "../kit/dom.js" */
/** @import { Balance, Band, Odds, Sweep, SweepAxis } from "./result.js" */
/** @typedef {{value: number, isToday: boolean}} Stop A row or column. Its value is NaN if today has several. */

/**
 * What a sweep compares.
 * @typedef {object} Measure
 * @property {string} name
 * @property {string} spread What the range around a value is.
 * @property {number} most The end of the scale.
 * @property {(odds: Odds) => Band} of The value between the ends of its range.
 * @property {(value: number) => string} format
 * @property {(odds: Odds) => string} range
 */

/**
 * @param {Balance} result
 * @returns {Measure}
 */
function measureOf({ endless, bots, sweep }) {
    if (!endless) {
        return { name: "Win rate", spread: "its 95% confidence interval", most: 1, format: ratePercent,
            of: (odds) => [odds.win_rate_low, odds.win_rate, odds.win_rate_high], range: intervalText };
    }
    /** @type {Measure["of"]} */
    const of = ({ wave = 0, wave_band: [low, , high] = [0, 0, 0] }) => [low, wave, high];
    const all = [...bots, ...sweep?.points.flatMap((point) => point.bots) ?? []];
    return { name: "Mean wave", spread: "the range of the middle 80% of games", most: Math.max(...all.flatMap(of)),
        format: rough, of, range: waveRangeText };
}

/** @param {Odds} odds Tells of its games that were neither won nor lost. */
function unfinishedTexts({ stalled, survived = 0 }) {
    return [...stalled > 0 ? [`${stalled} never ended`] : [], ...survived > 0 ? [`${survived} survived`] : []];
}

/**
 * @param {Measure} measure
 * @param {Odds} odds
 */
function oddsText({ of, format, range }, odds) {
    return [`${format(of(odds)[1])} (${range(odds)})`, ...unfinishedTexts(odds)].join(", ");
}

/** @param {SweepAxis} axis Says what the key is today, and where that lies in the sweep. */
function todayText({ key, values, current = [] }) {
    if (current.length === 0) return `The result does not say what ${key} is today.`;
    if (current.length > 1) {
        return `Today ${key} goes from ${current[0]} to ${current.at(-1)} with the upgrade level, while the sweep `
            + `gives all levels one value. To sweep one level, name it, as in ${key}[0].`;
    }
    const [today] = current;
    const next = values.findIndex((value) => value >= today);
    if (values[next] === today) return `Today ${key} is ${today}.`;
    const place = next > 0 ? `between ${values[next - 1]} and ${values[next]}`
        : `${next === 0 ? "below" : "above"} the swept values`;
    return `Today ${key} is ${today}, which is ${place}.`;
}

/**
 * The swept values, with today's in its place among them.
 * @param {SweepAxis} axis
 * @returns {Stop[]}
 */
function stopsOf({ values, current = [] }) {
    const all = current.length > 1 ? [...values, NaN] : [...new Set([...values, ...current])].sort((a, b) => a - b);
    return all.map((value) => ({ value, isToday: current.length > 1 ? Number.isNaN(value) : value === current[0] }));
}

/**
 * Finds how the bots did at one stop of each axis, if that was played. The game as it is has the sweep's seeds.
 * @param {Balance} result
 * @param {Sweep} sweep
 * @returns {(...stops: Stop[]) => Odds[] | undefined}
 */
function oddsFinder({ bots }, { points }) {
    const played = new Map(points.map((point) => [point.values.join(), point.bots]));
    return (...stops) =>
        played.get(stops.map(({ value }) => value).join()) ?? (stops.every((stop) => stop.isToday) ? bots : undefined);
}

/**
 * @param {Stop} stop
 * @param {"row" | "col"} scope
 */
function stopHeading({ value, isToday }, scope) {
    return h("th", { scope, class: isToday ? "today" : undefined },
        !Number.isNaN(value) && String(value), isToday && [" ", h("small", {}, "today")]);
}

/**
 * @param {Measure} measure
 * @param {Odds | undefined} odds
 * @param {boolean} isToday
 */
function oddsCell({ of, format, range, most }, odds, isToday) {
    if (!odds) return h("td", { class: "unplayed" });
    const [, value] = of(odds);
    // A narrow cell needs the range brief, as in "37–56%".
    return h("td", { class: isToday ? "today" : undefined, style: `--share: ${Math.round(100 * value / most)}%` },
        h("span", {}, format(value)), " ", h("small", {}, range(odds).replace(/%? to /, "–")),
        unfinishedTexts(odds).map((text) => h("small", {}, ` ${text}`)));
}

/**
 * @param {string} label
 * @param {Child[]} head
 * @param {Child[]} body
 */
function rateTable(label, head, body) {
    return h("div", { class: "grid", tabindex: 0, role: "region", "aria-label": label },
        h("table", {}, h("thead", {}, head), h("tbody", {}, body)));
}

/**
 * @param {Balance} result
 * @param {Sweep} sweep
 */
function sweepLines(result, sweep) {
    const [{ key, values }] = sweep.axes;
    const measure = measureOf(result);
    const oddsAt = oddsFinder(result, sweep);
    const all = stopsOf(sweep.axes[0]).filter(({ value }) => !Number.isNaN(value));
    // A value far outside the sweep would squeeze its points together, so an arrow at the edge stands for it.
    const [first, last] = [values[0], values[values.length - 1]];
    const reach = last - first || Infinity;
    const stops = all.filter(({ value }) => value >= first - reach && value <= last + reach);
    const [min, max] = [stops[0].value, stops[stops.length - 1].value];
    const played = new Map(stops.map((stop) => [stop.value, oddsAt(stop) ?? []]));
    const markOf = (/** @type {number} */ today) => ({
        x: Math.max(min, Math.min(today, max)),
        label: `${today < min ? "← " : ""}today: ${today}${today > max ? " →" : ""}`,
    });
    const rowsAt = (/** @type {number} */ x) => (played.get(x) ?? [])
        .map((odds) => ({ label: odds.name, colour: colourOf(odds.name), value: oddsText(measure, odds) })).reverse();
    return chart({
        label: `${measure.name} by ${key}`,
        x: { title: key, format: (value) => String(Number(value.toPrecision(7))), min, max },
        y: result.endless ? { whole: true } : { format: ratePercent, min: 0, max: 1 },
        height: 300,
        series: result.bots.map(({ name }, bot) => ({
            label: name,
            colour: colourOf(name),
            dots: true,
            points: [...played].map(([x, odds]) => ({ x, y: measure.of(odds[bot])[1] })),
            band: [...played].map(([x, odds]) => ({ x, low: measure.of(odds[bot])[0], y: measure.of(odds[bot])[2] })),
        })),
        marks: all.filter(({ isToday }) => isToday).map(({ value }) => ({ ...markOf(value), tone: "info" })),
        tip: (x) => ({ title: `${key} = ${x}`, rows: rowsAt(x) }),
    });
}

/**
 * A row for each value, and a column for each bot.
 * @param {Balance} result
 * @param {Sweep} sweep
 */
function sweepList(result, sweep) {
    const [axis] = sweep.axes;
    const measure = measureOf(result);
    const oddsAt = oddsFinder(result, sweep);
    const names = result.bots.map((bot) => h("th", { scope: "col" }, botLabel(bot)));
    return rateTable(`Table of ${measure.name.toLowerCase()}s by ${axis.key}`,
        [h("tr", {}, h("th", { scope: "col" }, "Value"), names)],
        stopsOf(axis).map((stop) =>
            h("tr", {}, stopHeading(stop, "row"), oddsAt(stop)?.map((odds) => oddsCell(measure, odds, stop.isToday)))));
}

/**
 * @param {Balance} result
 * @param {Sweep} sweep
 * @param {number} bot
 */
function sweepGrid(result, sweep, bot) {
    const [down, across] = sweep.axes;
    const measure = measureOf(result);
    const oddsAt = oddsFinder(result, sweep);
    const columns = stopsOf(across);
    return [
        note("Rows: ", h("code", {}, down.key), ". Columns: ", h("code", {}, across.key), "."),
        rateTable(`Table of ${result.bots[bot].name}'s ${measure.name.toLowerCase()}s`,
            [h("tr", {}, h("th"), columns.map((column) => stopHeading(column, "col")))],
            stopsOf(down).map((row) => h("tr", {}, stopHeading(row, "row"), columns.map((column) =>
                oddsCell(measure, oddsAt(row, column)?.[bot], row.isToday && column.isToday))))),
    ];
}

/** @param {Balance} result */
export function sweepSection(result) {
    const { sweep, bots } = result;
    if (!sweep) return false;
    const { name: measured, spread } = measureOf(result);
    const isGrid = sweep.axes.length > 1;
    const hasStalls = sweep.points.some((point) => point.bots.some(({ stalled }) => stalled > 0));
    const hasGaps = isGrid && sweep.axes.some((axis) => stopsOf(axis).length > axis.values.length);
    const shown = isGrid
        ? choice("Swept bot", bots.map(({ name }) => name), closestBot(result), (bot) => sweepGrid(result, sweep, bot))
        : h("div", { class: "swept" }, sweepLines(result, sweep), sweepList(result, sweep));
    return section("Sweep", panelRow(panel(`${measured} by ${sweep.axes.map(({ key }) => key).join(" and ")}`,
        h("p", {}, paragraph(sweep.axes.map(todayText))),
        note(paragraph([
            "Every value is played with the same seeds.",
            `Below each ${measured.toLowerCase()} is ${spread}${isGrid ? "" : ", which the chart shows as a band"}.`,
            hasGaps && "Empty cells were not played.",
            hasStalls && !result.endless && "Games that never ended do not count as wins.",
        ])),
        shown)));
}
