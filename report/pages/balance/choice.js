import { fill, h } from "../kit/dom.js";
import { chips } from "../kit/parts.js";

/** @import { Child } from "../kit/dom.js" */

/**
 * A row of buttons, of which one is pressed, over what the pressed one shows.
 * @param {string} label
 * @param {string[]} names
 * @param {number} first
 * @param {(index: number) => Child | Child[]} show
 */
export function choice(label, names, first, show) {
    const shown = h("div", { class: "chosen" }, show(first));
    const row = chips(names, first, (index) => fill(shown, show(index)));
    return h("div", {}, h("div", { class: "choice", role: "group", "aria-label": label }, row), shown);
}
