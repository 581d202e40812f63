import { h } from "./dom.js";
import { hashWith, readParameter } from "./view.js";

/** @import { Child } from "./dom.js" */

/**
 * Makes an element a place that links can lead to. It gets a "jump" event, whose `detail` is the name, on arrival.
 * @param {HTMLElement} element
 * @param {string[]} names They hold no space.
 */
export function namePlace(element, names) {
    element.dataset.place = names.join(" ");
    element.tabIndex = -1;
}

/** Moves the focus and the screen to the place that the address names. */
export function followJump() {
    const name = readParameter("section");
    const place = document.querySelector(`[data-place~="${CSS.escape(name)}"]`);
    if (!(place instanceof HTMLElement)) return;
    place.dispatchEvent(new CustomEvent("jump", { detail: name }));
    place.focus({ preventScroll: true });
    place.scrollIntoView();
}

/**
 * A link to a place on this page. It keeps the rest of the address, such as the play and the order of a table.
 * @param {Child} label
 * @param {string} name
 */
export function jumpLink(label, name) {
    // The address changes without any event, so the link catches up just before it can be followed or copied.
    const refresh = () => link.setAttribute("href", hashWith({ section: name }));
    const link = h("a", { class: "jump", focus: refresh, pointerenter: refresh }, label);
    link.addEventListener("click", (event) => {
        refresh();
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        if (link.hash !== location.hash) history.pushState(null, "", link.hash);
        followJump();
    });
    refresh();
    return link;
}
