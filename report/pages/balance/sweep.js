import { chart } from "../kit/chart.js";
import { h } from "../kit/dom.js";
import { note, panel, panelRow, section } from "../kit/parts.js";
import { choice } from "./choice.js";
import { closestBot, intervalText, ratePercent } from "./result.js";

/** @import { Series } from "../kit/chart.js" */
/** @import { Balance, Odds, Sweep } from "./result.js" */

/** @param {Odds} odds */
function oddsText(odds) {
    const stalls = odds.stalled > 0 ? `, ${odds.stalled} stalled` : "";
    return `${ratePercent(odds.win_rate)} (${intervalText(odds)})${stalls}`;
}

/**
 * @param {Balance} result
 * @param {Sweep} sweep
 */
function sweepLines({ bots }, { axes: [{ key, values }], points }) {
    /** @type {Series[]} */
    const series = bots.map(({ name }, index) => ({
        label: name,
        dots: true,
        points: points.map(({ values: [x], bots: all }) => ({ x, y: all[index].win_rate })),
        band: points.map(({ values: [x], bots: all }) =>
            ({ x, low: all[index].win_rate_low, y: all[index].win_rate_high })),
    }));
    const rowsAt = (/** @type {number} */ x) => points[values.indexOf(x)].bots
        .map((odds, colour) => ({ label: odds.name, colour, value: oddsText(odds) })).reverse();
    return chart({
        label: `Win rate by ${key}`,
        x: { title: key, format: (value) => String(Number(value.toPrecision(7))), min: values[0], max: values.at(-1) },
        y: { format: ratePercent, min: 0, max: 1 },
        height: 300,
        series,
        tip: (x) => ({ title: `${key} = ${x}`, rows: rowsAt(x) }),
    });
}

/**
 * @param {Sweep} sweep
 * @param {number} bot
 */
function sweepGrid({ axes: [down, across], points }, bot) {
    const cell = (/** @type {Odds} */ odds) =>
        h("td", { title: oddsText(odds), style: `--share: ${Math.round(100 * odds.win_rate)}%` },
            ratePercent(odds.win_rate));
    const width = across.values.length;
    return h("div", { class: "grid", tabindex: 0 }, h("table", {},
        h("thead", {},
            h("tr", {}, h("th", { rowspan: 2 }, down.key), h("th", { colspan: width }, across.key)),
            h("tr", {}, across.values.map((value) => h("th", { scope: "col" }, String(value))))),
        h("tbody", {}, down.values.map((value, row) => h("tr", {}, h("th", { scope: "row" }, String(value)),
            points.slice(row * width, (row + 1) * width).map((point) => cell(point.bots[bot])))))));
}

/** @param {Balance} result */
export function sweepSection(result) {
    const { sweep, bots } = result;
    if (!sweep) return false;
    const isGrid = sweep.axes.length > 1;
    const plot = isGrid
        ? choice("Swept bot", bots.map(({ name }) => name), closestBot(result), (bot) => sweepGrid(sweep, bot))
        : sweepLines(result, sweep);
    return section("Sweep", panelRow(
        panel(`Win rate by ${sweep.axes.map(({ key }) => key).join(" and ")}`,
            note("Every point is played on the same seeds.", !isGrid && " The shade is the 95% interval."), plot)));
}
