import { chart } from "../kit/chart.js";
import { fill, h } from "../kit/dom.js";
import { nanoseconds, number } from "../kit/format.js";
import { groupsOf } from "../kit/lists.js";
import { button, note, pressOnly } from "../kit/parts.js";
import { raceBars } from "./bars.js";
import { roleOf, standingOf } from "./result.js";
import { goalBadge, reachedText } from "./summary.js";

/** @import { Colour } from "../kit/theme.js" */
/** @import { Race } from "./result.js" */

/** @type {Record<ReturnType<typeof roleOf>, Colour[]>} Ours are cool and the peers warm, as in the bars. */
const kCurveColours = {
    ours: [0, 2, 6, 9, 5, 3],
    peer: [1, 4, 7, 8, "bad", 3, "text", "plain"],
    yardstick: ["muted", "plain"],
};

/** @param {Race[]} races Of one workload. */
function scalingChart(races) {
    const { workload, item } = races[0];
    // By name, so that a contender has the same colour from one workload to the next.
    const timings = races.flatMap((race) => race.timings)
        .sort((a, b) => roleOf(a).localeCompare(roleOf(b)) || a.contender.localeCompare(b.contender));
    const series = groupsOf(timings, roleOf).flatMap((side) => {
        const role = roleOf(side[0]);
        return groupsOf(side, (timing) => timing.contender).map((curve, index) => ({
            label: curve[0].contender,
            colour: kCurveColours[role][index % kCurveColours[role].length],
            dashed: role !== "ours",
            dots: true,
            points: curve.map(({ size, ns_per_item: ns }) => ({ x: size, y: ns })),
        }));
    });
    const times = timings.map((timing) => timing.ns_per_item);
    return chart({
        label: `Time per ${item} by size, for ${workload}`,
        x: { log: true, title: "size", min: races[0].size / 1.2, max: races[races.length - 1].size * 1.2 },
        y: {
            log: true, title: `per ${item}`, format: nanoseconds,
            min: Math.min(...times) / 1.6, max: Math.max(...times) * 1.6,
        },
        series,
        height: series.length > 4 ? 260 : 180,
    });
}

/** @param {Race} race */
function isAmiss(race) {
    return race.goal?.met === false || standingOf(race) === "lost" || race.skips.some((skip) => skip.wrong);
}

/** @param {Race} race */
function raceDetails(race) {
    const { goal } = race;
    return [
        h("p", { class: "sentence" }, race.verdict),
        goal && note(goalBadge(goal), ` Goal for ${goal.contender}: ${goal.text}. Reached: ${reachedText(goal)}.`),
        race.timings.length > 0 && raceBars(race),
        ...race.skips.map((skip) => note(`${skip.contender} was not timed: ${skip.reason}.`)),
    ];
}

/** The bars of one size at a time, beside the curves of all. It opens on the largest where something is amiss. */
export class WorkloadPanel {
    #races;
    #sizes;
    #about = note();
    #details = h("div", { class: "race" });

    /** @param {Race[]} races Of one workload. */
    constructor(races) {
        this.#races = [...races].sort((a, b) => a.size - b.size);
        this.#sizes = this.#races.map((race) => {
            const size = button(number(race.size), () => this.show(race));
            size.classList.toggle("amiss", isAmiss(race));
            return size;
        });
        const { suite, workload, size } = races[0];
        const hasCurves = races.filter((race) => race.timings.length > 0).length > 1;
        this.element = h("div", { class: `panel workload${hasCurves ? " scaled" : ""}`, id: `${suite}/${workload}` },
            h("div", { class: "heading" },
                h("h3", {}, workload, races.length === 1 && h("span", { class: "note" }, `size ${number(size)}`)),
                races.length > 1 && h("div", { role: "group", "aria-label": "Size" }, this.#sizes)),
            this.#about,
            h("div", { class: "body" }, this.#details, hasCurves && scalingChart(this.#races)));
        const compared = this.#races.filter((race) => race.timings.length > 1);
        this.show(this.#races.filter(isAmiss).at(-1) ?? compared.at(-1) ?? this.#races[0]);
    }

    /** @param {Race} race */
    show(race) {
        pressOnly(this.#sizes, this.#races.indexOf(race));
        fill(this.#about, race.about);
        fill(this.#details, raceDetails(race));
    }
}
