import { h } from "../kit/dom.js";
import { bytes, compact, number, percent, rough } from "../kit/format.js";
import { note, panel, panelRow, section } from "../kit/parts.js";
import { shareBar, sheet } from "../kit/sheet.js";
import { swatch } from "../kit/theme.js";
import { layersOver, pointAt, pointsOver, tracksOver } from "../measure/ticks.js";
import { tagColour } from "./result.js";

/** @import { Mark, Series } from "../kit/chart.js" */
/** @import { Memory, TrackedPlay } from "./result.js" */

/**
 * @param {Memory} memory
 * @param {TrackedPlay} play
 */
export function growthSection({ max_bytes: limit }, play) {
    const { series, allocations_per_tick: each } = play;
    const over = (/** @type {number[]} */ values) => pointsOver(play, values);
    const y = { format: bytes, binary: true };
    /** @type {Mark[]} */
    const marks = [{ x: over(series.live_bytes)[pointAt(play, play.peak_tick)]?.x ?? 0, label: "peak", tone: "info" }];
    if (limit !== null) marks.push({ y: limit, label: "limit", tone: "bad" });
    /** @type {Series[]} */
    const sizes = [
        { label: "resident", kind: "area", colour: "plain", points: over(series.resident_bytes) },
        { label: "tracked", kind: "area", colour: 0, points: over(series.live_bytes) },
    ];
    const isPooled = series.ticks_per_point > 1;
    return section("Over time", tracksOver(play, [
        {
            label: "Live bytes by tag", y, marks, stacked: true,
            series: layersOver(play, series.tags.map(({ name, bytes: values }) => ({ name, values }))),
        },
        { label: "The whole process", remark: "The gap is what is not tracked.", y, series: sizes, height: 120 },
        {
            label: "Allocations per tick",
            remark: `The most were ${number(each.max)}, at tick ${number(each.max_tick)}.`,
            y: { log: true, min: 0.6, max: 2 * Math.max(5, ...series.max_allocations), format: rough },
            series: [{
                label: isPooled ? "busiest tick" : "allocations", kind: "dots", colour: 3,
                points: over(series.max_allocations).filter((point) => point.y > 0),
            }],
            tip: (tick) => ({ notes: isPooled ? [`${number(series.allocations[pointAt(play, tick)])} in all`] : [] }),
            height: 120,
        },
    ]));
}

/** @param {TrackedPlay} play */
function residentPanel({ resident, peak_bytes: tracked }) {
    const rest = resident.peak_bytes - resident.start_bytes - resident.tracker_bytes - tracked;
    return panel("Tracked beside resident",
        sheet(["Part", "Bytes"], [
            ["The process before the play", bytes(resident.start_bytes)],
            ["Tracked peak", bytes(tracked)],
            ["The tracker's own tables", bytes(resident.tracker_bytes)],
            rest >= 0 ? ["Not seen", bytes(rest)] : ["Counted, but not newly resident", `−${bytes(-rest)}`],
            [h("b", {}, "Resident peak"), h("b", {}, bytes(resident.peak_bytes))],
        ]),
        note(rest >= 0
            ? "Code, stacks, what C libraries allocate and the heap's own overhead are resident, but not tracked."
            : "A block takes no new pages until it is written to, nor if it reuses those of a freed one."));
}

/** @param {TrackedPlay} play */
export function peakSection(play) {
    const tags = [...play.tags].sort((a, b) => b.at_peak_bytes - a.at_peak_bytes).map((tag) => [
        [swatch(tagColour(play, tag.name)), tag.name],
        shareBar(tag.at_peak_bytes, play.peak_bytes, tagColour(play, tag.name)),
        bytes(tag.at_peak_bytes), bytes(tag.peak_bytes), compact(tag.allocations), bytes(tag.allocated_bytes),
    ]);
    const entities = play.entities.map(({ name, peak_count: count, peak_bytes: held, bytes_each: each }) =>
        [name, number(count), bytes(held), each === null ? "–" : bytes(each)]);
    return section("At the peak",
        panelRow(panel(`By tag, at tick ${number(play.peak_tick)}`,
            sheet(["Tag", "Share", "At the peak", "Its own peak", "Allocations", "Allocated"], tags))),
        panelRow(residentPanel(play),
            panel("Bytes per entity", sheet(["Kind", "Most at once", "Peak", "Each"], entities),
                note("Room that is reserved for more of them counts too."))));
}

/** @param {TrackedPlay} play */
export function allocatorsSection({ allocators }) {
    const rows = allocators.map((allocator) => [
        [allocator.name, h("span", { class: "note" }, ` ${allocator.kind}`)],
        bytes(allocator.reserved_bytes),
        bytes(allocator.high_water_bytes),
        `${bytes(allocator.waste_bytes)} (${percent(allocator.waste_bytes, allocator.reserved_bytes)})`,
        ...(allocator.used_bytes === null ? ["–", "–", "–", "–"] : [
            number(allocator.tick),
            bytes(allocator.used_bytes),
            bytes(allocator.stranded_bytes),
            shareBar(allocator.fragmentation, 1, 1),
        ]),
    ]);
    const titles = [
        "Allocator", "Reserved", "High water", "Waste", "Fullest at tick", "In use", "Stranded", "Fragmentation",
    ];
    return rows.length > 0 && section("Allocators", panelRow(h("div", { class: "panel" }, sheet(titles, rows),
        note("Waste was reserved and never handed out. Fragmentation is the share of the free bytes that were ",
            "stranded, where only some requests could use them. An arena is empty between ticks, and has none."))));
}
