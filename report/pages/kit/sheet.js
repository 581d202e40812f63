import { h } from "./dom.js";
import { fitted } from "./fit.js";
import { percent } from "./format.js";
import { tableHead } from "./parts.js";
import { cssColour } from "./theme.js";

/** @import { Child } from "./dom.js" */
/** @import { Colour } from "./theme.js" */

/**
 * A short table of names, each with its values. Where it does not fit, a row takes several lines.
 * @param {Child[]} titles
 * @param {(Child | Child[])[][]} rows
 */
export function sheet(titles, rows) {
    const holder = fitted(h("table", {},
        tableHead(titles),
        h("tbody", {}, rows.map(([name, ...cells]) =>
            h("tr", {}, h("th", { scope: "row" }, name), cells.map((cell) => h("td", {}, cell)))))));
    holder.classList.add("sheet");
    return holder;
}

/**
 * A percentage with its bar.
 * @param {number} part
 * @param {number} whole
 * @param {Colour} colour
 */
export function shareBar(part, whole, colour) {
    const width = whole > 0 ? Math.min(100, 100 * part / whole) : 0;
    return h("span", { class: "share" },
        h("span", {}, h("span", { style: `width: ${width}%; background: ${cssColour(colour)}` })),
        percent(part, whole));
}
