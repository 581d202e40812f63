import { chart } from "../kit/chart.js";
import { fill, h } from "../kit/dom.js";
import { nanoseconds, number } from "../kit/format.js";
import { namePlace } from "../kit/jump.js";
import { groupsOf } from "../kit/lists.js";
import { button, note, pressOnly } from "../kit/parts.js";
import { colourOf } from "../kit/theme.js";
import { raceBars } from "./bars.js";
import { sizeNoun, workloadTitle } from "./names.js";
import { nameOfCase, roleOf, standingOf } from "./result.js";
import { goalBadge, reachedText } from "./summary.js";

/** @import { Race } from "./result.js" */

/** @param {Race[]} races Of one workload. */
function scalingChart(races) {
    const { item } = races[0];
    const timings = races.flatMap((race) => race.timings)
        .sort((a, b) => roleOf(a).localeCompare(roleOf(b)) || a.contender.localeCompare(b.contender));
    const series = groupsOf(timings, (timing) => timing.contender).map((curve) => ({
        label: curve[0].contender,
        colour: colourOf(curve[0].contender),
        dashed: roleOf(curve[0]) !== "ours",
        dots: true,
        points: curve.map(({ size, ns_per_item: ns }) => ({ x: size, y: ns })),
    }));
    const times = timings.map((timing) => timing.ns_per_item);
    const plot = chart({
        label: `Time per ${item} by size: ${workloadTitle(races[0])}`,
        x: { log: true, title: sizeNoun(races[0]), min: races[0].size / 1.2, max: races[races.length - 1].size * 1.2 },
        y: {
            log: true, title: `time per ${item}`, format: nanoseconds,
            min: Math.min(...times) / 1.6, max: Math.max(...times) * 1.6,
        },
        series,
        height: series.length > 4 ? 260 : 180,
    });
    return h("div", {}, plot, note("Log scales. Solid lines are Redoubt's."));
}

/** @param {Race} race Gives what is amiss in it, if anything is. */
function troubleOf(race) {
    if (race.skips.some((skip) => skip.wrong)) return "(wrong result)";
    return standingOf(race) === "lost" ? "(slower)" : race.goal?.met === false && "(goal missed)";
}

/** @param {Race} race */
function raceDetails(race) {
    const { goal } = race;
    return [
        h("p", { class: "sentence" }, race.verdict),
        goal && note(goalBadge(goal), ` Goal for ${goal.contender}: ${goal.text}. Measured: ${reachedText(goal)}.`),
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
            if (troubleOf(race)) size.append(h("span", { class: "amiss" }, ` ${troubleOf(race)}`));
            return size;
        });
        const { suite, workload, size } = races[0];
        const hasCurves = races.filter((race) => race.timings.length > 0).length > 1;
        this.element = h("div", { class: `panel workload${hasCurves ? " scaled" : ""}`, id: `${suite}/${workload}` },
            h("div", { class: "heading" },
                h("h3", {}, workloadTitle(races[0]), " ", h("code", { class: "note" }, `${suite}/${workload}`)),
                h("div", { role: "group", "aria-label": `Number of ${sizeNoun(races[0])}` },
                    races.length > 1 ? this.#sizes : number(size), ` ${sizeNoun(races[0])}`)),
            this.#about,
            h("div", { class: "body" }, this.#details, hasCurves && scalingChart(this.#races)));
        namePlace(this.element, races.map(nameOfCase));
        this.element.addEventListener("jump", (event) => {
            const race = races.find((each) => event instanceof CustomEvent && nameOfCase(each) === event.detail);
            if (race) this.show(race);
        });
        const compared = this.#races.filter((race) => race.timings.length > 1);
        this.show(this.#races.filter(troubleOf).at(-1) ?? compared.at(-1) ?? this.#races[0]);
    }

    /** @param {Race} race */
    show(race) {
        pressOnly(this.#sizes, this.#races.indexOf(race));
        fill(this.#about, race.about);
        fill(this.#details, raceDetails(race));
    }
}
