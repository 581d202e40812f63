import { h } from "../kit/dom.js";
import { FlameGraph } from "../kit/flame.js";
import { compact, nanoseconds, number } from "../kit/format.js";
import { sumOf } from "../kit/lists.js";
import { facts, section } from "../kit/parts.js";
import { shareBar } from "../kit/sheet.js";
import { Table } from "../kit/table.js";
import { swatch } from "../kit/theme.js";
import { placeOf } from "../measure/result.js";
import { zoneColours } from "./result.js";

/** @import { FlameNode } from "../kit/flame.js" */
/** @import { Column } from "../kit/rows.js" */
/** @import { TimedPlay, Zone } from "./result.js" */

/**
 * @param {"self" | "total" | "mean" | "min" | "max" | "p99"} key
 * @param {string} title
 * @param {Column<Zone>["from"]} [from]
 * @returns {Column<Zone>}
 */
function timeColumn(key, title, from) {
    const value = (/** @type {Zone} */ zone) => zone[`${key}_ns`];
    return { key, title, from, numeric: true, value, cell: (zone) => nanoseconds(value(zone)) };
}

/**
 * @param {TimedPlay} play
 * @param {Zone} zone
 */
function zoneDetails({ tree, threads }, zone) {
    const callers = tree.filter(({ name }) => name === zone.name)
        .map(({ parent, thread }) => tree[parent]?.name ?? `thread ${threads[thread].name}`);
    return facts([
        ["Source", h("code", {}, placeOf(zone))],
        ["Within", [...new Set(callers)].join(", ")],
        ["Calls", number(zone.calls)],
        ["Total", nanoseconds(zone.total_ns)],
        ["Min, mean, p99, max", [zone.min_ns, zone.mean_ns, zone.p99_ns, zone.max_ns].map(nanoseconds).join(", ")],
        ["Self in each run", zone.run_self_ns.map(nanoseconds).join(", ")],
    ]);
}

/** @param {TimedPlay} play */
export function zonesSection(play) {
    const colourOf = zoneColours(play);
    const all = sumOf(play.zones.map((zone) => zone.self_ns));
    /** @type {Column<Zone>[]} */
    const columns = [
        { key: "name", title: "Zone", value: ({ name }) => name, cell: ({ name }) => [swatch(colourOf(name)), name] },
        {
            key: "share", title: "Share", numeric: true, value: (zone) => zone.self_ns,
            cell: (zone) => shareBar(zone.self_ns, all, colourOf(zone.name)),
        },
        timeColumn("self", "Self"),
        timeColumn("total", "Total", "tablet"),
        { key: "calls", title: "Calls", numeric: true, from: "tablet", value: (zone) => zone.calls,
            cell: (zone) => compact(zone.calls) },
        timeColumn("mean", "Mean", "tablet"),
        timeColumn("min", "Min", "desktop"),
        timeColumn("p99", "p99", "desktop"),
        timeColumn("max", "Max", "desktop"),
    ];
    return section("Zones", new Table({
        id: "zones",
        rows: play.zones,
        columns,
        sort: "-self",
        key: (zone) => zone.name.replaceAll(",", " "),
        text: (zone) => `${zone.name} ${zone.file}`,
        details: (zone) => zoneDetails(play, zone),
        filters: [],
        subsets: [],
    }).element);
}

/** @param {TimedPlay} play */
export function zoneFlameSection(play) {
    const colourOf = zoneColours(play);
    const places = new Map(play.zones.map((zone) => [zone.name, placeOf(zone)]));
    /** @type {FlameNode[]} Threads are roots only if there are several. */
    const threads = (play.threads.length > 1 ? play.threads : [])
        .map(({ name, total_ns: value }) => ({ parent: -1, name: `thread ${name}`, value, colour: "muted" }));
    const zones = play.tree.map(({ parent, thread, name, calls, total_ns: value, self_ns: self }) => ({
        parent: parent >= 0 ? parent + threads.length : threads.length > 0 ? thread : -1,
        name,
        value,
        colour: colourOf(name),
        place: places.get(name),
        rows: [{ label: "self", value: nanoseconds(self) }, { label: "calls", value: number(calls) }],
    }));
    const graph = new FlameGraph({ measure: "total", format: nanoseconds, nodes: [...threads, ...zones] });
    return section("Flame graph", graph.element);
}
