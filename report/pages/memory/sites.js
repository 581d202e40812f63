import { h } from "../kit/dom.js";
import { FlameGraph } from "../kit/flame.js";
import { bytes, compact, counted, number } from "../kit/format.js";
import { chips, growingList, note, section, stackList } from "../kit/parts.js";
import { swatch } from "../kit/theme.js";
import { placeOf } from "../measure/result.js";
import { tagColour } from "./result.js";
import { kLeakedMeaning } from "./terms.js";

/** @import { Child } from "../kit/dom.js" */
/** @import { FlameNode, FlameSpec } from "../kit/flame.js" */
/** @import { BadFree, Block, Measure, Stack, TrackedPlay } from "./result.js" */

/** @type {{key: Measure, label: string, format: (value: number) => string}[]} */
const kMeasures = [
    { key: "at_peak_bytes", label: "at the peak", format: bytes },
    { key: "allocated_bytes", label: "total allocated", format: bytes },
    { key: "allocations", label: "allocations", format: compact },
    { key: "leaked_bytes", label: "leaked", format: bytes },
];

/**
 * @param {TrackedPlay} play
 * @param {typeof kMeasures[0]} measure
 * @returns {FlameSpec}
 */
function sitesBy(play, { key, label, format }) {
    /** @type {FlameNode[]} */
    const nodes = [];
    for (const site of play.tree) {
        const { parent, name } = site;
        const rows = kMeasures.filter((other) => other.key !== key && site[other.key] > 0)
            .map((other) => ({ label: other.label, value: other.format(site[other.key]) }));
        const colour = nodes[parent]?.colour ?? tagColour(play, name);
        nodes.push({ parent, name, value: site[key], colour, place: placeOf(site), rows });
    }
    return { measure: label, format, nodes };
}

/** @param {TrackedPlay} play */
export function siteFlameSection(play) {
    const measures = kMeasures.filter(({ key }) => play.tree.some((site) => site[key] > 0));
    if (measures.length === 0) return false;
    const row = chips(measures.map(({ label }) => label), 0, (index) => graph.show(sitesBy(play, measures[index])));
    const graph = new FlameGraph(sitesBy(play, measures[0]), row);
    return section("Flame graph",
        note("The boxes below “all” are the tags. Below each function are the functions that it called, down to ",
            "the one that allocated. A box is as wide as its part of the amount that you choose."),
        graph.element);
}

/** @param {Stack} stack */
function stackOrNote(stack) {
    if (stack.length === 0) return note("No call stack was recorded.");
    return stackList(stack.map((frame) => ({ name: frame.function, place: placeOf(frame) })));
}

/**
 * A line about a call site, which opens to show its stacks.
 * @param {{figure: string, stack: Stack, about: Child[], open: boolean}} site
 * @param {Child[]} stacks
 */
function siteEntry({ figure, stack: [top, caller], about, open }, stacks) {
    return h("details", { class: "site", open: open || undefined },
        h("summary", {},
            h("b", {}, figure),
            h("span", {}, h("code", {}, top?.function ?? "unknown"), " ",
                top && h("code", { class: "note" }, placeOf(top), caller && `, called by ${caller.function}`)),
            h("span", { class: "note" }, about)),
        stacks);
}

/** @param {{tick: number, thread: number}} event */
function momentOf({ tick, thread }) {
    return `tick ${number(tick)}${thread > 0 ? ` · thread ${thread}` : ""}`;
}

/**
 * @param {TrackedPlay} play
 * @param {Block & {blocks?: number}} block
 * @param {boolean} open
 */
function blockEntry(play, block, open) {
    const blocks = block.blocks !== undefined && `${counted(block.blocks, "allocation")} since `;
    const about = [swatch(tagColour(play, block.tag)), `tag ${block.tag} · `, blocks, momentOf(block)];
    return siteEntry({ figure: bytes(block.bytes), stack: block.stack, about, open }, [stackOrNote(block.stack)]);
}

/** @param {TrackedPlay} play */
export function leaksSection(play) {
    const { leaked, leak_sites: sites } = play;
    return leaked.length > 0 && section("Leaks",
        note(`${kLeakedMeaning} Each entry opens to show the calls that allocated it, the innermost first.`),
        h("div", { class: "faults" }, growingList(leaked, 10, (block) => blockEntry(play, block, block === leaked[0]))),
        sites > leaked.length && note(`These are the largest ${leaked.length} of ${counted(sites, "leak")}.`));
}

/** @param {TrackedPlay} play */
export function badFreesSection({ bad_frees: frees }) {
    const entry = (/** @type {BadFree} */ free) => {
        const titled = (/** @type {string} */ title, /** @type {Stack | undefined} */ stack) =>
            (stack && (stack.length > 0 || stack === free.stack) ? [h("h3", {}, title), stackOrNote(stack)] : []);
        const stacks = [
            titled(free.kind === "double" ? "Freed again" : "Freed, but never allocated", free.stack),
            titled("First freed", free.freed_at),
            titled("Allocated", free.allocated_at),
        ];
        const about = [free.kind === "double" && `${bytes(free.bytes ?? 0)} · `, momentOf(free)];
        const figure = free.kind === "double" ? "double free" : "invalid free";
        return siteEntry({ figure, stack: free.stack, about, open: free === frees[0] }, stacks.flat());
    };
    return frees.length > 0 && section("Bad frees",
        note("A double free releases memory that was already freed. An invalid free releases an address that was ",
            "never allocated. Redoubt skips both, so that the play can go on. The innermost call is listed first."),
        h("div", { class: "faults" }, growingList(frees, 10, entry)));
}

/** @param {TrackedPlay} play */
export function largestSection(play) {
    return play.largest.length > 0 &&
        section("Largest allocations", note("The largest single allocation of each call stack."),
            growingList(play.largest, 10, (block) => blockEntry(play, block, false)));
}
