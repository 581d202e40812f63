import { h } from "../kit/dom.js";
import { number } from "../kit/format.js";
import { jumpLink } from "../kit/jump.js";
import { groupsOf } from "../kit/lists.js";
import { note, panel, panelRow, section } from "../kit/parts.js";
import { sheet } from "../kit/sheet.js";
import { term } from "../kit/term.js";
import { entrantName, sizeNoun, workloadTitle } from "./names.js";
import { leadersOf, nameOfCase, roleOf, standingOf, timesText } from "./result.js";

/** @import { Bench, Race } from "./result.js" */

/** The choices that a game has, each known by the suite and the item of the cases that bear on it. */
const kChoices = [
    {
        title: "Allocator", suite: "alloc", item: "allocation",
        meaning: "The code that hands out memory, as malloc does.",
    },
    {
        title: "Broad phase", suite: "collision", item: "box",
        meaning: "The first step of collision detection, which finds the objects whose bounding boxes overlap.",
    },
];

/** @param {Race[]} races Of one workload. Gives them in runs of sizes that have the same leaders. */
function winningRuns(races) {
    const leaders = races.map((race) => leadersOf(race).map((timing) => timing.contender).sort().join());
    const starts = races.flatMap((_, index) => (leaders[index] === leaders[index - 1] ? [] : index));
    return starts.map((start, index) => races.slice(start, starts[index + 1]));
}

/**
 * @param {number[]} values
 * @param {(value: number) => string} format
 */
function rangeText(values, format) {
    return [...new Set([Math.min(...values), Math.max(...values)].map(format))].join(" to ");
}

/** @param {Race} race Gives "a", or "a, b and c". */
function leaderNames(race) {
    return leadersOf(race).flatMap((timing, index, all) =>
        [index > 0 && (index === all.length - 1 ? " and " : ", "), h("b", {}, entrantName(timing))]);
}

/** @param {Race[]} run */
function leadText(run) {
    const opposed = run.filter((race) => standingOf(race) !== "unopposed");
    if (opposed.length === 0) return "not compared";
    const leads = opposed.map((race) => race.lead ?? 1);
    if (standingOf(opposed[0]) === "tied") return "a tie";
    return standingOf(opposed[0]) === "won"
        ? `${rangeText(leads, timesText)} as fast`
        : `takes ${rangeText(leads.map((lead) => 1 / lead), timesText)} as long`;
}

/** @param {Race[]} run */
function adviceRow(run) {
    const last = run[run.length - 1];
    return [
        [jumpLink(workloadTitle(last), nameOfCase(last)), " ",
            h("span", { class: "note size" }, `${rangeText(run.map(({ size }) => size), number)} ${sizeNoun(last)}`)],
        [...leaderNames(last), leadersOf(last).length > 1 && " tie"],
        leadText(run),
    ];
}

/**
 * @param {Race} race
 * @param {string} playName
 * @param {string} choice
 */
function ownAdvice(race, playName, choice) {
    const leaders = leadersOf(race);
    const answer = leaders.length > 1
        ? [...leaderNames(race), ` tie for the fastest ${choice}.`]
        : [`the fastest ${choice} is `, roleOf(leaders[0]) === "ours" && "Redoubt's ", ...leaderNames(race), "."];
    return h("div", { class: "pick info" },
        h("p", {}, "For ", jumpLink(playName, nameOfCase(race)), ", ", answer), note(race.verdict));
}

/**
 * @param {Bench} bench
 * @param {Race[]} races
 */
export function adviceSection({ play }, races) {
    const panels = kChoices.flatMap(({ title, meaning, suite, item }) => {
        const relevant = races.filter((race) => race.suite === suite && race.item === item && leadersOf(race).length);
        if (relevant.length === 0) return [];
        const own = relevant.find((race) => race.workload === "play");
        const runs = groupsOf(relevant.filter((race) => race !== own), (race) => race.workload).flatMap(winningRuns);
        const lead = term("Redoubt vs. others", "How Redoubt's fastest compares with the fastest other library.");
        return panel(term(title, meaning),
            own && ownAdvice(own, play?.name ?? "your replay", title.toLowerCase()),
            runs.length > 0 && sheet(["Workload", "Fastest", lead], runs.map(adviceRow)));
    });
    return panels.length > 0 && section("What should my game use?", h("div", { class: "advice" }, panelRow(panels)),
        !play && note("Add ", h("code", {}, "--play REPLAY"), " to get an answer for your own game."));
}
