import { gateSection } from "../gate/gate.js";
import { overallVerdict } from "../gate/verdict.js";
import { fill, h } from "../kit/dom.js";
import { counted, gameClock, number } from "../kit/format.js";
import { facts, notice, panelRow, section, sectionLinks } from "../kit/parts.js";
import { sheet } from "../kit/sheet.js";
import { showPage } from "../kit/shell.js";
import { nameOfPlay } from "./result.js";

/** @import { Child } from "../kit/dom.js" */
/** @import { Verdict } from "../kit/shell.js" */
/** @import { MeasuredPlay, Measurement } from "./result.js" */

/**
 * @template {MeasuredPlay} Play
 * @typedef {object} PlaysPage
 * @property {string} kind
 * @property {Verdict} verdict What there is to say without the gate.
 * @property {Child[]} notices
 * @property {Record<string, (play: Play) => Child>} columns Of the list of plays, by title.
 * @property {(play: Play) => boolean} isFaulty
 * @property {(play: Play) => Child[]} summary
 * @property {(play: Play) => (HTMLElement | false)[]} sections
 */

/**
 * Which play it is, and a way to each of its sections.
 * @param {MeasuredPlay} play
 * @param {HTMLElement[]} sections
 */
function playHeading(play, sections) {
    const about = [
        play.title,
        `${counted(play.ticks, "tick")} (${gameClock(play.ticks)})`,
        play.first_tick > 0 && `from tick ${number(play.first_tick)}`,
        play.outcome,
        play.render ? `drawn at ${play.render}` : "not drawn",
    ];
    return h("div", { class: "play" },
        h("div", {}, h("h2", {}, nameOfPlay(play)), h("p", { class: "note" }, about.filter(Boolean).join(" · "))),
        sectionLinks(sections));
}

/**
 * Shows one play at a time, the one that the address names, or else the first that went wrong.
 * @template {MeasuredPlay} Play
 * @param {Measurement & {plays: Play[]}} result
 * @param {PlaysPage<Play>} page
 */
export function showPlays(result, page) {
    const { plays, gate } = result;
    const gotWorse = (/** @type {Play} */ play) =>
        gate?.subjects.some(({ name, verdict }) => name === play.name && verdict === "worse");
    const urgent = Math.max(0, plays.findIndex((play) => page.isFaulty(play) || gotWorse(play)));
    const links = plays.map((play, index) => h("a", { href: `#play=${index + 1}` }, nameOfPlay(play)));
    const rows = plays.map((play, index) => [links[index], ...Object.values(page.columns).map((cell) => cell(play))]);
    const comparison = gateSection(result);
    const isOne = plays.length === 1;

    /** @type {Child[][]} A play is built when it is first shown. */
    const built = [];
    const build = (/** @type {Play} */ play) => {
        const sections = [isOne && comparison, ...page.sections(play)].filter((part) => part instanceof HTMLElement);
        const abridged = play.abridged && notice("info", "Some details are left out to keep this page small.",
            `To see them all, run “redoubt ${page.kind}” on this play alone.`);
        return [playHeading(play, sections), abridged, ...page.summary(play), ...sections];
    };
    const holder = h("div", { class: "shown" });
    let shown = -1;
    function follow() {
        const asked = Number(new URLSearchParams(location.hash.slice(1)).get("play")) - 1;
        const index = asked in plays ? asked : urgent;
        if (index === shown || plays.length === 0) return;
        fill(holder, built[index] ??= build(plays[index]));
        links.forEach((link, other) => link.setAttribute("aria-current", String(other === index)));
        if (shown >= 0) holder.scrollIntoView();
        shown = index;
    }
    addEventListener("hashchange", follow);
    follow();

    const footer = facts([
        ["Build", result.build], ["Label", result.label], ["Measured", result.date], ["Machine", result.machine?.cpu],
    ]);
    showPage({ kind: page.kind, verdict: overallVerdict(result, page.verdict), footer },
        page.notices,
        !isOne && comparison,
        !isOne && section("Plays", panelRow(h("div", { class: "panel plays" },
            sheet(["Play", ...Object.keys(page.columns)], rows)))),
        holder);
}
