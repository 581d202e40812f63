import { fill, h, visible } from "./dom.js";
import { followJump } from "./jump.js";
import { button, notice, sectionLinks } from "./parts.js";
import { pageResult } from "./result.js";

/** @import { Child } from "./dom.js" */
/** @import { Tone } from "./parts.js" */
/** @typedef {{tone: Tone, headline: string, detail: string, chart?: Child}} Verdict */

/** @returns {unknown} The result that this page was written for. */
export function readResult() {
    return pageResult;
}

/** How the game that was played differs from its files. Every kind of page shows this below its verdict. */
function gameNotices() {
    const { overrides, ignored_keys: ignored } = pageResult;
    return [
        overrides && notice("info", "Played with changed settings:", h("code", {}, overrides.join(" "))),
        ignored && notice("warn", "Ignored settings:", h("code", {}, ignored.join(", ")),
            ". Redoubt does not simulate these settings, so your game may play differently."),
    ];
}

/** The page follows the system's theme until this is pressed. */
function themeSwitch() {
    const system = matchMedia("(prefers-color-scheme: dark)");
    const chosen = document.documentElement.dataset;
    const other = () => ((chosen.theme ? chosen.theme === "dark" : system.matches) ? "light" : "dark");
    const relabel = () => fill(control, other() === "dark" ? "Dark theme" : "Light theme");
    const control = button("", () => {
        chosen.theme = other();
        relabel();
    });
    system.addEventListener("change", relabel);
    relabel();
    return control;
}

/** @param {Verdict} verdict */
function banner({ tone, headline, detail, chart }) {
    const sign = tone === "good" ? "✓" : tone === "bad" ? "✕" : "!";
    return h("div", { class: `verdict ${tone}` },
        h("span", { class: "sign", "aria-hidden": true }, sign),
        h("div", {}, h("h1", {}, headline), h("p", {}, detail)),
        chart);
}

/** @param {KeyboardEvent} event */
function focusFilterOnSlash(event) {
    const filter = document.querySelector("input[type=search]");
    if (event.key !== "/" || event.target instanceof HTMLInputElement || !(filter instanceof HTMLElement)) return;
    event.preventDefault();
    filter.focus();
}

/** Puts links to a page's sections before the first of them, unless the page has placed its own. */
function linkSections() {
    const sections = [...document.querySelectorAll("main > section")].filter((part) => part instanceof HTMLElement);
    if (sections.length > 1 && !document.querySelector("nav.sections")) sections[0].before(sectionLinks(sections));
}

/**
 * Puts a report on the screen.
 * @param {{kind: string, verdict: Verdict, footer: Child}} page
 * @param {...(Child | Child[])} content
 */
export function showPage({ kind, verdict, footer }, ...content) {
    document.title = visible(`${verdict.headline} · Redoubt ${kind}`);
    fill(document.body,
        h("header", {}, h("span", {}, h("b", {}, "Redoubt"), ` ${kind}`), themeSwitch()),
        h("main", {}, banner(verdict), gameNotices(), ...content),
        h("footer", {}, footer));
    linkSections();
    document.addEventListener("keydown", focusFilterOnSlash);
    addEventListener("hashchange", followJump);
    // Tables have taken their final height by the second frame.
    requestAnimationFrame(() => requestAnimationFrame(followJump));
}
