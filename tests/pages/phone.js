import { settle } from "./workshop.js";

/** The options with which `open` shows a page on a phone. */
export const kPhone = { viewport: { width: 390, height: 844 }, hasTouch: true };

/** Runs in the page. */
function findCutCells() {
    /**
     * Whether the screen, or an element that clips or scrolls, hides one side of a box.
     * @param {DOMRect} box
     * @param {Element | null} holder
     * @returns {boolean}
     */
    function isClipped(box, holder) {
        if (!holder) return box.left + scrollX < 0 || box.right + scrollX > document.documentElement.clientWidth;
        const edges = holder.getBoundingClientRect();
        const bounds = holder.matches("th, td") || getComputedStyle(holder).overflowX !== "visible";
        return (bounds && (box.left < edges.left - 1 || box.right > edges.right + 1)) ||
            isClipped(box, holder.parentElement);
    }

    /** @param {Node} text */
    function faultOf(text) {
        const range = new Range();
        for (const { 0: word, index } of (text.textContent ?? "").matchAll(/[^ ]+/g)) {
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const boxes = [...range.getClientRects()].filter((box) => box.width > 0);
            if (boxes.some((box) => isClipped(box, text.parentElement))) return "is clipped";
            const isValue = /^[+−-]?\d[\d,.]*\s?\S{0,3}$/.test(word) || text.parentElement?.matches(".badge");
            if (isValue && boxes.some((box) => box.top >= boxes[0].bottom - 1)) return "is broken across lines";
        }
        return null;
    }

    /** @param {Element} cell */
    function faultsOf(cell) {
        // A Table shows what it hides in the opened row. Any other table has no such place.
        if (!cell.checkVisibility()) {
            const isLost = cell.parentElement?.checkVisibility() && cell.matches("tbody > :not(.row) > *");
            return isLost && /\w/.test(cell.textContent) ? ["is hidden"] : [];
        }
        if (getComputedStyle(cell).clipPath !== "none") return [];
        const faults = [];
        for (const texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT); texts.nextNode();)
            faults.push(faultOf(texts.currentNode));
        return [...new Set(faults.filter(Boolean))];
    }

    const { scrollWidth, clientWidth } = document.documentElement;
    return [
        ...scrollWidth > clientWidth ? [`the page is ${scrollWidth} px wide`] : [],
        ...[...document.querySelectorAll("tr:not(.details) > *, .details .overflow dd")]
            .flatMap((cell) => faultsOf(cell).map((fault) => `"${cell.textContent}" ${fault}`)),
    ];
}

/**
 * Describes each cell of a table that is clipped, needs sideways scrolling, breaks a number or a verdict across
 * lines, or is hidden with no way to see it. A page that fits gives an empty list.
 * @param {import("playwright-core").Page} page
 */
export async function cutCells(page) {
    await settle(page);
    return page.evaluate(findCutCells);
}
