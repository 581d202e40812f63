import { fill, h } from "./dom.js";

/** The least room, in pixels, between an explanation and the edge of the screen. */
const kTermMargin = 8;

/** One box explains every term. It is a popover, so a table that scrolls cannot clip it. */
const termBox = h("div", { class: "meaning", role: "tooltip", popover: "manual" });

/** @type {{anchor: HTMLElement, isPinned: boolean} | null} A pinned explanation stays when the pointer leaves. */
let openTerm = null;

function closeTerm() {
    openTerm?.anchor.setAttribute("aria-expanded", "false");
    openTerm = null;
    termBox.remove();
}

/** Puts the box below its term, or above if there is more room there. */
function placeTermBox() {
    if (!openTerm) return;
    const at = openTerm.anchor.getBoundingClientRect();
    if (at.width === 0 || at.bottom < 0 || at.top > innerHeight) return closeTerm();
    const { offsetWidth: width, offsetHeight: height } = termBox;
    const lastLeft = document.documentElement.clientWidth - width - kTermMargin;
    const isBelow = at.bottom + height + 2 * kTermMargin < innerHeight || at.top < innerHeight - at.bottom;
    termBox.style.left = `${Math.max(kTermMargin, Math.min(at.left, lastLeft))}px`;
    termBox.style.top = `${isBelow ? at.bottom + 4 : at.top - height - 4}px`;
}

addEventListener("scroll", placeTermBox, { capture: true, passive: true });
addEventListener("resize", placeTermBox);
addEventListener("keydown", ({ key }) => key === "Escape" && closeTerm());
addEventListener("pointerdown", ({ target }) => target !== openTerm?.anchor && closeTerm());

/** Paper cannot be tapped, so a printed page ends with its terms. */
addEventListener("beforeprint", () => {
    const terms = [...document.querySelectorAll(".term")].filter((each) => each.checkVisibility());
    const entries = new Map(terms.map((each) => [each.ariaDescription, each.getAttribute("data-term")]));
    const glossary = h("section", { class: "glossary" }, h("h2", {}, "Terms on this page"),
        [...entries].map(([meaning, label]) => h("p", {}, h("b", {}, `${label}: `), meaning)));
    if (entries.size > 0) document.body.append(glossary);
    addEventListener("afterprint", () => glossary.remove(), { once: true });
});

/**
 * A word that shows its explanation when it is tapped, pointed at or reached with the keyboard.
 * @param {string} label
 * @param {string} meaning One or more full sentences.
 */
export function term(label, meaning) {
    const open = (/** @type {boolean} */ isPinned) => {
        closeTerm();
        openTerm = { anchor, isPinned };
        anchor.setAttribute("aria-expanded", "true");
        fill(termBox, meaning);
        document.body.appendChild(termBox).showPopover();
        placeTermBox();
    };
    const isPinned = () => openTerm?.anchor === anchor && openTerm.isPinned;
    const isMouse = (/** @type {Event} */ event) => event instanceof PointerEvent && event.pointerType === "mouse";
    /** @type {HTMLButtonElement} */
    const anchor = h("button", {
        type: "button", class: "term", "data-term": label, "aria-description": meaning, "aria-expanded": false,
        click(event) {
            // A row of a table opens on any click in it.
            event.stopPropagation();
            if (isPinned()) closeTerm();
            else open(true);
        },
        focus: () => anchor.matches(":focus-visible") && open(false),
        blur: () => openTerm?.anchor === anchor && closeTerm(),
        pointerenter: (event) => isMouse(event) && !isPinned() && open(false),
        pointerleave: (event) => isMouse(event) && openTerm?.anchor === anchor && !isPinned() && closeTerm(),
    }, label);
    return anchor;
}

/**
 * A question mark that explains a label which is a control already, such as a heading that sorts.
 * @param {string} label
 * @param {string} meaning
 */
export function termMark(label, meaning) {
    const mark = term(label, meaning);
    mark.classList.add("mark");
    mark.ariaLabel = `Explain ${label}`;
    fill(mark);
    return mark;
}
