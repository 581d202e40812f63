import { fill, h } from "./dom.js";
import { fitted } from "./fit.js";
import { number } from "./format.js";
import { jumpLink, namePlace } from "./jump.js";

/** @import { Child } from "./dom.js" */
/** @typedef {"good" | "bad" | "warn" | "info" | "plain"} Tone */
/** @typedef {{width: number, height: number, png: string}} Picture The PNG is in base64. */
/** @typedef {{label: Child, value: string, note?: Child, tone?: Tone}} Card */
/** @typedef {{label: string, count: number, tone: Tone, choose?: () => void}} Bar */

/**
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function section(title, ...children) {
    return h("section", { "aria-label": title }, h("h2", {}, title), ...children);
}

/**
 * A titled part of a section.
 * @param {Child} title
 * @param {...(Child | Child[])} children
 */
export function panel(title, ...children) {
    return h("div", { class: "panel" }, h("h3", {}, title), ...children);
}

/** @param {...(Child | Child[])} children Panels, side by side where there is room. */
export function panelRow(...children) {
    return h("div", { class: "panels" }, ...children);
}

/** @param {...Child} children Text of lesser weight. */
export function note(...children) {
    return h("p", { class: "note" }, ...children);
}

/**
 * @param {string} text
 * @param {Tone} tone
 */
export function badge(text, tone) {
    return h("span", { class: `badge ${tone}` }, text);
}

/**
 * @param {Child} label
 * @param {() => void} click
 * @param {"button" | "link"} look
 */
export function button(label, click, look = "button") {
    return h("button", { type: "button", class: look, click }, label);
}

/**
 * Shows one of a row of buttons as pressed.
 * @param {HTMLElement[]} buttons
 * @param {number} pressed
 */
export function pressOnly(buttons, pressed) {
    buttons.forEach((each, index) => each.setAttribute("aria-pressed", String(index === pressed)));
}

/**
 * A row of small buttons, of which one is pressed.
 * @param {string[]} names
 * @param {number} first
 * @param {(index: number) => void} choose
 */
export function chips(names, first, choose) {
    const row = names.map((name, index) => h("button", { type: "button", class: "chip", click() {
        pressOnly(row, index);
        choose(index);
    } }, name));
    pressOnly(row, first);
    return row;
}

/** @param {HTMLElement[]} sections Gives a link to each. */
export function sectionLinks(sections) {
    return h("nav", { class: "sections", "aria-label": "Sections" }, sections.map((part) => {
        const name = (part.ariaLabel ?? "").toLowerCase().match(/[\p{L}\d]+/gu)?.join("-") ?? "";
        namePlace(part, [name]);
        return jumpLink(part.ariaLabel, name);
    }));
}

/**
 * Something that the reader must know to judge the verdict.
 * @param {Tone} tone
 * @param {string} lead
 * @param {...Child} rest
 */
export function notice(tone, lead, ...rest) {
    return h("p", { class: `notice ${tone}` }, h("strong", {}, lead), " ", ...rest);
}

/** @param {(Card | false)[]} items The headline figures. */
export function cards(items) {
    const card = (/** @type {Card} */ item) =>
        h("div", { class: item.tone ?? "plain" },
            h("dt", {}, item.label),
            h("dd", { class: "figure" }, item.value),
            item.note && h("dd", { class: "note" }, item.note));
    return h("dl", { class: "cards" }, items.map((item) => item && card(item)));
}

/** @param {[Child, Child][]} pairs Names and values. Those with no value are left out. */
export function facts(pairs) {
    return h("dl", { class: "facts" },
        pairs.map(([name, value]) => value && h("div", {}, h("dt", {}, name), h("dd", {}, value))));
}

/** @param {Child[]} titles */
export function tableHead(titles) {
    return h("thead", {}, h("tr", {}, titles.map((title) => h("th", { scope: "col" }, title))));
}

/**
 * A short table that neither sorts nor filters.
 * @param {Child[]} titles
 * @param {Child[][]} rows
 */
export function listing(titles, rows) {
    return fitted(h("table", { class: "listing" },
        tableHead(titles),
        h("tbody", {}, rows.map((row) => h("tr", {}, row.map((cell) => h("td", {}, cell)))))));
}

/** @param {Bar[]} parts The shares of a whole, in one strip. */
export function meter(parts) {
    const present = parts.filter((part) => part.count > 0);
    const describe = (/** @type {Bar} */ part) => `${number(part.count)} ${part.label}`;
    return h("div", { class: "meter", role: "img", "aria-label": present.map(describe).join(", ") },
        present.map((part) => h("span", { class: part.tone, style: `flex: ${part.count}`, title: describe(part) })));
}

/** @param {(Bar | string)[]} items A bar chart. A bar with `choose` is a button, and a string heads those below. */
export function bars(items) {
    const largest = Math.max(1, ...items.map((item) => (typeof item === "string" ? 0 : item.count)));
    const line = (/** @type {Bar} */ { label, count, tone, choose }) =>
        h(choose ? "button" : "div", { class: tone, click: choose },
            h("span", {}, label),
            h("span", {}, count > 0 && h("span", { class: "bar", style: `width: ${100 * count / largest}%` })),
            h("b", {}, number(count)));
    return h("div", { class: "bars" },
        items.map((item) => (typeof item === "string" ? h("p", { class: "caption" }, item) : line(item))));
}

/** @param {{name: string, place: string}[]} calls A call stack, in which the system's own calls are faint. */
export function stackList(calls) {
    // The project's sources are named from its root, with a line, and the system's are not.
    const isOurs = (/** @type {string} */ place) => /^[^/.].*:\d+$/.test(place);
    return h("ol", { class: "stack" }, calls.map(({ name, place }) =>
        h("li", { class: isOurs(place) ? "ours" : undefined },
            h("code", { title: name }, name), h("code", {}, place))));
}

/** @param {string} text A command line, with a button that copies it. */
export function command(text) {
    const code = h("code", {}, text);
    const copy = button("Copy", async () => {
        try {
            await navigator.clipboard.writeText(text);
            fill(copy, "Copied");
        } catch {
            // A page that is served over plain HTTP has no clipboard.
            getSelection()?.selectAllChildren(code);
            fill(copy, "Selected");
        }
        setTimeout(() => fill(copy, "Copy"), 1500);
    });
    copy.setAttribute("aria-live", "polite");
    return h("div", { class: "command" }, code, copy);
}

/**
 * A picture that is decoded when it scrolls into view, and that a click enlarges.
 * @param {Picture} source
 * @param {string} alt
 */
export function picture({ width, height, png }, alt) {
    const image = () => h("img", { loading: "lazy", width, height, alt, src: `data:image/png;base64,${png}` });
    function enlarge() {
        const dialog = h("dialog", { "aria-label": alt, click: () => dialog.close(), close: () => dialog.remove() },
            image());
        document.body.appendChild(dialog).showModal();
    }
    return h("button", { type: "button", class: "picture", title: "Enlarge", click: enlarge }, image());
}

/**
 * A list that shows its first items, and builds as many again at each click.
 * @template Item
 * @param {Item[]} items
 * @param {number} step
 * @param {(item: Item) => Node} render
 */
export function growingList(items, step, render) {
    const list = h("ol");
    const more = button("", () => grow()[0].focus());
    function grow() {
        const shown = list.childElementCount;
        const added = items.slice(shown, shown + step).map((item) => h("li", { tabindex: -1 }, render(item)));
        list.append(...added);
        const left = items.length - list.childElementCount;
        fill(more, left > step ? `Show ${step} of the other ${number(left)}` : `Show ${left} more`);
        more.hidden = left === 0;
        return added;
    }
    grow();
    return h("div", { class: "growing" }, list, more);
}
