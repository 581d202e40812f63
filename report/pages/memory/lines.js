import { h } from "../kit/dom.js";
import { bytes, compact, counted } from "../kit/format.js";
import { groupsOf, sumOf } from "../kit/lists.js";
import { facts, note, section } from "../kit/parts.js";
import { shareBar } from "../kit/sheet.js";
import { Table } from "../kit/table.js";
import { placeOf } from "../measure/result.js";
import { tagColour } from "./result.js";
import { kAllocatedMeaning, kAtPeakMeaning, kLeakedMeaning, tagLabel } from "./terms.js";

/** @import { Column } from "../kit/rows.js" */
/** @import { Measure, TrackedPlay } from "./result.js" */

/** @typedef {{place: string, name: string, tags: string[], callers: string[]} & Record<Measure, number>} SourceLine */

/** @type {Measure[]} */
const kSummed = ["at_peak_bytes", "allocations", "allocated_bytes", "leaked_bytes"];
const kOtherLines = "Other lines";

/**
 * What each line allocated itself, whoever called it. These add up to the play's totals.
 * @param {TrackedPlay} play
 * @returns {SourceLine[]}
 */
function sourceLines({ tree }) {
    /** @type {SourceLine[]} */
    const calls = [];
    for (const node of tree) {
        const caller = calls[node.parent];
        // A root is a tag. What it keeps came from lines that were too small to have their stacks recorded.
        const place = caller ? placeOf(node) || node.name : kOtherLines;
        const callers = caller?.name ? [caller.name] : [];
        calls.push({ ...node, place, name: caller ? node.name : "", tags: caller?.tags ?? [node.name], callers });
        // A node includes what its callees allocated.
        for (const key of caller ? kSummed : []) caller[key] -= node[key];
    }
    return groupsOf(calls.filter((call) => call.allocations > 0), ({ place }) => place).map((same) => {
        same.sort((a, b) => b.at_peak_bytes - a.at_peak_bytes);
        const line = {
            ...same[0],
            tags: [...new Set(same.flatMap(({ tags }) => tags))],
            callers: [...new Set(same.flatMap(({ callers }) => callers))],
        };
        for (const key of kSummed) line[key] = sumOf(same.map((call) => call[key]));
        return line;
    });
}

/**
 * @param {Measure} key
 * @param {string} title
 * @param {string} meaning
 * @returns {Column<SourceLine>}
 */
function amountColumn(key, title, meaning) {
    const format = key === "allocations" ? compact : bytes;
    return { key, title, meaning, numeric: true, value: (line) => line[key], cell: (line) => format(line[key]) };
}

/** @param {TrackedPlay} play */
export function linesSection(play) {
    const lines = sourceLines(play);
    if (lines.length === 0) return false;
    /** @type {(Column<SourceLine> | false)[]} */
    const columns = [
        {
            key: "line", title: "Source line", value: ({ place }) => place,
            cell: ({ place, name }) =>
                [h("code", {}, place), name !== place && h("span", { class: "note" }, ` ${name}`)],
        },
        amountColumn("at_peak_bytes", "At the peak", kAtPeakMeaning),
        {
            key: "share", title: "Share", meaning: "This line's part of the peak.", numeric: true, from: "tablet",
            value: (line) => line.at_peak_bytes,
            cell: (line) => shareBar(line.at_peak_bytes, play.peak_bytes, tagColour(play, line.tags[0])),
        },
        play.leaked_bytes > 0 && { ...amountColumn("leaked_bytes", "Leaked", kLeakedMeaning), from: "tablet" },
        { ...amountColumn("allocations", "Allocations", "How many times this line allocated."), from: "tablet" },
        { ...amountColumn("allocated_bytes", "Total allocated", kAllocatedMeaning), from: "tablet" },
    ];
    const table = new Table({
        id: "lines",
        rows: lines,
        columns: columns.filter((column) => column !== false),
        sort: "-at_peak_bytes",
        key: ({ place }) => place.replaceAll(",", " "),
        text: ({ place, name, tags }) => `${place} ${name} ${tags.join(" ")}`,
        details: ({ place, tags, callers }) => [
            place === kOtherLines && note("Only the largest sources of allocations have their lines recorded."),
            facts([
                ["Tags", h("span", {}, tags.map((tag) => tagLabel(play, tag)))],
                ["Called from", callers.length > 0 && h("code", {}, callers.join(", "))],
            ]),
        ],
        filters: [],
        subsets: [],
    });
    const total = (/** @type {Measure} */ key) => sumOf(lines.map((line) => line[key]));
    return section("By source line",
        note("Each allocation counts for the line that made it, outside the standard library. Together the rows ",
            `hold ${bytes(total("at_peak_bytes"))} at the peak, and allocate ${bytes(total("allocated_bytes"))} in `,
            `${counted(total("allocations"), "allocation")}.`),
        table.element);
}
