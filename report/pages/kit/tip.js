import { fill, h } from "./dom.js";
import { swatch } from "./theme.js";

/** @import { Colour } from "./theme.js" */
/** @typedef {{label: string, value: string, colour?: Colour}} TipRow */
/** @typedef {{title: string, rows: TipRow[], notes?: string[]}} Tip */

const kTipGap = 14;

/** The box that tells what is under the pointer or the keyboard's cursor. It belongs inside what it explains. */
export function tipBox() {
    const element = h("div", { class: "tip", role: "status", hidden: true });
    const hide = () => void (element.hidden = true);
    let shownAt = { x: 0, y: 0 };
    /**
     * @param {Tip} tip
     * @param {number} x In the viewport.
     * @param {number} y
     */
    function show({ title, rows, notes = [] }, x, y) {
        fill(element, h("b", {}, title),
            rows.map(({ label, value, colour }) =>
                h("p", {}, h("span", {}, colour !== undefined && swatch(colour), label), " ", h("span", {}, value))),
            notes.map((text) => h("p", { class: "note" }, text)));
        element.hidden = false;
        shownAt = { x: scrollX, y: scrollY };
        const place = (/** @type {number} */ at, /** @type {number} */ size, /** @type {number} */ room) =>
            `${Math.max(4, at + kTipGap + size < room ? at + kTipGap : at - kTipGap - size)}px`;
        element.style.left = place(x, element.offsetWidth, document.documentElement.clientWidth);
        element.style.top = place(y, element.offsetHeight, innerHeight);
    }
    // A scroll is told a frame late, so it may be one that came before the tip.
    addEventListener("scroll", () => {
        if (scrollX !== shownAt.x || scrollY !== shownAt.y) hide();
    }, { passive: true });
    return { element, show, hide };
}
