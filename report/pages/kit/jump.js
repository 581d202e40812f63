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
 * A link whose target depends on the present address.
 * @param {Child} label
 * @param {() => string} hash
 */
export function hashLink(label, hash) {
    // The address changes without any event, so the link catches up just before it can be followed or copied.
    const refresh = () => link.setAttribute("href", hash());
    const link = h("a", { focus: refresh, pointerenter: refresh, click: refresh }, label);
    refresh();
    return link;
}

/**
 * A link to a place on this page. It keeps the rest of the address, such as the play and the order of a table.
 * @param {Child} label
 * @param {string} name
 * @param {Record<string, string>} [changes] Other parameters of the address that it sets.
 */
export function jumpLink(label, name, changes) {
    const link = hashLink(label, () => hashWith({ ...changes, section: name }));
    link.className = "jump";
    link.addEventListener("click", (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        if (link.hash !== location.hash) history.pushState(null, "", link.hash);
        // The browser would send none for a second click on the same link.
        dispatchEvent(new HashChangeEvent("hashchange"));
    });
    return link;
}
