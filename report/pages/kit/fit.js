import { h } from "./dom.js";
import { keepPainted } from "./theme.js";

/** A word with more characters than this is a path or a hash, and may break across lines. No number is so long. */
const kLongWord = /\S{22}/;

/** A cell with more characters than the first takes two columns when stacked. Past the second, it may wrap. */
const kBroadLength = 12;
const kWordyLength = 22;

/** The ways to lay out a short table, from the widest to the narrowest. fit.css describes each. */
const kLayouts = ["plain", "wrapped", "split", "stacked"];

/** @param {HTMLElement} cell Lets it break inside a word only if it has a very long one. */
export function breakingLongWords(cell) {
    const words = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
    while (words.nextNode()) {
        if (kLongWord.test(words.currentNode.textContent ?? "")) cell.classList.add("long");
    }
    return cell;
}

/**
 * Calls `fit` when an element first takes room and whenever its width changes. `fit` may change its height.
 * @param {HTMLElement} element
 * @param {() => void} fit
 */
export function keepFitted(element, fit) {
    keepPainted(element.appendChild(h("div", { class: "ruler" })), fit);
}

/**
 * Holds a short table, and gives it the widest layout in which all of its cells can be seen.
 * @param {HTMLTableElement} table Its first row has the titles.
 */
export function fitted(table) {
    const [titles, ...rows] = [...table.rows].map((row) => [...row.cells]);
    for (const cell of rows.flat()) {
        const length = cell.textContent.length;
        breakingLongWords(cell).dataset.title = titles[cell.cellIndex]?.textContent ?? "";
        if (length > kBroadLength) cell.classList.add(length > kWordyLength ? "wordy" : "broad");
    }
    const holder = h("div", { class: "fitted" }, table);
    keepFitted(holder, () => {
        holder.dataset.layout = kLayouts[0];
        holder.style.setProperty("--columns", String(titles.filter((title) => title.checkVisibility()).length - 1));
        for (const layout of kLayouts) {
            holder.dataset.layout = layout;
            if (holder.scrollWidth <= holder.clientWidth) break;
        }
    });
    return holder;
}
