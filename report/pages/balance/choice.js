import { fill, h } from "../kit/dom.js";
import { pressOnly } from "../kit/parts.js";

/** @import { Child } from "../kit/dom.js" */

/**
 * A row of buttons, of which one is pressed, over what the pressed one shows.
 * @param {string} label
 * @param {string[]} names
 * @param {number} first
 * @param {(index: number) => Child | Child[]} show
 */
export function choice(label, names, first, show) {
    const shown = h("div", { class: "chosen" });
    const chips = names.map((name, index) =>
        h("button", { type: "button", class: "chip", click: () => pick(index) }, name));
    /** @param {number} picked */
    function pick(picked) {
        pressOnly(chips, picked);
        fill(shown, show(picked));
    }
    pick(first);
    return h("div", {}, h("div", { class: "choice", role: "group", "aria-label": label }, chips), shown);
}
